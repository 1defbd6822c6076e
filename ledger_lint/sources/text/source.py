"""One source's text. A PDF's layout is read only for the pages where a quote needs it."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any

from ledger_lint import progress
from ledger_lint.sources.model import Sheet, plain
from ledger_lint.sources.pdf.ahead import ReadAhead
from ledger_lint.sources.pdf.client import PdfReader
from ledger_lint.sources.text import layout
from ledger_lint.sources.text.numbering import PageNumbers
from ledger_lint.sources.text.reference_list import ReferenceList
from ledger_lint.text.folding import Folded


class Source:
    def __init__(
        self,
        pages: Sequence[str],
        labels: Sequence[str] = (),
        read_sheet: Callable[[int], Sheet] | None = None,
        is_paged: bool = True,
        has_lines: bool = True,
        read_vetted: Callable[[int], str] | None = None,
        is_guessed: bool = False,
        doubtful: "Source | None" = None,
        markup: str = "",
        reader: PdfReader | None = None,
    ) -> None:
        """Without `has_lines`, as in markup, each of `pages` is one run of text."""
        self.pages = pages
        self.has_lines = has_lines
        self.is_paged = is_paged
        self.is_guessed = is_guessed
        """Its encoding had to be guessed, so its text may not be what its author wrote."""
        self.doubtful = doubtful
        """Other readings of a web page. A quote that only they hold is neither found nor an error."""
        self.markup = markup
        """The HTML or XML that it was read from."""
        self.with_tex: Source | None = None
        """The same with its formulas as they are written, for a quote that was copied from the file."""
        self.with_formulas_marked = ""
        """Its text, if that has formulas."""
        self.is_pdf = read_sheet is not None
        self.numbering = PageNumbers(pages, labels)
        self._read_sheet = read_sheet or (lambda index: layout.sheet_of_text(pages[index]))
        self._read_vetted = read_vetted
        self.reader = reader
        self._vetted: dict[int, Folded] = {}
        self._sheets: dict[int, Sheet] = {}
        self._blocks: dict[int, list[layout.Block]] = {}
        self.memo: dict[Hashable, Any] = {}

    @cached_property
    def folded(self) -> list[Folded]:
        return [Folded(page) for page in self.pages]

    @cached_property
    def reference_list(self) -> ReferenceList:
        return ReferenceList([page.text for page in self.folded])

    def with_untrusted_glyphs_marked(self, index: int) -> Folded:
        """A page with its untrusted characters marked. `folded` may find a quote, but never confirm it."""
        if self._read_vetted and index not in self._vetted:
            text = self._read_vetted(index)
            self._vetted[index] = self.folded[index] if text == self.pages[index] else Folded(text)
        return self._vetted.get(index) or self.folded[index]

    def sheet(self, index: int) -> Sheet:
        if index not in self._sheets:
            self._sheets[index] = self._read_sheet(index)
        return self._sheets[index]

    def lay_out(self, pages: range) -> None:
        """Reads the sheets of a PDF's pages on all cores."""
        if self.reader:
            ahead = ReadAhead(self.reader, self.sheet, pages)
            for index in progress.each(pages, "Reading page"):
                ahead.wait_for(index)
                self.sheet(index)

    def flow(self, pages: range) -> layout.PageRun:
        for index in pages:
            if index not in self._blocks:
                self._blocks[index] = layout.blocks_of(index, self.sheet(index), self.recurrence)
        return layout.PageRun([block for index in pages for block in self._blocks[index]], self.is_pdf)

    def recurrence(self, line: str) -> float:
        """The share of pages that have this line, whatever its numbers; 0 if no other page has."""
        shape = _shapes(plain(line))[0]
        pages = self._shape_counts[shape]
        return pages / max(4, min(len(self.pages), 30)) if pages > 1 and len(shape) >= 4 else 0

    @cached_property
    def _shape_counts(self) -> Counter[bytes]:
        return Counter(shape for page in self.pages for shape in set(_shapes(page)))


def _shapes(text: str) -> list[bytes]:
    return text.encode("utf-8", "replace").translate(None, b"0123456789 \t").split(b"\n")
