"""Highlights the claims in a PDF, each in the colour of its state and with its evidence as a note."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import accumulate
from pathlib import Path

from ledger_lint import limits
from ledger_lint.errors import Refused
from ledger_lint.ledger.levels import author_of_notes
from ledger_lint.output.embed import notes
from ledger_lint.output.embed.placing import Placement, Spot
from ledger_lint.output.embed.printed import Printed
from ledger_lint.output.summary.model import Checked
from ledger_lint.sources.model import LINE_END_HYPHEN, Unreadable
from ledger_lint.sources.pdf.client import Note, PdfReader
from ledger_lint.text.matching import Span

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


class PdfPaper:
    def __init__(self, file: Path) -> None:
        self._file = file
        if file.stat().st_size > limits.PAPER_TO_EMBED:
            raise Refused(
                f"{file.name} {limits.exceeded(limits.PAPER_TO_EMBED)}. Render it with smaller pictures."
            )
        with self._reader() as reader:
            pages, authors = reader.printed(file)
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
        level = checked.level
        opening = "\n".join(notes.opening_note(placement, checked))
        tone = placement.unsettled[0].label.tone if placement.unsettled else "unknown"
        wanted = [Note(0, [], opening, author_of_notes(level), _COLOURS[tone])]
        wanted += (note for spot in placement.spots for note in self._notes(spot, level))
        with self._reader() as reader:
            return reader.copy_with_notes(self._file, wanted)

    def _notes(self, spot: Spot, level: str) -> Iterator[Note]:
        """A note for each page that the spot's words are on."""
        spans: dict[int, list[tuple[int, int]]] = {}
        for start, end in spot.pieces:
            for page in range(bisect_right(self._starts, start) - 1, bisect_right(self._starts, end - 1)):
                spans.setdefault(page, []).append(
                    (max(start - self._starts[page], 0), end - self._starts[page])
                )
        text = "\n".join(notes.note_on(spot, level))
        colour = _COLOURS[spot.label.tone]
        return (Note(page, own, text, author_of_notes(level), colour) for page, own in spans.items())
