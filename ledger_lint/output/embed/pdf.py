"""Highlights the claims in a PDF, in their states' colours, with the evidence in notes and on added pages."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from ledger_lint import limits
from ledger_lint.errors import Refused
from ledger_lint.ledger.levels import author_of_notes
from ledger_lint.output.embed import notes
from ledger_lint.output.embed.pdf_box import Wordings, note_text
from ledger_lint.output.embed.pdf_pages import NotePages
from ledger_lint.output.embed.placing import Placement, Spot
from ledger_lint.output.embed.printed import Printed
from ledger_lint.output.summary.model import Checked
from ledger_lint.sources.model import ADDED_PAGE, LINE_END_HYPHEN, Unreadable, without_added_pages
from ledger_lint.sources.pdf.client import Copy, Note, PdfReader
from ledger_lint.text.matching import Span
from ledger_lint.text.messages import count

_COLOURS = {
    "good": (180, 232, 196),
    "vouched": (184, 216, 255),
    "open": (255, 226, 110),
    "bad": (255, 170, 160),
    "contrary": (222, 196, 250),
    "unknown": (220, 220, 220),
}
_LINE_START = re.compile(f"[\n{LINE_END_HYPHEN}]")
# A manuscript for review has its lines numbered.
_LINE_NUMBER = re.compile(rf"(?<![^\n{LINE_END_HYPHEN}])\d{{1,4}}(?!\d)|(?<!\d)\d{{1,4}} ?(?=\r?\n)")


class _Entry(NamedTuple):
    name: str
    spans: dict[int, list[tuple[int, int]]]
    """By page, the characters that it is about."""
    tone: str
    short: Iterator[Wordings]
    whole: list[str]


class PdfPaper:
    def __init__(self, file: Path) -> None:
        self._file, self.warnings = file, list[str]()
        if file.stat().st_size > limits.PAPER_TO_EMBED:
            raise Refused(
                f"{file.name} {limits.exceeded(limits.PAPER_TO_EMBED)}. Render it with smaller pictures."
            )
        with self._reader() as reader:
            all_pages, authors = reader.printed(file)
        pages = without_added_pages(all_pages)
        # The added pages tell the level even if the notes were deleted, as printing to a file does.
        authors += (page.removeprefix(ADDED_PAGE).partition(".")[0] for page in all_pages[len(pages) :])
        text = "".join(f"{page}\n" for page in pages)
        if not text.strip():
            raise Refused(f"{file.name} has no text, only pictures. Use the PDF that your editor makes.")
        self._starts = [0, *accumulate(len(page) + 1 for page in pages)]
        numbers = [Span(*number.span()) for number in _LINE_NUMBER.finditer(text)]
        self.printed = Printed(text, numbers, [end.end() for end in _LINE_START.finditer(text)])
        self.level = next(filter(None, map(notes.level_of, authors)), None)

    @contextmanager
    def _reader(self) -> Iterator[PdfReader]:
        try:
            with closing(PdfReader()) as reader:
                yield reader
        except Unreadable as cause:
            raise Refused(f"{self._file.name} {cause}.") from None

    def with_evidence(self, placement: Placement, checked: Checked) -> bytes:
        entries, author = list(self._entries(placement, checked)), author_of_notes(checked.level)
        texts = [[f"{one.name}, for page {min(one.spans) + 1}", *one.whole] for one in entries]
        with self._reader() as reader:
            pages, wanted = NotePages(notes.heading_of_pages(checked.level), texts, reader.outlines), []
            for one, index in zip(entries, pages.page_of, strict=True):
                last = f"In full: {one.name}, on page {len(self._starts) + index} of this PDF."
                text = note_text(one.short, last, [*one.whole, notes.NOTICES[checked.level]])
                wanted += [Note(*place, text, author, _COLOURS[one.tone]) for place in one.spans.items()]
            copy = reader.copy_with_notes(self._file, wanted, pages.as_pdf())
        self.warnings += self._cautions(copy, pages)
        return copy.data

    def _entries(self, placement: Placement, checked: Checked) -> Iterator[_Entry]:
        tone = placement.unsettled[0].label.tone if placement.unsettled else "unknown"
        short, whole = notes.short_opening_note(placement, checked), notes.opening_note(placement, checked)
        yield _Entry("Overview", {0: []}, tone, short, whole)
        for number, spot in enumerate(placement.spots, 1):
            short, whole = notes.short_note_on(spot, checked.level), notes.note_on(spot)
            yield _Entry(f"Note {number}", self._spans_by_page(spot), spot.label.tone, short, whole)

    def _spans_by_page(self, spot: Spot) -> dict[int, list[tuple[int, int]]]:
        spans: dict[int, list[tuple[int, int]]] = {}
        for start, end in spot.pieces:
            for page in range(bisect_right(self._starts, start) - 1, bisect_right(self._starts, end - 1)):
                first = self._starts[page]
                spans.setdefault(page, []).append((max(start - first, 0), end - first))
        return spans

    def _cautions(self, copy: Copy, pages: NotePages) -> Iterator[str]:
        if copy.is_signed:
            yield notes.broken_signature(self._file.name)
        if copy.forbids_notes:
            yield f"{self._file.name} is set to allow no comments. Ask its owner before you pass the copy on."
        if pages.undrawn:
            yield (
                f"{count(len(pages.undrawn), 'character')} could not be drawn on the added pages, which "
                "say where. The notes have them in Firefox or Acrobat, and so does a copy in HTML or Word."
            )
