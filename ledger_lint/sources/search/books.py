"""Searches a long PDF by the sentences of its stored text, and lays out only the pages that fit.

Laying out a page takes ten to thirty times as long as extracting its text.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ledger_lint import progress
from ledger_lint.ledger.brevity import is_too_short
from ledger_lint.sources.model import Part, plain
from ledger_lint.sources.search import ranking
from ledger_lint.sources.search.quotable import Parts
from ledger_lint.sources.text.sentence_starts import starts_in
from ledger_lint.sources.text.source import Source
from ledger_lint.text.folding import fold

MOST_PAGES_LAID_OUT = 60
"""A PDF with more pages counts as a book."""
_FEWEST_SENTENCES_OF_PROSE, _FURTHEST = 5, 4
_SHARED_LETTERS = 12


def rough_parts(source: Source) -> Iterator[Part]:
    """They are cut at page ends and may hold a running head, so they are ranked but never handed out."""
    for index in progress.each(range(len(source.pages)), "Indexing page"):
        page = source.folded[index]
        for start, end in pairwise([*starts_in(page.text), len(page.text)]):
            text = " ".join(plain(page.text[start:end]).split())
            if not (is_too_short(text) or source.reference_list.holds(index, start)):
                yield Part(text, None, False, True, None, index)


class Book:
    def __init__(self, source: Source, rough: Sequence[Part]) -> None:
        self._source = source
        self._sentences_on = Counter(part.sheet for part in rough)

    def in_place_of(self, rough: Part, query: str) -> tuple[Parts, int] | None:
        """The parts around a rough one, and the index of the quotable sentence that it stands for."""
        page, letters = rough.sheet, fold(rough.text)
        parts = Parts(self._source, range(self._next_prose(page, -1), self._next_prose(page, 1) + 1))
        own = [
            at
            for at, sentence in enumerate(parts.sentences)
            if sentence.page <= page and _overlap(fold(sentence.text), letters)
        ]
        index = ranking.index_of([parts.sentences[at].text for at in own], range(0))
        best = (own[number] for number in ranking.ranked(index, query, ()))
        return next(((parts, at) for at in best if parts[at].is_quotable), None)

    def _next_prose(self, page: int, step: int) -> int:
        """The nearest page in one direction where a sentence may go on, past any figures and tables."""
        near = [
            at for at in range(page, page + step * (_FURTHEST + 1), step) if 0 <= at < len(self._source.pages)
        ]
        return next((at for at in near[1:] if self._sentences_on[at] >= _FEWEST_SENTENCES_OF_PROSE), near[-1])


def _overlap(one: str, other: str) -> bool:
    """Whether either holds the start or the end of the other."""
    size = _SHARED_LETTERS
    return bool(one) and any(a[:size] in b or a[-size:] in b for a, b in ((one, other), (other, one)))
