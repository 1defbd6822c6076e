"""The words of a rendered paper, and where an anchor stands among them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import takewhile

from ledger_lint.manuscript.claims.anchors import Anchor
from ledger_lint.manuscript.claims.wording import splits_word
from ledger_lint.output.embed.letters import UNKNOWN, Letters, Span
from ledger_lint.output.embed.matching import REACH, Match, follow

_EVENED = str.maketrans("‘’“”«»„‐‑‒–—−", '\'\'"""""------')
_SEED = 10
_SEEDS_TRIED = 3
_SHORTEST_ACROSS_A_BREAK = 30
_MOST_STARTS = 5000
_CONTEXT = 400


class Printed:
    def __init__(self, text: str, asides: Iterable[Span] = (), line_starts: Iterable[int] = ()) -> None:
        """`asides` are what a manuscript's wording leaves out, such as citations and footnote marks.

        `line_starts` are for a paper with fixed pages, where other text may come between two lines.
        """
        self.text, self._asides, self._line_offsets = text, asides, line_starts

    @cached_property
    def _letters(self) -> Letters:
        return Letters(self.text, self._asides)

    @cached_property
    def _line_starts(self) -> list[int]:
        return sorted(set(map(self._letters.place_of, self._line_offsets)))

    def find(self, anchor: Anchor) -> list[Span]:
        """The anchor's words in the text, in several pieces if a page ends inside them; or nothing."""
        wanted = Letters(anchor.exact.replace("…", UNKNOWN).strip(f" {UNKNOWN}"))
        if not wanted.letters:
            return []
        matches = self._matches(wanted, ())
        if not matches and self._line_starts and len(wanted.letters) >= _SHORTEST_ACROSS_A_BREAK:
            matches = self._matches(wanted, self._line_starts)
        if not matches:
            return []
        best = max(matches, key=lambda match: self._rank(match, anchor))
        return self._with_punctuation([self._letters.span_of(piece) for piece in best.pieces], anchor.exact)

    def _matches(self, wanted: Letters, line_starts: Sequence[int]) -> list[Match]:
        starts = sorted(set(self._starts(wanted, REACH if line_starts else 4 * len(wanted.letters) + 1000)))
        found = (follow(wanted, self._letters, start, line_starts) for start in starts[:_MOST_STARTS])
        return [one for one in found if one and (self._is_whole(one) or self._is_literal(one, wanted.text))]

    def _starts(self, wanted: Letters, reach: int) -> Iterator[int]:
        """Where the anchor's first word stands near one of its rarest stretches."""
        paper = self._letters
        yield from paper.places_of(wanted.letters)
        own = next((place for place in wanted.word_ends if place not in wanted.passable), 0)
        openings = {UNKNOWN, *(wanted.letters[place : wanted.word_ends[place]][:3] for place in (0, own))}
        seeds = [wanted.letters[at : at + _SEED] for at in range(0, len(wanted.letters) - _SEED + 1, _SEED)]
        counts = {seed: number for seed in seeds if (number := paper.letters.count(seed))}
        rarest = sorted(counts, key=counts.__getitem__)[:_SEEDS_TRIED]
        around = [Span(at - reach, at + reach) for seed in rarest for at in paper.places_of(seed)]
        for window in around if len(seeds) > 2 else [Span(0, len(paper.letters))]:
            places = (place for opening in openings for place in paper.places_of(opening, *window))
            yield from (place for place in places if place in paper.word_ends)

    def _extent(self, match: Match) -> Span:
        return Span(self._letters.span_of(match.pieces[0]).start, self._letters.span_of(match.pieces[-1]).end)

    def _is_whole(self, match: Match) -> bool:
        edges = (edge for edge in self._extent(match) if 0 < edge < len(self.text))
        return not any(splits_word(self.text[edge - 1], self.text[edge]) for edge in edges)

    def _is_literal(self, match: Match, exact: str) -> bool:
        start, end = self._extent(match)
        return match.cost == 0 and _evened(self.text[start:end]) in _evened(exact)

    def _rank(self, match: Match, anchor: Anchor) -> tuple[bool, int, int, bool]:
        """Of equals, the first in the paper wins."""
        paper, start, end = self._letters, match.pieces[0].start, match.pieces[-1].end
        before = range(start - 1, max(start - _CONTEXT, 0) - 1, -1)
        after = range(end, min(end + _CONTEXT, len(paper.letters)))
        fit = self._fit(_bare(anchor.prefix)[::-1], before) + self._fit(_bare(anchor.suffix), after)
        return self._is_whole(match), fit, -match.cost, self._is_literal(match, anchor.exact)

    def _fit(self, context: str, places: range) -> int:
        """How many letters of a prefix or suffix the paper has there, with its citations or without."""
        if not context:
            return 0
        readings = "".join(self._letters.letters[place] for place in places), self._letters.own_words(places)
        return max(len(_shared_start(context, reading)) for reading in readings)

    def _with_punctuation(self, pieces: list[Span], exact: str) -> list[Span]:
        """Takes in the marks at the anchor's ends, such as its full stop, as far as the paper has them."""
        head, tail = (re.split(r"[^\W_]", text.translate(_EVENED))[0] for text in (exact, exact[::-1]))
        start, end = pieces[0].start, pieces[-1].end
        before = self.text[max(start - len(head), 0) : start].translate(_EVENED)
        pieces[0] = pieces[0]._replace(start=start - len(_shared_start(head[::-1], before[::-1]).rstrip()))
        after = self.text[end : end + len(tail)].translate(_EVENED)
        pieces[-1] = pieces[-1]._replace(end=end + len(_shared_start(tail[::-1], after).rstrip()))
        return pieces


def _shared_start(one: str, other: str) -> str:
    pairs = takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))
    return "".join(character for character, _ in pairs)


def _bare(context: str) -> str:
    return Letters(context).letters


def _evened(text: str) -> str:
    return " ".join(text.translate(_EVENED).split())
