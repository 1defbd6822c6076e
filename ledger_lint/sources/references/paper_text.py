"""A PDF that is read as a manuscript: its paragraphs in reading order, apart from its reference list."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median
from typing import Any, NamedTuple
from unicodedata import normalize

from ledger_lint.sources.model import LINE_END_HYPHEN, LOWERED, RAISED, UNREADABLE, Line, Link, Sheet, plain
from ledger_lint.sources.references.cited_text import entry_text
from ledger_lint.sources.references.list_entries import Entry, entries_in
from ledger_lint.sources.references.list_rows import ListRow, rows_of
from ledger_lint.sources.text.legibility import why_lost
from ledger_lint.sources.text.marks import without_marks
from ledger_lint.sources.text.reading_order import Paragraph, Row, paragraphs
from ledger_lint.sources.text.sentences import Spelling, joinable, spelling_of
from ledger_lint.sources.text.source import Source
from ledger_lint.text.printed_citations import LEAD_IN, SUPERSCRIPTS
from ledger_lint.text.sentence_ends import is_closed

_RAISED_MARK = re.compile(rf"{RAISED}(\(?(?:{LEAD_IN})?[0-9][^{LOWERED}]{{0,60}})(?={LOWERED})")
_OPENS_A_NOTE = re.compile(rf"{RAISED}([0-9]{{1,3}}) ?{LOWERED} ?|([0-9]{{1,3}})\.? (?=[^\W\d]|[“‘\"])")
_FEWEST_WORDS = 5
_SMALLER, _LARGER = 0.96, 1.35


class Piece(NamedTuple):
    """A line, or several that broken words join, with the space that follows it."""

    text: str
    page: int
    """Counted from 1."""
    links: Sequence[tuple[str, int]] = ()
    """The text of each link that leads to an entry, with that entry's index."""
    note: str = ""
    """The number of the footnote that it may open."""


class ListedEntry(NamedTuple):
    text: str
    """With a line feed at each line's end, unless a word was broken there."""
    page: int
    number: str
    before: int
    """The index of the paragraph that follows it."""


class PaperText(NamedTuple):
    paragraphs: list[list[Piece]]
    entries: list[ListedEntry]
    why_lost: str | None
    """Why much of the text is missing or garbled, as a clause that follows the file's name."""
    is_scanned: bool
    title: str

    @classmethod
    def from_json(cls, stored: list[Any]) -> "PaperText":
        body = [[Piece(*piece) for piece in paragraph] for paragraph in stored[0]]
        return cls(body, [ListedEntry(*entry) for entry in stored[1]], *stored[2:])


def paper_text(source: Source) -> PaperText:
    """Raises `Unreadable`."""
    rows, spelling = rows_of(source), spelling_of(source)
    entries, order = entries_in(rows), {row: at for at, row in enumerate(rows)}
    while (
        entries
        and not entries[-1][0].marker
        and len(entry_text(entries[-1], spelling).split()) < _FEWEST_WORDS
    ):
        entries.pop()  # the cell of a table that follows the list
    body = _Body(source, rows, entries)
    found = list(body.paragraphs())
    listed = (
        ListedEntry(
            entry_text(entry, spelling),
            entry[0].page + 1,
            entry[0].marker.strip("[]()."),
            next((at for at, (start, _) in enumerate(found) if start > order[entry[0]]), len(found)),
        )
        for entry in entries
    )
    return PaperText(
        [pieces for _, pieces in found],
        list(listed),
        why_lost(source),
        any(source.sheet(entry[0].page).is_scanned for entry in entries),
        _title([row for row in rows if row.page == 0], spelling),
    )


