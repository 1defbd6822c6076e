"""The changes to a sentence that are easiest to overlook and likeliest to make it false."""

import re

from ledger_lint.text.words import COUNTING, FRACTIONS, SCALES, TENS, is_negation

NEGATION, NUMBER = "a negation has changed", "a number has changed"
_TOKEN = re.compile(r"(?:[<>≤≥±~≈]\s?)?(?:(?<!\w)[-−–])?\d+(?:[.,]\d+)*|[^\W\d_]+|[%‰°,;.]")
_NUMBER_WORDS = frozenset(
    (*COUNTING["English"][2:], *TENS, *FRACTIONS, *SCALES, *"one once twice double doubles halves".split())
)
_BOUNDS = frozenset("than least most over under above below nearly almost".split())
"""Before a number, these are part of it: "at least 11" is not "at most 11"."""
_NEGATING_PREFIXES = ("un", "in", "im", "ir", "il", "non", "dis", "a")
_SHORTEST_STEM = 4


def cautions_between(old: str, new: str) -> list[str]:
    """As clauses."""
    was, now = (_TOKEN.findall(text.casefold()) for text in (old, new))
    is_negated = _negations(was) != _negations(now) or _gains_a_prefix(was, now) or _gains_a_prefix(now, was)
    changes = {NEGATION: is_negated, NUMBER: _numbers(was) != _numbers(now)}
    return [caution for caution, has_changed in changes.items() if has_changed]


def _negations(words: list[str]) -> list[tuple[str, str]]:
    """Each with the word that follows it, so that one which has moved counts as changed."""
    runs = zip(["", *words], words, [*words[1:], ""], strict=False)
    return [(word, after) for before, word, after in runs if is_negation(word, before) or word == "non"]


def _gains_a_prefix(was: list[str], now: list[str]) -> bool:
    lost, gained = set(was) - set(now), set(now) - set(was)
    stems = (word for word in lost if len(word) >= _SHORTEST_STEM)
    return any(prefix + stem in gained for stem in stems for prefix in _NEGATING_PREFIXES)


def _numbers(words: list[str]) -> list[tuple[list[str], str, str]]:
    """Each with its bound, and the word that follows it, which may be its unit."""
    return [
        (
            words[max(at - 2, 0) : at] if at and words[at - 1] in _BOUNDS else [],
            word,
            _unit(words[at + 1 : at + 2]),
        )
        for at, word in enumerate(words)
        if word[-1].isdigit() or word in _NUMBER_WORDS
    ]


def _unit(following: list[str]) -> str:
    return "".join(following).strip(",;.")
