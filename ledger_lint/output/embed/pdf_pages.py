"""Sets the notes as pages for the end of a PDF, which look the same in every viewer and in print."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from unicodedata import category, normalize

from ledger_lint.output.embed.typesetting import WESTERN, WIDTHS, rows_of

Outlines = Mapping[str, tuple[float, str]]
"""The width and the drawing of characters that Helvetica lacks."""

_SIZE, _ROW_HEIGHT, _ROWS_A_PAGE, _ROW_WIDTH = 10, 13, 52, 48_000
_NEEDS_SHAPING = re.compile("[\u0590-\u109f\u1780-\u18af\ufb1d-\ufdff\ufe70-\ufefc]")
"""Hebrew, Arabic and the scripts of South and South-East Asia come out wrong if set letter by letter."""
_FOR_FORMULAS = re.compile("[\U0001d400-\U0001d7ff]")
_NOT_DRAWN = "[text that cannot be drawn here: open the note in Firefox or Acrobat]"
_RUN = re.compile(f"[{re.escape(''.join(sorted(WESTERN)))}]+|.")


class NotePages:
    def __init__(
        self, heading: str, notes: Sequence[Sequence[str]], outlines_of: Callable[[str], Outlines]
    ) -> None:
        """The first line of each note is its title."""
        notes = [list(map(_evened, note)) for note in notes]
        others = set("".join(line for note in notes for line in note)) - WESTERN
        self._outlines = outlines_of(_NEEDS_SHAPING.sub("", "".join(others))) if others else {}
        self.undrawn = "".join(sorted(others - self._outlines.keys()))
        self._heading, self._rows = heading, list[str]()
        self.page_of: list[int] = []
        """For each note, the index of the page on which it starts."""
        widths = {**WIDTHS, **{character: width for character, (width, _) in self._outlines.items()}}
        for title, *lines in notes:
            rows = [row for line in lines for row in rows_of(self._with_gaps_shown(line), _ROW_WIDTH, widths)]
            self._add([self._operators(title, "Bold"), *map(self._operators, rows), ""])

    def _add(self, rows: list[str]) -> None:
        if (left := -len(self._rows) % _ROWS_A_PAGE) < len(rows) <= _ROWS_A_PAGE or left == 1:
            self._rows += [""] * left
        self.page_of.append(len(self._rows) // _ROWS_A_PAGE)
        self._rows += rows

    def _with_gaps_shown(self, line: str) -> str:
        lacking = re.escape(self.undrawn)
        return re.sub(rf"[{lacking}](?: *[{lacking}])*", _NOT_DRAWN, line) if lacking else line

    def _operators(self, row: str, font: str = "Plain") -> str:
        return " ".join(
            f"/U{ord(run)} {_SIZE} Tf (l) Tj"
            if run in self._outlines
            else f"/{font} {_SIZE} Tf <{run.encode('cp1252').hex()}> Tj"
            for run in _RUN.findall(row)
        )

    def as_pdf(self) -> str:
        """A file with no table of its objects, which PDFium can do without. The pages are A4."""
        starts = range(0, len(self._rows) - 1, _ROWS_A_PAGE)
        first_glyph = 4 + 2 * len(starts)
        glyphs = dict(
            zip(self._outlines, range(first_glyph, first_glyph + 3 * len(self._outlines), 3), strict=True)
        )
        helvetica = "<</Type/Font/Subtype/Type1/Encoding/WinAnsiEncoding/BaseFont/Helvetica"
        fonts = "".join(f"/U{ord(character)} {number} 0 R" for character, number in glyphs.items())
        kids = " ".join(f"{number} 0 R" for number in range(4, first_glyph, 2))
        objects = [
            "<</Type/Catalog/Pages 2 0 R>>",
            f"<</Type/Pages/Count {len(starts)}/Kids[{kids}]/MediaBox[0 0 595 842]>>",
            f"<</Font<</Plain{helvetica}>>/Bold{helvetica}-Bold>>{fonts}>>>>",
        ]
        for start in starts:
            rows = [self._operators(self._heading, "Bold"), "", *self._rows[start : start + _ROWS_A_PAGE]]
            objects.append(f"<</Type/Page/Parent 2 0 R/Resources 3 0 R/Contents {len(objects) + 2} 0 R>>")
            objects.append(_stream(f"BT {_ROW_HEIGHT} TL 57 770 Td {' T* '.join(rows)} ET"))
        for character, number in glyphs.items():
            objects += _font_for(character, *self._outlines[character], number)
        body = "".join(f"{number} 0 obj\n{one}\nendobj\n" for number, one in enumerate(objects, 1))
        return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>"


def _evened(line: str) -> str:
    """With plain spaces, no invisible characters, and the letters of formulas in no special style."""
    if line.isascii():
        return line
    line = _FOR_FORMULAS.sub(lambda letter: normalize("NFKC", letter[0]), " ".join(line.split()))
    return normalize("NFC", "".join(one for one in line if one in WESTERN or category(one) != "Cf"))


def _font_for(character: str, width: float, drawing: str, number: int) -> Iterator[str]:
    """The objects, from this number on, of a font whose "l" draws the character and is copied as it.

    Poppler judges the size of such a font by its "m", so it has one that is never used.
    """
    yield (
        "<</Type/Font/Subtype/Type3/FontBBox[0 -250 1000 950]/FontMatrix[.001 0 0 .001 0 0]"
        f"/FirstChar 108/LastChar 109/Widths[{width:.0f} 600]/Encoding<</Differences[108/l/m]>>"
        f"/CharProcs<</l {number + 1} 0 R/m {number + 1} 0 R>>/ToUnicode {number + 2} 0 R>>"
    )
    yield _stream(f"{width:.0f} 0 d0 {drawing} f")
    yield _stream(
        "/CIDInit/ProcSet findresource begin 12 dict begin begincmap 1 begincodespacerange <00> <FF> "
        f"endcodespacerange\n1 beginbfchar\n<6C> <{ord(character):04X}>\nendbfchar\nendcmap end end"
    )


def _stream(content: str) -> str:
    return f"<</Length {len(content)}>>\nstream\n{content}\nendstream"
