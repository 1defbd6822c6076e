"""Points out the changes of wording that most often make a true sentence false."""

import re
from collections.abc import Iterator

from ledger_lint.manuscript.claims.comparison import WordChange, changes_between
from ledger_lint.text.words import COUNTING, FRACTIONS, SCALES, TENS, is_negation

NEGATION, NUMBER = "a negation changed", "a number changed"
DIRECTION, STRENGTH = "a direction changed", "its certainty or reach changed"

_TOKEN = re.compile(r"(?:[<>≤≥±~≈]\s?)?(?:(?<!\w)[-−–])?\d+(?:[.,]\d+)*|[^\W\d_]+|[%‰°<>≤≥,;.]")
_NUMBER_WORDS = frozenset(
    (
        *COUNTING["English"][2:],
        *TENS,
        *FRACTIONS,
        *SCALES,
        *"one once twice double doubles doubled halves".split(),
    )
)
_BOUNDS = frozenset("than least most over under above below nearly almost".split())
"""Before a number, these are part of it: "at least 11" is not "at most 11"."""
_DENYING_PREFIXES = ("un", "in", "im", "ir", "il", "non", "dis")
_UP = """
    increase increases increased increasing rise rises rose risen raise raises raised higher highest more most
    greater larger longer faster later after above positive positively improve improves improved better
""".split()
_DOWN = """
    decrease decreases decreased decreasing fall falls fell fallen reduce reduces reduced lower lowers lowered
    lowest less least fewer smaller shorter slower earlier before below negative negatively worse worsened
    decline declines declined
""".split()
_QUALIFIERS = frozenset(
    """
    may might could possibly perhaps probably likely suggest suggests suggested appears seems some sometimes
    often usually partly associated all always every only prove proves proved proven cause causes caused
    """.split()
)


def cautions_between(old: str, new: str) -> list[str]:
    """The gravest first. A change that has none may still be false: only a reader can tell."""
    changes = changes_between(old, new)
    was, now = _words(old), _words(new)
    found = {caution for change in changes for caution in _cautions(change)}
    if changes and _negations(was) != _negations(now):
        found.add(NEGATION)
    if changes and _numbers(was) != _numbers(now):
        found.add(NUMBER)
    return [one for one in (NEGATION, NUMBER, DIRECTION, STRENGTH) if one in found]


def _cautions(change: WordChange) -> Iterator[str]:
    old, new = map(_words, change)

    if _negations(old) != _negations(new) or _denies(old, new) or _denies(new, old):
        yield NEGATION
    ways = [{word in _UP for word in words if word in _UP or word in _DOWN} for words in (old, new)]
    if all(ways) and ways[0] != ways[1]:
        yield DIRECTION
    if [word for word in old if word in _QUALIFIERS] != [word for word in new if word in _QUALIFIERS]:
        yield STRENGTH


def _words(text: str) -> list[str]:
    return _TOKEN.findall(text.casefold())


def _denies(words: list[str], others: list[str]) -> bool:
    """As "insignificant" denies "significant"."""
    return any(prefix + word in words for word in others if len(word) > 3 for prefix in _DENYING_PREFIXES)


def _negations(words: list[str]) -> int:
    return sum(map(is_negation, words, ["", *words])) + words.count("non")


def _numbers(words: list[str]) -> list[tuple[list[str], str, str]]:
    """Each with its bound, and the word that follows it, which may be its unit."""
    return [
        (
            words[max(at - 2, 0) : at] if at and words[at - 1] in _BOUNDS else [],
            word,
            _unit(words[at + 1 : at + 2]),
        )
        for at, word in enumerate(words)
        if word[-1].isdigit() or word in _NUMBER_WORDS or word in "<>≤≥"
    ]


def _unit(following: list[str]) -> str:
    return "".join(following).strip(",;.")
