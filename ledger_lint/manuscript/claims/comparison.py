"""The one comparison of two versions of a sentence. Whatever is not known to be harmless is a change."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

from ledger_lint.manuscript.claims.harmless import OPTIONAL_COMMA, essentials
from ledger_lint.manuscript.claims.terms import Term, terms_of

_MOST_TERMS_ALIGNED = 2000
_NEEDS_ITS_HYPHEN = re.compile("(?:re|de|un)-(?!e)")
_MOVABLE = {"-": 1, ",;:.—()": 3, ";.": 12}
"""A mark that moves past so few words regroups them: "large-fish predators", "large fish-predators"."""
_QUOTATION_MARKS = "'‘\"“”„‚«»‹›"
"""Their style is free, but new ones disown a word or put it in someone's mouth."""
_SENSITIVE_COMMA = re.compile(
    r"""(?x)
      \S+ , (?: said | says | claims | argues | wrote | writes )    # the bishop, said the king, lied
    | \S+ , (?!provided) \w{3,}ed                                   # firms, founded before 1990, pay less
    | (?: more | less | most | no | not | only ) , \S+              # more, severe floods
    """
)
_MAY_NARROW = re.compile(r"with|without|(?!including|during)\w{3,}ing")
"""Set off on both sides, such a phrase is said of all: "patients, taking statins, live longer"."""


class WordChange(NamedTuple):
    """Words as they are written. One side is empty where words came in or went."""

    old: str
    new: str


@lru_cache(maxsize=4096)
def _essentials(sentence: str) -> list[Term]:
    return essentials(terms_of(sentence))


def _side_by_side(old: str, new: str) -> tuple[list[Term], list[Term]]:
    was, now = _essentials(old), _essentials(new)
    return _closed_up(was, now), _closed_up(now, was)


def _closed_up(terms: list[Term], other: list[Term]) -> list[Term]:
    """Makes "run-off" one word where the other version has "runoff". But "re-cover" is not "recover"."""
    solid = {term.key for term in other}
    found: list[Term] = []
    for term in terms:
        joined = found[-1].text + term.text if found and term.before == "-" else ""
        if (
            joined.isalpha()
            and joined.lower() in solid
            and not _NEEDS_ITS_HYPHEN.match(f"{found[-1].key}-{term.key}")
        ):
            found[-1] = found[-1]._replace(text=joined, end=term.end)
        else:
            found.append(term)
    return found


def gist(sentence: str) -> str:
    """A key that sentences share if they say the same. Unlike `says_the_same`, it sees only the letters."""
    return "".join(term.key for term in _essentials(sentence))


def says_the_same(old: str, new: str) -> bool:
    if old == new:
        return True
    was, now = _side_by_side(old, new)
    return len(was) == len(now) and all(map(_is_same, was, now)) and not any(_repunctuated(was, now))


def holds(sentence: str, part: str) -> bool:
    """Whether the sentence has the words of `part`, but for harmless differences."""
    whole, wanted = _side_by_side(sentence, part)
    starts = range(len(whole) - len(wanted) + 1) if wanted else ()
    return any(all(map(_is_same, whole[start:], wanted)) for start in starts)


def changes_between(old: str, new: str) -> list[WordChange]:
    """In the order of the text. Empty if the two say the same."""
    was, now = _side_by_side(old, new)
    return [WordChange(_written(old, lost), _written(new, gained)) for lost, gained in _differences(was, now)]


def _differences(was: list[Term], now: list[Term]) -> Iterator[tuple[Sequence[Term], Sequence[Term]]]:
    old_keys, new_keys = ([term.key for term in terms] for terms in (was, now))
    is_long = len(was) > _MOST_TERMS_ALIGNED
    for kind, a, b, c, d in SequenceMatcher(None, old_keys, new_keys, autojunk=is_long).get_opcodes():
        if kind == "equal":
            pairs = zip(was[a:b], now[c:d], strict=True)
            yield from (([one], [other]) for one, other in pairs if not _is_same(one, other))
            if (b - a) == len(was) == len(now):
                yield from ((was[part], now[part]) for part in _repunctuated(was, now))
        else:
            yield was[a:b], now[c:d]


def _repunctuated(was: Sequence[Term], now: Sequence[Term]) -> Iterator[slice]:
    """Where two lists of the same terms are punctuated so that they may read differently."""
    marks_at = ({one.before, other.before} for one, other in zip(was, now, strict=True))
    changed = [at for at, both in enumerate(marks_at) if len(both) > 1 and OPTIONAL_COMMA not in both]

    def gains(marks: str) -> dict[int, bool]:
        """By place, True where such a mark came in and False where one went."""
        has = {
            at: [any(mark in terms[at].before for mark in marks) for terms in (was, now)] for at in changed
        }
        return {at: after for at, (before, after) in has.items() if before != after}

    for marks, reach in _MOVABLE.items():
        for (first, came_in), (second, also_came_in) in pairwise(gains(marks).items()):
            if first and came_in != also_came_in and second - first <= reach:
                yield slice(first - 1, second + 1)
    if quoted := list(gains(_QUOTATION_MARKS)):
        yield slice(max(quoted[0] - 1, 0), quoted[-1] + 1)
    for (first, came_in), (second, also_came_in) in pairwise(gains(",—()").items()):
        if first and came_in == also_came_in and _MAY_NARROW.fullmatch(was[first].key):
            yield slice(first - 1, second + 1)
    for at in gains(",—("):
        if at and _SENSITIVE_COMMA.fullmatch(f"{was[at - 1].key},{was[at].key}"):
            yield slice(at - 1, at + 1)


def _is_same(one: Term, other: Term) -> bool:
    """Case counts, as in `mM` and `mm`, except for the capital that opens a sentence."""
    if one.text == other.text:
        return True
    capital = one if one.text[0].isupper() else other
    is_opening = any(mark in capital.before for mark in ".:!")
    return is_opening and one.key == other.key and one.text[1:] == other.text[1:]


def _written(sentence: str, terms: Sequence[Term]) -> str:
    if not terms:
        return ""
    comma = ", " if terms[0].text.startswith(",") else ""
    return comma + normalize("NFC", sentence)[terms[0].start : terms[-1].end]
