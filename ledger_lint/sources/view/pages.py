"""A source as pages of words, and the words that a quote stands on."""

import re
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from ledger_lint.sources.model import LINE_END_HYPHEN, Line
from ledger_lint.sources.pdf.client import PdfReader
from ledger_lint.sources.quotes.locate import locate, stretch_of
from ledger_lint.sources.quotes.walk import Passage, Walker, exact_passages
from ledger_lint.sources.search.pages import pages_of
from ledger_lint.sources.text.read import read_source
from ledger_lint.sources.text.remembered import remembered
from ledger_lint.sources.text.sentences import spelling_of
from ledger_lint.sources.text.source import Source
from ledger_lint.text.folding import Folded, fold
from ledger_lint.text.words import UNSPACED

_LEAST_LETTERS = 3
_TEXT_WORD = re.compile(rf"(?:[{UNSPACED}]|[^\s{UNSPACED}]+)\s*")


class Word(NamedTuple):
    text: str
    box: Sequence[float] = ()
    """In a PDF: its left, top, width and height in percent of the page's picture."""


class Spot(NamedTuple):
    """A word, by its index and that of its page."""

    page: int
    word: int


class Pages(ABC):
    """Its methods raise `Unreadable`."""

    names: Sequence[str | None]
    """The number that is printed on each page, if any."""

    def __init__(self, file: Path, source: Source) -> None:
        self.file, self.source = file, source
        self._words: dict[int, list[Word]] = {}
        self._ends: dict[int, list[int]] = {}

    def words(self, page: int) -> list[Word]:
        if page not in self._words:
            self._words[page] = self._read_words(page)
        return self._words[page]

    def named(self, printed: str | None) -> list[int]:
        """The pages that a locator may mean, the likeliest first."""
        exact = [page for page, name in enumerate(self.names) if printed and name == printed]
        return exact or (self.source.numbering.indexes(printed) if self.source.is_pdf else [])

    def spots(self, quote: str, near: Sequence[int] = (), repeat: int = 0) -> list[Spot]:
        """The word of each of the quote's letters and digits. Empty if the source does not have it.

        Where a page has the quote several times, `repeat` of them are passed over.
        """
        folded = Folded(quote)
        letters = self._letters_of(folded, near, repeat) if len(folded.letters) >= _LEAST_LETTERS else ()
        return [Spot(page, bisect_right(self._word_ends(page), letter)) for page, letter in letters]

    def between(self, first: Spot, last: Spot) -> str:
        """The words of one page from `first` to `last`, in the order in which the file holds them."""
        ends, text = [0, *self._word_ends(first.page)], self._text(first.page)
        words = whole_words(text, ends[first.word], ends[last.word + 1])
        return spelling_of(self.source).as_printed(words)

    def _word_ends(self, page: int) -> list[int]:
        if page not in self._ends:
            self._ends[page] = list(accumulate(len(fold(word.text)) for word in self.words(page)))
        return self._ends[page]

    def _letters_of(self, quote: Folded, near: Sequence[int], repeat: int) -> Iterator[tuple[int, int]]:
        """Each letter's page, and its index among the letters there."""
        for pages in (near, range(len(self.names))):
            for page in (one for one in pages if self._may_hold(one, quote)):
                if found := sorted(exact_passages(quote, self._text(page)), key=_faults):
                    passage = found[min(repeat, len(found) - 1)]
                    return ((page, letter) for letter in range(passage.start, passage.end))
            if letters := self._walk(quote, pages):
                return iter(letters)
        return iter(())

    @abstractmethod
    def _read_words(self, page: int) -> list[Word]: ...

    @abstractmethod
    def _text(self, page: int) -> Folded:
        """It has the same letters as the page's words."""

    @abstractmethod
    def _may_hold(self, page: int, quote: Folded) -> bool: ...

    @abstractmethod
    def _walk(self, quote: Folded, pages: Sequence[int]) -> list[tuple[int, int]]:
        """The letters of a quote that starts on one of these pages, and skips something."""


