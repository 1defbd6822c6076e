"""Finds folded wording in a manuscript, in time that does not grow with the manuscript's length."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from ledger_lint.manuscript.claims.wording import BREAK, MARKS, fold, skeleton, splits_word

_MOST_PLACES = 2000


class _Grid(NamedTuple):
    """Every `stride`th run of characters. Wording that is long enough holds one wherever it stands."""

    run: int
    stride: int
    scans_first: int
    """So many plain searches cost less than building it."""


_LONGEST = _Grid(8, 16, 20)
_LONG = _Grid(8, 6, 40)
_SHORT = _Grid(5, 4, 200)


class _Layout(NamedTuple):
    """What the skeleton leaves out of one sentence, by offset in the skeleton."""

    spaces: set[int]
    marks: dict[int, str]


class TokenIndex:
    """A *place* is an offset in `text`, the skeleton of all sentences joined."""

    def __init__(self, sentences: Sequence[str]) -> None:
        folded = fold(BREAK.join(sentences))
        self.folded = folded.split(BREAK)
        skeletons = skeleton(folded).split(BREAK)
        self.text = "".join(skeletons)
        self._starts = [0, *accumulate(map(len, skeletons))]
        self._layouts: dict[int, _Layout] = {}
        self._searches: Counter[_Grid | None] = Counter()
        self._indexes: dict[_Grid, dict[str, list[int]]] = {}

    def sentence_at(self, place: int) -> int:
        return min(bisect_right(self._starts, place), len(self.folded)) - 1

    def extent(self, sentence: int) -> tuple[int, int]:
        return self._starts[sentence], self._starts[sentence + 1]

    def is_word_edge(self, place: int) -> bool:
        if not (0 < place < len(self.text) and splits_word(self.text[place - 1], self.text[place])):
            return True
        return place in self._layout(self.sentence_at(place)).spaces

    def marks_at(self, place: int) -> str:
        sentence = self.sentence_at(place)
        marks = self._layout(sentence).marks.get(place, "")
        if place == self._starts[sentence] and place:
            marks += self._layout(self.sentence_at(place - 1)).marks.get(place, "")
        return marks

    def _layout(self, sentence: int) -> _Layout:
        if sentence not in self._layouts:
            place = self._starts[sentence]
            layout = self._layouts[sentence] = _Layout({place}, {})
            text = self.folded[sentence]
            for mark in MARKS:
                text = text.replace(mark, f" {mark} ")
            for word in filter(None, text.split(" ")):
                if word in MARKS:
                    layout.marks[place] = layout.marks.get(place, "") + word
                else:
                    place += len(word)
                    layout.spaces.add(place)
        return self._layouts[sentence]

    def _runs(self, grid: _Grid) -> dict[str, list[int]]:
        if grid not in self._indexes:
            runs = self._indexes[grid] = {}
            text, run = self.text, grid.run
            for place in range(0, len(text) - run + 1, grid.stride):
                runs.setdefault(text[place : place + run], []).append(place)
        return self._indexes[grid]

    def places_of(self, wording: str) -> list[int]:
        grids = (one for one in (_LONGEST, _LONG, _SHORT) if len(wording) >= one.run + one.stride - 1)
        grid = next(grids, None)
        self._searches[grid] += 1
        if grid is None or self._searches[grid] <= grid.scans_first:
            return self._scan(wording)
        runs, (run, stride, _) = self._runs(grid), grid
        found: list[int] = []
        for phase in range(stride):
            rarest: Sequence[int] | None = None
            for offset in range(phase, len(wording) - run + 1, stride):
                places = runs.get(wording[offset : offset + run], ())
                if rarest is None or len(places) < len(rarest):
                    rarest, shift = places, offset
                    if len(places) < 2:
                        break
            starts = (place - shift for place in rarest or () if place >= shift)
            found += [start for start in starts if self.text.startswith(wording, start)]
        return sorted(found)[:_MOST_PLACES]

    def _scan(self, wording: str) -> list[int]:
        found: list[int] = []
        place = -1
        while wording and len(found) < _MOST_PLACES and (place := self.text.find(wording, place + 1)) >= 0:
            found.append(place)
        return found

    def sentences_like(self, wording: str, most: int) -> list[int]:
        """The sentences that share the most uncommon runs with `wording`."""
        runs, run = self._runs(_LONG), _LONG.run
        shared = (runs.get(wording[at : at + run], ()) for at in range(min(len(wording), 1000) - run + 1))
        votes = Counter(self.sentence_at(place) for places in shared if len(places) <= 30 for place in places)
        return [sentence for sentence, _ in votes.most_common(most)]
