"""Finds the sentence that a missing anchor has become."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz

from ledger_lint.manuscript.claims import anchor_markup
from ledger_lint.manuscript.claims.alignment import words_in
from ledger_lint.manuscript.claims.anchors import Anchor, Finder
from ledger_lint.text.wording import TOKEN

ALIKE = 70
"""From this likeness on, a sentence is taken for a rewording and not for another sentence."""
_HEAD_START = 10
_WORTH_SHOWING = 55
_MOST_CHARACTERS = 1000


class ClosestSentence(NamedTuple):
    place: range
    likeness: float


def old_wording(anchor: Anchor) -> str:
    text = " ".join(filter(None, (anchor.prefix, anchor.exact, anchor.suffix)))
    return anchor_markup.rendered(text) if anchor_markup.has_markup(text) else text


@lru_cache(maxsize=8)
def _tokens(text: str) -> list[str]:
    return words_in(text[:_MOST_CHARACTERS])


def ranked(finder: Finder, text: str, numbers: Iterable[int]) -> list[ClosestSentence]:
    """These sentences, the most like `text` first. Long wording is compared with neighbours joined."""
    old = _tokens(text)
    wording, folded = " ".join(old), finder.index.folded
    long_words = {token for token in old if len(token) > 3}
    several = re.search(r"[.!?]\s+[A-Z]", text) is not None
    places = [range(number, number + 1) for number in numbers]
    if several:
        pairs = [range(one.start + shift, one.stop + shift + 1) for one in places for shift in (-1, 0)]
        places += [pair for pair in pairs if pair.start >= 0 and pair.stop <= len(folded)]

    def likeness(place: range) -> float:
        new = TOKEN.findall(" ".join(folded[place.start : place.stop])[: 2 * _MOST_CHARACTERS])
        text = " ".join(new)
        in_order = (fuzz.partial_ratio if len(text) > len(wording) else fuzz.ratio)(wording, text)
        return max(in_order, 85 * len(long_words.intersection(new)) / max(len(long_words), 3))

    return sorted(
        (ClosestSentence(place, likeness(place)) for place in places), key=lambda one: -one.likeness
    )


def closest(finder: Finder, text: str, citing: Sequence[int]) -> ClosestSentence | None:
    """The sentence most like `text`. One that cites the record's key has a head start."""
    others = finder.index.sentences_like("".join(_tokens(text)), 8)
    own = set(citing)
    choices = ranked(finder, text, dict.fromkeys([*citing[:100], *others]))
    best = max(
        choices,
        key=lambda one: one.likeness + (0 if own.isdisjoint(one.place) else _HEAD_START),
        default=None,
    )
    return best if best and best.likeness >= _WORTH_SHOWING else None


def best_whole(finder: Finder, text: str, places: Sequence[range]) -> range:
    """The run of sentences that is most like `text` from end to end. The first wins unless clearly beaten."""
    wording = " ".join(_tokens(text))

    def likeness(place: range) -> float:
        words = TOKEN.findall(" ".join(finder.index.folded[place.start : place.stop])[: 2 * _MOST_CHARACTERS])
        return fuzz.ratio(wording, " ".join(words)) + (_HEAD_START / 2 if place == places[0] else 0)

    return max(places, key=likeness)


def shared_words(one: str, other: str) -> int:
    return len({word for word in _tokens(one) if len(word) > 3}.intersection(_tokens(other)))
