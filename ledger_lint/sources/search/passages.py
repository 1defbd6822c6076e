"""A source as passages to search and pages to read. It is laid out once, and then read from the cache."""

import re
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint import progress
from ledger_lint.sources.model import Highlight, Part, Unreadable
from ledger_lint.sources.search import ranking
from ledger_lint.sources.search.pages import Page, pages_of
from ledger_lint.sources.text.remembered import remembered

USUAL_LIMIT = ranking.USUAL_LIMIT
_ABSTRACT_SENTENCES = 12
_MOST_FRONT_PARTS = 600
_SHORTEST_HIGHLIGHT, _SHARED_WITH_HIGHLIGHT = 8, 24


class Passage(NamedTuple):
    text: str
    page: str | None
    before: str
    after: str
    """The neighbouring sentences, where they too can be quoted."""
    section: str | None = None
    """The heading above it, in a source without pages."""
    is_highlighted: bool = False

    @property
    def place(self) -> str:
        return f"page {self.page}" if self.page else self.section or ""


class SourceText:
    """A source that can be searched and read. Making one raises `Unreadable` if the file is so."""

    def __init__(self, file: Path) -> None:
        self._file = file
        with progress.step(f"Reading {file.name}"):
            stored = remembered(file, "passages", lambda: _laid_out(file))
        self.parts = [Part(*part) for part in stored["parts"]]
        self._index = ranking.Index(*stored["index"])
        self._highlights = [Highlight(*one) for one in stored["highlights"]]
        self._quotable = [at for at, part in enumerate(self.parts) if part.is_quotable]

    @property
    def passages(self) -> list[Passage]:
        return [self._passage(at, False) for at in self._quotable]

    def search(self, query: str, limit: int, highlights: Sequence[Highlight] = ()) -> list[Passage]:
        """The passages that best fit a query. `highlights` are those that are kept outside the file."""
        marked = self._marked([*self._highlights, *highlights])
        best: dict[str, Passage] = {}
        for number in ranking.ranked(self._index, query, marked):
            passage = self._passage(self._quotable[number], number in marked)
            best.setdefault(passage.text, passage)
            if len(best) == limit:
                break
        return list(best.values())

    def candidates(self, query: str) -> list[tuple[str, ranking.Candidate]]:
        """The text of each passage that a search weighs, with what speaks for it."""
        found = ranking.candidates(self._index, query)
        return [(self.parts[self._quotable[one.number]].text, one) for one in found]

    def pages(self) -> list[Page]:
        """The source's pages, each with only its own text."""
        return pages_of(self._file)

    def _passage(self, at: int, is_highlighted: bool) -> Passage:
        part = self.parts[at]
        before, after = (
            self.parts[other].text if 0 <= other < len(self.parts) and self.parts[other].is_quotable else ""
            for other in (at - 1, at + 1)
        )
        return Passage(
            part.text, part.page, before, after, None if part.page else part.section, is_highlighted
        )

    def _marked(self, highlights: Sequence[Highlight]) -> set[int]:
        if not highlights:
            return set()
        from ledger_lint.text.folding import fold

        marks = [(one.sheet, fold(one.text)) for one in highlights]
        parts = ((self.parts[at].sheet, fold(self.parts[at].text)) for at in self._quotable)
        return {
            number
            for number, (sheet, letters) in enumerate(parts)
            if any(on in (None, sheet, sheet + 1) and _overlaps(marked, letters) for on, marked in marks)
        }


def _overlaps(marked: str, letters: str) -> bool:
    if len(marked) < _SHORTEST_HIGHLIGHT:
        return False
    return (
        marked in letters or letters in marked or _continues(marked, letters) or _continues(letters, marked)
    )


def _continues(first: str, second: str) -> bool:
    """Whether the end of one text is the start of the other."""
    start = first.find(second[:_SHARED_WITH_HIGHLIGHT])
    return start >= 0 and second.startswith(first[start:])


def _laid_out(file: Path) -> dict[str, Any]:
    from ledger_lint.sources.pdf.client import PdfReader
    from ledger_lint.sources.search.quotable import parts_of
    from ledger_lint.sources.text.legibility import why_illegible
    from ledger_lint.sources.text.read import read_source

    with closing(PdfReader()) as reader:
        source = read_source(file, reader)
        if reason := why_illegible(source, (), ""):
            raise Unreadable(reason)
        found = list(parts_of(source))
        highlights = reader.highlights(file) if source.is_pdf else []
    parts = [part for part, _ in found]
    quotable = [(part.text, is_declared) for part, is_declared in found if part.is_quotable]
    declarations = [at for at, (_, is_declared) in enumerate(quotable) if is_declared]
    index = ranking.index_of([text for text, _ in quotable], _abstract(parts), declarations)
    return {"parts": parts, "index": index, "highlights": highlights}


def _abstract(parts: Sequence[Part]) -> range:
    """The numbers of the abstract's quotable sentences: the first few, or those after its heading."""
    front = [part for part in parts[:_MOST_FRONT_PARTS] if part.sheet < 2]
    heading = next((at for at, part in enumerate(front) if re.match(r"Abstract|ABSTRACT", part.text)), 0)
    start = sum(part.is_quotable for part in front[:heading])
    return range(start, start + _ABSTRACT_SENTENCES)
