"""A rendered paper and an anchor as letters and digits, so that spaces, signs and accents do not matter."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from ledger_lint.text import printed_citations
from ledger_lint.text.folding import Folded
from ledger_lint.text.matching import UNKNOWN, Span, Text, Word
from ledger_lint.text.sentence_ends import CITATION
from ledger_lint.text.words import UNSPACED

_WORD = re.compile(rf"\d+|[{UNSPACED}{UNKNOWN}]|[^\W\d_{UNSPACED}]+")


class Letters(Text):
    def __init__(self, text: str, asides: Iterable[Span] = ()) -> None:
        """`asides`, formulas and whatever looks like a printed citation may be passed over."""
        self.folded = Folded(text, bare=True, keep=UNKNOWN)
        self.letters = self.folded.letters
        cited = (Span(one.start, one.end) for one in printed_citations.in_paper(text))
        formulas = (Span(*one.span()) for one in re.finditer(UNKNOWN, text))
        passable = [self._places(span) for span in (*asides, *cited, *formulas)]
        self._passable = {place for places in passable for place in places}
        self._edges = {self.folded.index_at(edge) for word in _WORD.finditer(text) for edge in word.span()}
        self._edges.update(edge for places in passable for edge in (places.start, places.stop))

    def _places(self, offsets: Span) -> range:
        return range(self.folded.index_at(offsets.start), self.folded.index_at(offsets.end))

    def is_word_edge(self, place: int) -> bool:
        return place in self._edges or not 0 < place < len(self.letters)

    def is_aside(self, place: int) -> bool:
        return place in self._passable

    def marks_at(self, place: int) -> str:
        return CITATION if place in self._passable or place - 1 in self._passable else ""

    def offsets_of(self, places: Span) -> Span:
        return Span(self.folded.offsets[places.start], self.folded.offsets[places.end - 1] + 1)

    def own_letters(self, places: range) -> str:
        """The letters at these places, without those that may be passed over."""
        return "".join(self.letters[place] for place in places if place not in self._passable)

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
        for start, end in pairwise(sorted({0, *self._edges, len(self.letters)})):
            word = self.letters[start:end]
            yield Word("", "left-out") if word == UNKNOWN else Word(word, kinds.get(start, "plain"))
