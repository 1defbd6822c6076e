"""Reads a PDF. It has no lines to point to, so a position is a page's number and a place on that page."""

import re
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

from ledger_lint import cache, limits
from ledger_lint.errors import LedgerLintError
from ledger_lint.manuscript.entry import Typed
from ledger_lint.manuscript.model import Part, Position
from ledger_lint.manuscript.readers.reading import Reading
from ledger_lint.manuscript.readers.typed.lists import cited_by_each
from ledger_lint.manuscript.readers.typed.model import EntryLink, PrintedEntry, PrintedList
from ledger_lint.registries.model import Cited
from ledger_lint.sources.model import Unreadable
from ledger_lint.sources.references.paper_text import ListedEntry, PaperText, Piece, paper_text
from ledger_lint.sources.text.read import source_in
from ledger_lint.tree import Tree


def read(reading: Reading) -> None:
    file = reading.main
    reading.files[file] = None
    reading.marks_citations = False
    try:
        text = _text_of(reading.tree, file)
    except Unreadable as error:
        reading.miss(f"cannot read {file.name}: it {error}", Position(file, 1, 1))
        return
    except LedgerLintError as error:
        reading.miss(str(error), Position(file, 1, 1))
        return
    if text.why_lost:
        reading.miss(f"{file.name} {text.why_lost}", Position(file, 1, 1))
    reading.title = text.title
    _Printer(reading, text).print()


def _text_of(tree: Tree, file: Path) -> PaperText:
    """From the cache if it can be, since the file may be git's copy and has to be read by its content."""
    if len(data := tree.read_bytes(file, limits.PAPER_TO_EMBED + 1)) > limits.PAPER_TO_EMBED:
        raise Unreadable(limits.exceeded(limits.PAPER_TO_EMBED))

    def extract() -> Any:
        with source_in(data, ".pdf") as source:
            return paper_text(source)

    return PaperText.from_json(cache.get("paper-text", sha256(data).hexdigest(), extract))


def _notes_in(text: PaperText) -> list[list[Piece]]:
    """Where raised numbers may point into the list, an address or a table's row must not pass for a note."""
    notes = [one for one in text.paragraphs if one[0].note]
    numbered = sum(bool(entry.number) for entry in text.entries)
    bracketed = sum(len(re.findall(r"\[[0-9]", one.text)) for pieces in text.paragraphs for one in pieces)
    if 2 * numbered <= len(text.entries) or 2 * bracketed >= numbered:
        return notes
    return [one for one in notes if one[0].page > 1 and not one[0].text[0].isdecimal()]


class _Printer:
    def __init__(self, reading: Reading, text: PaperText) -> None:
        self._reading, self._prose, self._text = reading, reading.prose, text
        self._may_be_misspelled = text.is_scanned or bool(text.why_lost)
        self._pages: dict[int, Part] = {}
        self._columns: Counter[int] = Counter()
        self._links: list[EntryLink] = []
        self._paragraph_starts: dict[int, int] = {}
        self._notes = {(note[0].page, note[0].note): note for note in _notes_in(text)}
        self._is_in_the_body = True
        self._hosts: dict[tuple[int, str], int] = {}

    def print(self) -> None:
        notes = set(map(id, self._notes.values()))
        for at, paragraph in enumerate(self._text.paragraphs):
            self._paragraph_starts[at] = self._prose.offset
            if id(paragraph) not in notes:
                self._paragraph(paragraph)
        self._is_in_the_body = False
        for name, (first, *more) in list(self._notes.items()):
            if name in self._hosts:
                self._prose.main.notes[self._prose.offset] = self._hosts[name]
                first = first._replace(text=re.sub(r"\A[0-9⁰¹²³⁴-⁹]+\.? ?", "", first.text))
            self._paragraph([first, *more])
        cited = cited_by_each([one.text for one in self._text.entries], True, self._may_be_misspelled)
        entries = list(map(self._entry, self._text.entries, cited))
        self._reading.printed_list = PrintedList(entries, self._is_sure(), links=self._links)

    def _paragraph(self, pieces: Sequence[Piece]) -> None:
        for piece in pieces:
            start = self._prose.offset
            for at, text in enumerate(
                re.split(r"(?<![⁰¹²³⁴-⁹])([⁰¹²³⁴-⁹]+)", piece.text) if self._notes else [piece.text]
            ):
                if not (at % 2 and self._mark_note(piece.page, text)):
                    self._add(text, piece.page)
            self._links += (EntryLink(range(start, self._prose.offset), *link) for link in piece.links)
        self._prose.end_paragraph()

    def _add(self, text: str, page: int) -> None:
        part = self._pages.setdefault(page, Part(self._reading.main, page))
        self._prose.add(text, part, self._columns[page])
        self._columns[page] += len(text)

    def _mark_note(self, page: int, raised: str) -> bool:
        """Whether the raised number is the mark of a footnote on this page. If so, that is noted."""
        name = page, raised.translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789"))
        if name not in self._notes or name in self._hosts or not self._is_in_the_body:
            return False
        self._hosts[name] = self._prose.offset
        self._prose.mark_footnote()
        return True

    def _entry(self, entry: ListedEntry, cited: tuple[Cited, ...]) -> PrintedEntry:
        typed = Typed(" ".join(entry.text.split()), cited, entry.number)
        offset = self._paragraph_starts.get(entry.before, self._prose.offset)
        return PrintedEntry(typed, Position(self._reading.main, entry.page, 1), offset)

    def _is_sure(self) -> bool:
        """Whether the list shows no sign of a lost entry, such as a gap in its numbers."""
        numbers = [int(entry.number) for entry in self._text.entries if entry.number.isdecimal()]
        has_gap = any(
            number not in (1, last + 1) for last, number in zip([0, *numbers], numbers, strict=False)
        )
        following = rf"\[?{max(numbers, default=-2) + 1}[\].] "
        has_gap |= any(
            re.match(following, piece.text) for pieces in self._text.paragraphs for piece in pieces
        )
        return not (has_gap or self._may_be_misspelled)
