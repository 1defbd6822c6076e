"""A source as passages to search and pages to read. It is laid out once, and then read from the cache."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ledger_lint import progress
from ledger_lint.sources.model import Highlight, Part, Unreadable
from ledger_lint.sources.search import ranking
from ledger_lint.sources.search.pages import Page, pages_of
from ledger_lint.sources.text.remembered import remembered

if TYPE_CHECKING:
    from ledger_lint.sources.search.quotable import Parts

USUAL_LIMIT = ranking.USUAL_LIMIT
_TRIES_A_PASSAGE = 6
"""In a book, where each try lays out some pages."""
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
    """A source that can be searched and read. Anything may raise `Unreadable`, as making one does."""

    def __init__(self, file: Path) -> None:
        self._file = file
        with progress.step(f"Reading {file.name}"):
            stored = remembered(file, "passages", lambda: _indexed(file))
        self._is_book = stored["is_book"]
        self._indexed = [Part(*part) for part in stored["parts"]]
        self._index = ranking.Index(*stored["index"])
        self._highlights = [Highlight(*one) for one in stored["highlights"]]
        self._quotable = [at for at, part in enumerate(self._indexed) if part.is_quotable]

    @cached_property
    def parts(self) -> list[Part]:
        """For a book, this takes long."""
        if not self._is_book:
            return self._indexed
        return [Part(*part) for part in remembered(self._file, "parts", lambda: _all_parts(self._file))]

    @property
    def passages(self) -> list[Passage]:
        return [_passage(self.parts, at, False) for at, part in enumerate(self.parts) if part.is_quotable]

    @progress.step("Searching")
    def search(self, query: str, limit: int, highlights: Sequence[Highlight] = ()) -> list[Passage]:
        """The passages that best fit a query. `highlights` are those that are kept outside the file."""
        marked = self._marked([*self._highlights, *highlights])
        ranked = [(self._quotable[one], one in marked) for one in ranking.ranked(self._index, query, marked)]
        if self._is_book:
            return self._search_book(ranked[: _TRIES_A_PASSAGE * max(limit, USUAL_LIMIT)], query, limit)
        return _first_distinct((_passage(self._indexed, *one) for one in ranked), limit)

    def _search_book(self, ranked: list[tuple[int, bool]], query: str, limit: int) -> list[Passage]:
        from ledger_lint.sources.search.books import Book
        from ledger_lint.sources.text.read import opened_source

        with opened_source(self._file) as source:
            book = Book(source, self._indexed)
            found = ((book.in_place_of(self._indexed[at], query), is_marked) for at, is_marked in ranked)
            return _first_distinct((_passage(*one, is_marked) for one, is_marked in found if one), limit)

    def candidates(self, query: str) -> list[tuple[str, ranking.Candidate]]:
        """The text of each passage that a search weighs, with what speaks for it."""
        found = ranking.candidates(self._index, query)
        return [(self._indexed[self._quotable[one.number]].text, one) for one in found]

    def pages(self) -> list[Page]:
        """The source's pages, each with only its own text."""
        return pages_of(self._file)

    def _marked(self, highlights: Sequence[Highlight]) -> set[int]:
        if not highlights:
            return set()
        from ledger_lint.text.folding import fold

        marks = [(one.sheet, fold(one.text)) for one in highlights]
        parts = ((self._indexed[at].sheet, fold(self._indexed[at].text)) for at in self._quotable)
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


def _passage(parts: "Sequence[Part] | Parts", at: int, is_highlighted: bool) -> Passage:
    part = parts[at]
    beside = (parts[other] if 0 <= other < len(parts) else None for other in (at - 1, at + 1))
    before, after = (one.text if one and one.is_quotable else "" for one in beside)
    return Passage(part.text, part.page, before, after, None if part.page else part.section, is_highlighted)


def _first_distinct(passages: Iterable[Passage], limit: int) -> list[Passage]:
    best: dict[str, Passage] = {}
    for passage in passages:
        best.setdefault(passage.text, passage)
        if len(best) == limit:
            break
    return list(best.values())


@progress.step("Reading the sentences")
def _all_parts(file: Path) -> list[Part]:
    from ledger_lint.sources.search.quotable import Parts
    from ledger_lint.sources.text.read import opened_source

    with opened_source(file) as source:
        return list(Parts(source))


def _indexed(file: Path) -> dict[str, Any]:
    from ledger_lint.sources.search import books, quotable
    from ledger_lint.sources.text.legibility import why_illegible
    from ledger_lint.sources.text.read import opened_source

    with opened_source(file) as source:
        if reason := why_illegible(source, (), ""):
            raise Unreadable(reason)
        reader = source.reader
        highlights = reader.threads.submit(reader.highlights, file) if reader else None
        if is_book := source.is_pdf and len(source.pages) > books.MOST_PAGES_LAID_OUT:
            parts, declared = list(books.rough_parts(source)), set[int]()
        else:
            laid_out = quotable.Parts(source)
            parts, declared = list(laid_out), laid_out.declarations
        numbers = [at for at, part in enumerate(parts) if part.is_quotable]
        declarations = [number for number, at in enumerate(numbers) if at in declared]
        index = ranking.index_of([parts[at].text for at in numbers], _abstract(parts), declarations)
        marked = highlights.result() if highlights else []
    return {"is_book": is_book, "parts": parts, "index": index, "highlights": marked}


def _abstract(parts: Sequence[Part]) -> range:
    """The numbers of the abstract's quotable sentences: the first few, or those after its heading."""
    front = [part for part in parts[:_MOST_FRONT_PARTS] if part.sheet < 2]
    heading = next((at for at, part in enumerate(front) if re.match(r"Abstract|ABSTRACT", part.text)), 0)
    start = sum(part.is_quotable for part in front[:heading])
    return range(start, start + _ABSTRACT_SENTENCES)
