"""Finds folded wording in a manuscript, in time that does not grow with the manuscript's length."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from ledger_lint.text.matching import MOST_PLACES, Span, Text
from ledger_lint.text.wording import BETWEEN_NUMBERS, BREAK, MARKS, fold, skeleton, splits_word

_RUN, _STRIDE = 8, 6
"""Every sixth run of eight letters is indexed, so wording of thirteen holds one wherever it stands."""
_SCANS_FIRST = 40
"""So many plain searches cost less than building the index."""


class _Layout(NamedTuple):
    """What the skeleton leaves out of one sentence, by offset in the skeleton."""

    spaces: set[int]
    marks: dict[int, str]


class TokenIndex(Text):
    """Its `letters` are the skeletons of all sentences, joined."""

    def __init__(self, sentences: Sequence[str]) -> None:
        folded = fold(BREAK.join(sentences))
        self.folded = folded.split(BREAK)
        skeletons = skeleton(folded).split(BREAK)
        self.letters = "".join(skeletons)
        self._starts = [0, *accumulate(map(len, skeletons))]
        self._layouts: dict[int, _Layout] = {}
        self._searches = 0

    def sentence_at(self, place: int) -> int:
        return min(bisect_right(self._starts, place), len(self.folded)) - 1

    def extent(self, sentence: int) -> Span:
        return Span(self._starts[sentence], self._starts[sentence + 1])

    def is_word_edge(self, place: int) -> bool:
        if not (0 < place < len(self.letters) and splits_word(self.letters[place - 1], self.letters[place])):
            return True
        return place in self._layout(self.sentence_at(place)).spaces

    def splits_number(self, place: int) -> bool:
        return BETWEEN_NUMBERS not in self.letters[max(place - 1, 0) : place + 1] and not self.is_word_edge(
            place
        )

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
        runs: dict[str, list[int]] = {}
        for place in range(0, len(self.letters) - _RUN + 1, _STRIDE):
            runs.setdefault(self.letters[place : place + _RUN], []).append(place)
        return runs

    def places_of(self, letters: str) -> list[int]:
        self._searches += 1
        if self._searches <= _SCANS_FIRST or len(letters) < _RUN + _STRIDE - 1:
            return super().places_of(letters)
        starts = (start for phase in range(_STRIDE) for start in self._possible_starts(letters, phase))
        return sorted(start for start in starts if self.letters.startswith(letters, start))[:MOST_PLACES]

    def _possible_starts(self, letters: str, phase: int) -> list[int]:
        """Where the letters may start if their run at `phase` is an indexed one, judged by their rarest."""
        rarest: Sequence[int] | None = None
        for offset in range(phase, len(letters) - _RUN + 1, _STRIDE):
            places = self._runs.get(letters[offset : offset + _RUN], ())
            if rarest is None or len(places) < len(rarest):
                rarest, shift = places, offset
            if len(rarest) < 2:
                break
        return [place - shift for place in rarest or () if place >= shift]

    def sentences_like(self, wording: str, most: int) -> list[int]:
        """The sentences that share the most uncommon runs with `wording`."""
        runs = (wording[at : at + _RUN] for at in range(min(len(wording), 1000) - _RUN + 1))
        shared = (self._runs.get(run, ()) for run in runs)
        votes = Counter(self.sentence_at(place) for places in shared if len(places) <= 30 for place in places)
        return [sentence for sentence, _ in votes.most_common(most)]
