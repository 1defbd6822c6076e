"""The one comparison of two versions of a sentence. Whatever is not known to be harmless is a change."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from ledger_lint.manuscript.claims.harmless import essentials
from ledger_lint.manuscript.claims.terms import Term, terms_of

_MOST_TERMS_ALIGNED = 2000


class WordChange(NamedTuple):
    """Words as they are written. One side is empty where words came in or went."""

    old: str
    new: str


@lru_cache(maxsize=4096)
def _essentials(sentence: str) -> list[Term]:
    return essentials(terms_of(sentence))


def gist(sentence: str) -> tuple[str, ...]:
    """A key that sentences share if they say the same. It is blind to case, which `says_the_same` is not."""
    return tuple(term.key for term in _essentials(sentence))


def says_the_same(old: str, new: str) -> bool:
    if old == new:
        return True
    was, now = _essentials(old), _essentials(new)
    return len(was) == len(now) and all(map(_is_same, was, now))


def holds(sentence: str, part: str) -> bool:
    """Whether the sentence has the words of `part`, but for harmless differences."""
    whole, wanted = _essentials(sentence), _essentials(part)
    starts = range(len(whole) - len(wanted) + 1) if wanted else ()
    return any(all(map(_is_same, whole[start:], wanted)) for start in starts)


def changes_between(old: str, new: str) -> list[WordChange]:
    """In the order of the text. Empty if the two say the same."""
    was, now = _essentials(old), _essentials(new)
    return [WordChange(_written(old, lost), _written(new, gained)) for lost, gained in _differences(was, now)]


def _differences(was: list[Term], now: list[Term]) -> Iterator[tuple[Sequence[Term], Sequence[Term]]]:
    old_keys, new_keys = ([term.key for term in terms] for terms in (was, now))
    is_long = len(was) > _MOST_TERMS_ALIGNED
    for kind, a, b, c, d in SequenceMatcher(None, old_keys, new_keys, autojunk=is_long).get_opcodes():
        if kind == "equal":
            pairs = zip(was[a:b], now[c:d], strict=True)
            yield from (([one], [other]) for one, other in pairs if not _is_same(one, other))
        else:
            yield was[a:b], now[c:d]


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
