"""A rendered paper and an anchor as letters and digits, so that spaces, signs and accents do not matter."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import compress, count, pairwise

from ledger_lint.text import printed_citations
from ledger_lint.text.folding import Folded
from ledger_lint.text.matching import MOST_PLACES, UNKNOWN, Span, Text, Word
from ledger_lint.text.sentence_ends import CITATION
from ledger_lint.text.words import UNSPACED

_WORD = re.compile(rf"\d+|[{UNSPACED}{UNKNOWN}]|[^\W\d_{UNSPACED}]+")
INDEXED = 10
"""So many letters from the start of each word are in the index."""


class Letters(Text):
    def __init__(self, text: str, asides: Iterable[Span] = ()) -> None:
        """`asides`, formulas and whatever looks like a printed citation may be passed over."""
        self.folded = Folded(text, bare=True, keep=UNKNOWN)
        self.letters = self.folded.letters
        cited = (Span(one.start, one.end) for one in printed_citations.in_paper(text))
        formulas = (Span(*one.span()) for one in re.finditer(UNKNOWN, text))
        passable = [self._places(span) for span in (*asides, *cited, *formulas)]
        # One flag for each place, which for a book takes far less memory than a set of places.
        self._passable, self._edges = bytearray(len(self.letters) + 1), bytearray(len(self.letters) + 1)
        for places in passable:
            self._passable[places.start : places.stop] = b"\1" * len(places)
            self._edges[places.start] = self._edges[places.stop] = 1
        for edge in (edge for word in _WORD.finditer(text) for edge in word.span()):
            self._edges[self.folded.index_at(edge)] = 1

    def _places(self, offsets: Span) -> range:
        return range(self.folded.index_at(offsets.start), self.folded.index_at(offsets.end))

    @cached_property
    def _index(self) -> Mapping[str, Sequence[int]]:
        """The places at which words start, by their first letter and then in the order of `_key`."""
        index: dict[str, array[int]] = defaultdict(lambda: array("I"))
        for place in compress(range(len(self.letters)), self._edges):
            index[self.letters[place]].append(place)
        return {letter: array("I", sorted(places, key=self._key)) for letter, places in index.items()}

    def _key(self, place: int) -> str:
        return self.letters[place : place + INDEXED]

    def word_starts_with(self, letters: str) -> list[int]:
        """Where a word starts with these letters, of which there are at least `INDEXED`. It is quick."""
        places, key = self._index.get(letters[0], ()), letters[:INDEXED]
        first, last = bisect_left(places, key, key=self._key), bisect_right(places, key, key=self._key)
        return [place for place in places[first:last] if self.letters.startswith(letters, place)][
            :MOST_PLACES
        ]

    def places_of(self, letters: str) -> list[int]:
        return (len(letters) >= INDEXED and self.word_starts_with(letters)) or super().places_of(letters)

    def is_word_edge(self, place: int) -> bool:
        return not 0 < place < len(self.letters) or bool(self._edges[place])

    def is_aside(self, place: int) -> bool:
        return 0 <= place < len(self.letters) and bool(self._passable[place])

    def marks_at(self, place: int) -> str:
        return CITATION if self.is_aside(place) or self.is_aside(place - 1) else ""

    def offsets_of(self, places: Span) -> Span:
        return Span(self.folded.offsets[places.start], self.folded.offsets[places.end - 1] + 1)

    def own_letters(self, places: range) -> str:
        """The letters at these places, without those that may be passed over."""
        return "".join(self.letters[place] for place in places if not self.is_aside(place))

    def words(self) -> Iterator[Word]:
        """The text as an anchor's words. `UNKNOWN` stands for some that it leaves out."""
        text = self.folded.text
        cited = [*printed_citations.in_anchor(text), *printed_citations.in_paper(text)]
        kinds = {
            place: certainty
            for start, end, certainty in sorted(cited, key=lambda one: one.certainty == "citation")
            if certainty != "name"
            for place in self._places(Span(start, end))
        }
        for start, end in pairwise(sorted({0, *compress(count(), self._edges), len(self.letters)})):
            word = self.letters[start:end]
            yield Word("", "left-out") if word == UNKNOWN else Word(word, kinds.get(start, "plain"))