def _title(rows: Sequence[ListRow], spelling: Spelling) -> str:
    """The longest text in large type on the first page. The journal's name may be larger, but is shorter."""
    large = _LARGER * median([row.line.size for row in rows] or [0])
    blocks = groupby((row for row in rows if row.line.size > large > 0), lambda row: row.block)
    lines = ([Row(0, without_marks(row.line.text)) for row in block] for _, block in blocks)
    texts = (spelling.as_printed("".join(joinable(block, is_pdf=True))) for block in lines)
    return max(
        (one for one in texts if 2 < len(one.split()) < 50 and UNREADABLE not in one), key=len, default=""
    )


class _Body:
    def __init__(self, source: Source, rows: Sequence[ListRow], entries: Sequence[Entry]) -> None:
        self._source, self._entries, self._spelling = source, entries, spelling_of(source)
        self._lines: list[list[Line]] = [[] for _ in source.pages]
        self._by_text: dict[Row, Line] = {}
        self._order: dict[Row, int] = {}
        listed = {row for entry in entries for row in entry}
        for at, row in enumerate(rows):
            if row not in listed:
                line = row.line._replace(text=f"{row.label} {row.line.text}" if row.label else row.line.text)
                self._lines[row.page].append(line)
                self._by_text[Row(row.page, line.text)], self._order[Row(row.page, line.text)] = line, at
        sizes = sorted(line.size for line in self._by_text.values() if len(line.text) > 30)
        self._note_size = _SMALLER * sizes[len(sizes) * 3 // 4] if sizes else 0

    def paragraphs(self) -> Iterator[tuple[int, list[Piece]]]:
        """Each with the index of the row with which it starts."""
        body = Source(self._source.pages, read_sheet=self._sheet)
        for paragraph in paragraphs(body, range(len(body.pages))):
            pieces = list(self._pieces(paragraph))
            # A mark that was wrapped to the start of a line is told from a note by the stop before it.
            notes = [at for at in range(1, len(pieces)) if pieces[at].note and is_closed(pieces[at - 1].text)]
            starts = [0, *notes]
            parts = (pieces[start:end] for start, end in pairwise([*starts, len(pieces)]))
            yield from ((self._order[paragraph[0]], part) for part in parts)

    def _sheet(self, page: int) -> Sheet:
        return self._source.sheet(page)._replace(lines=self._lines[page])

    def _pieces(self, paragraph: Paragraph) -> Iterator[Piece]:
        text, rows = "", list[Row]()
        for row, joined in zip(paragraph, joinable(paragraph, is_pdf=True), strict=True):
            text += joined
            rows.append(row)
            if not joined.endswith(LINE_END_HYPHEN) or row is paragraph[-1]:
                links = [link for one in rows for link in self._links_from(one)]
                yield Piece(self._as_printed(text), rows[0].page + 1, links, self._note_opened(rows[0]))
                text, rows = "", []

    def _as_printed(self, text: str) -> str:
        text = _RAISED_MARK.sub(lambda mark: RAISED + mark[1].translate(SUPERSCRIPTS), text)
        return normalize("NFC", self._spelling.with_spaces_kept(text))

    def _note_opened(self, row: Row) -> str:
        """A number that is not raised opens one only in small type."""
        number = _OPENS_A_NOTE.match(row.text)
        is_small = self._by_text[row].size < self._note_size
        return (number[1] or (number[2] if is_small else "")) if number else ""

    def _links_from(self, row: Row) -> Iterator[tuple[str, int]]:
        line = self._by_text[row]
        for link in self._source.sheet(row.page).links:
            is_here = line.left - 2 <= link.left < line.right and -2 < link.middle - line.baseline < line.size
            if is_here and (entry := self._entry_at(link)) is not None:
                yield plain(link.text), entry

    def _entry_at(self, link: Link) -> int | None:
        """The first entry below the top of the view that the link opens."""
        near = []
        for at, (first, *_) in enumerate(self._entries):
            below, aside = link.to_top - first.line.baseline, abs(first.line.left - link.to_left)
            if first.page == link.to_page and -2 < below < 4 * first.line.size:
                near.append((aside > 100 and link.to_left > 0, below, at))
        return min(near)[2] if near else None