class PdfPages(Pages):
    def __init__(self, file: Path, source: Source, reader: PdfReader) -> None:
        super().__init__(file, source)
        self._reader = reader
        self.names = [source.numbering.name(page) for page in range(len(source.pages))]

    def picture(self, page: int, width: int) -> bytes:
        return self._reader.picture(self.file, page, width)

    def _read_words(self, page: int) -> list[Word]:
        stored = remembered(self.file, f"words {page}", lambda: self._reader.words(self.file, page))
        return [Word(*word) for word in stored]

    def _text(self, page: int) -> Folded:
        lines = "\n".join(line.text for line in self.source.sheet(page).lines)
        return Folded(lines.replace(f"{LINE_END_HYPHEN}\n", LINE_END_HYPHEN))

    def _may_hold(self, page: int, quote: Folded) -> bool:
        return quote.letters in self.source.folded[page].letters

    def _walk(self, quote: Folded, pages: Sequence[int]) -> list[tuple[int, int]]:
        cited = pages if len(pages) < len(self.names) else ()
        seen = [one for one in locate(self.source, quote, cited) if one.pages[0] in pages] if pages else []
        if not seen:
            return []
        run = min(seen, key=lambda one: _faults(one.passage)).pages
        passage = min(stretch_of(self.source, run).walker.passages(quote), key=_faults, default=None)
        letters = self._in_reading_order(run)
        return [letters[min(place, len(letters) - 1)] for place in passage.places] if passage else []

    def _in_reading_order(self, run: range) -> list[tuple[int, int]]:
        """For each letter of these pages as the walk meets it, where the file holds it."""
        starts: dict[tuple[int, Line], int] = {}
        for page in run:
            lines = self.source.sheet(page).lines
            before = accumulate((len(fold(line.text)) for line in lines), initial=0)
            starts |= {(page, line): start for line, start in zip(lines, before, strict=False)}
        letters: list[tuple[int, int]] = []
        for block in self.source.flow(run).blocks:
            for line in block.lines:
                start = starts[block.page, line]
                letters += ((block.page, start + at) for at in range(len(fold(line.text))))
            if block.is_table:
                letters += letters[-1:]  # the wall after a table counts as a letter
        return letters


class TextPages(Pages):
    """A word has the space or line end after it."""

    def __init__(self, file: Path, source: Source) -> None:
        super().__init__(file, source)
        pages = pages_of(file)
        self._texts = [Folded(page.text) for page in pages]
        self.names = [page.name if page.is_printed else None for page in pages]

    def _read_words(self, page: int) -> list[Word]:
        return [Word(text) for text in _TEXT_WORD.findall(self._texts[page].text)]

    def _text(self, page: int) -> Folded:
        return self._texts[page]

    def _may_hold(self, page: int, quote: Folded) -> bool:
        return quote.letters in self._texts[page].letters

    def _walk(self, quote: Folded, pages: Sequence[int]) -> list[tuple[int, int]]:
        head = quote.letters[:_LEAST_LETTERS]
        for page in (one for one in pages if head in self._texts[one].letters):
            pair = self._texts[page : page + 2]
            both, size = Folded("\n".join(one.text for one in pair)), len(pair[0].letters)
            if quote.letters[-_LEAST_LETTERS:] in both.letters:
                found = Walker(both, lambda _: (), flattened=True).passages(quote, within=range(size))
                if passage := min(found, key=_faults, default=None):
                    return [(page, at) if at < size else (page + 1, at - size) for at in passage.places]
        return []


def pages_in(file: Path, reader: PdfReader) -> Pages:
    """Raises `Unreadable`."""
    source = read_source(file, reader)
    return PdfPages(file, source, reader) if source.is_pdf else TextPages(file, source)


def whole_words(text: Folded, start: int, end: int) -> str:
    """The text of these letters, with the signs and marks that cling to its ends."""
    if start >= end:
        return ""
    before, after = text.gap_before(start), text.gap_before(end)
    head = re.split(r"\s", before)[-1] if start == 0 or re.search(r"\s", before) else ""
    return head + text.text[text.offsets[start] : text.offsets[end - 1] + 1] + re.split(r"\s", after)[0]


def _faults(passage: Passage) -> tuple[bool, bool]:
    return bool(passage.doubt), bool(passage.clash)
