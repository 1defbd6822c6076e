"""Finds folded wording in a manuscript, in time that does not grow with the manuscript's length."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from ledger_lint.manuscript.wording import BREAK, MARKS, fold, skeleton, splits_word

_RUN = 8
_STRIDE = 6
_SEARCHES_BEFORE_INDEXING = 40
_MOST_PLACES = 2000


class _Layout(NamedTuple):
    """What the skeleton leaves out of one sentence, by offset in the skeleton."""

    spaces: set[int]
    marks: dict[int, str]


class WordIndex:
    """A *place* is an offset in `text`, the skeleton of all sentences joined."""

    def __init__(self, sentences: Sequence[str]) -> None:
        folded = fold(BREAK.join(sentences))
        self.folded = folded.split(BREAK)
        skeletons = skeleton(folded).split(BREAK)
        self.text = "".join(skeletons)
        self._starts = [0, *accumulate(map(len, skeletons))]
        self._layouts: dict[int, _Layout] = {}
        self._searches = 0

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

    @cached_property
    def _runs(self) -> dict[str, list[int]]:
        """Every sixth run of eight characters. Wording of thirteen or more holds one wherever it stands."""
        runs: dict[str, list[int]] = {}
        text = self.text
        for place in range(0, len(text) - _RUN + 1, _STRIDE):
            runs.setdefault(text[place : place + _RUN], []).append(place)
        return runs

    def places_of(self, wording: str) -> list[int]:
        self._searches += 1
        if len(wording) < _RUN + _STRIDE - 1 or self._searches <= _SEARCHES_BEFORE_INDEXING:
            return self._scan(wording)
        found: list[int] = []
        for phase in range(_STRIDE):
            rarest: Sequence[int] | None = None
            for offset in range(phase, len(wording) - _RUN + 1, _STRIDE):
                places = self._runs.get(wording[offset : offset + _RUN], ())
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
        votes: Counter[int] = Counter()
        for offset in range(min(len(wording), 1000) - _RUN + 1):
            places = self._runs.get(wording[offset : offset + _RUN], ())
            votes.update(map(self.sentence_at, places if len(places) <= 30 else ()))
        return [sentence for sentence, _ in votes.most_common(most)]
