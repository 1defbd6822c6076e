"""Which of a page's glyphs can be trusted, and what the others draw.

A glyph is trusted if its font spells words on the page, unless it is plainly drawn as something else.
In any other font, it must look like the character that it is stored as. A glyph that fails is read from
its drawing if that is clear (`REDRAWN`), and otherwise stays unknown (`MISDRAWN`).
"""

import re

from ledger_lint.sources.model import LINE_END_HYPHEN, MISDRAWN, NO_CHARACTER, REDRAWN
from ledger_lint.sources.pdf.worker.characters import Characters
from ledger_lint.sources.pdf.worker.fonts import PageFonts
from ledger_lint.sources.pdf.worker.likeness import Likeness, likeness_of
from ledger_lint.sources.pdf.worker.shapes import shape_of

_NO_CHARACTER = re.compile(f"[{NO_CHARACTER}]")
_CHOSEN = re.compile(
    "[\u0100-\u03d6\u03f0-\u03f5\u1e00-\u22ff\u25a0-\u26ff\ud800-\udfff\ufb00-\ufb06\U0001d400-\U0001d7ff"
    f"\t\xa0\xad{LINE_END_HYPHEN}]"
)
"""Letters with accents, Greek, punctuation and signs that no glyph's code turns into by accident."""
_BESIDE_A_FIGURE = re.compile(r"[0-9](?:\s{0,2}(?P<unit>[^\s0-9.,)\]]))?|(?P<sign>[^\s0-9.,(\[])(?= ?[0-9])")
"""Where a wrong glyph would change a figure's meaning."""
_IN_A_WORD = re.compile(rf"[^\sa-eg-su-z{LINE_END_HYPHEN}](?=[a-z{LINE_END_HYPHEN}])|(?<=[a-z])[^\sa-z.,]|f")
"""Where a ligature may stand. Some are stored as their first letter."""
_STANDARD_FONT = re.compile(rb"\A\Z|Times|Helvetica|Arial|Courier|\ASymbol")
"""PDFium draws these itself. A nameless font is a set of drawings."""


def misread(characters: Characters, with_ligatures: bool) -> dict[int, str]:
    """By index, what stands in place of each character that is not right as it is, with its mark."""
    text, fonts, glyphs = characters.text, PageFonts(characters), _PageGlyphs(characters)
    t1 = fonts.t1_characters()
    unproven = {*fonts.wordless(), *(match.start() for match in _NO_CHARACTER.finditer(text))}
    suspects = {match.end() - 1 for match in _BESIDE_A_FIGURE.finditer(text) if match.lastgroup}
    if with_ligatures:
        suspects.update(match.start() for match in _IN_A_WORD.finditer(text))
    readings = {}
    for index in sorted((unproven | suspects) - t1.keys()):
        if index in unproven or fonts.is_stray(index):
            readings[index] = glyphs.reading_unless_proven(index)
        else:
            readings[index] = glyphs.reading_if_disproven(index)
    # Text that was recognised in a scan is not drawn at all.
    return t1 | {at: one for at, one in readings.items() if one and not characters.is_invisible(at)}


class _PageGlyphs:
    """A reading is empty for a glyph that is trusted. No reading depends on the pages read before."""

    def __init__(self, characters: Characters) -> None:
        self._characters, self._text = characters, characters.text
        self._seen: dict[object, Likeness | None] = {}

    def reading_unless_proven(self, index: int) -> str:
        claim = self._text[index]
        if _CHOSEN.match(claim) or self._characters.shares_glyph(index):
            return ""
        is_character = not _NO_CHARACTER.match(claim)
        if (likeness := self._likeness(index)) is None:
            return "" if is_character and claim.isspace() else MISDRAWN + claim
        return "" if is_character and likeness.is_as_claimed else self._as_drawn(index, likeness)

    def reading_if_disproven(self, index: int) -> str:
        is_latin = self._text[index] < "\u0250"
        if not is_latin or self._characters.shares_glyph(index) or not (likeness := self._likeness(index)):
            return ""
        is_wrong = (self._is_in_word(index) and likeness.is_ligature) or likeness.is_another_symbol
        return self._as_drawn(index, likeness) if is_wrong else ""

    def _as_drawn(self, index: int, likeness: Likeness) -> str:
        before, after = self._text[index - 1 : index], self._text[index + 1 : index + 2]
        drawn, ink = likeness.symbol, self._characters.ink(index)
        if not drawn and self._is_in_word(index) and likeness.is_ligature:
            drawn = likeness.ligature(after if after != LINE_END_HYPHEN else "")
        # A shape knows nothing of its size or its place, which alone tell these apart.
        if drawn == "−" and before.isalnum() and after.isalnum():
            drawn = "–"
        elif drawn == "/" and ink.top - ink.bottom < 0.6 * self._characters.size(index):
            drawn = "′"
        return "".join(REDRAWN + character for character in drawn) or MISDRAWN + self._text[index]

    def _is_in_word(self, index: int) -> bool:
        return self._text[index - 1 : index].isalpha() or self._text[index + 1 : index + 2].islower()

    def _likeness(self, index: int) -> Likeness | None:
        """A glyph's likeness, or None if it is blank or hidden, or the file lacks its font."""
        characters, claim = self._characters, self._text[index]
        ink, size = characters.ink(index), characters.size(index) or 1
        # A font may store several glyphs as one character, and their sizes tell them apart.
        extent = round((ink.right - ink.left) / size, 2), round((ink.top - ink.bottom) / size, 2)
        if (glyph := (characters.font(index), claim, extent)) not in self._seen:
            is_shown = characters.is_embedded(index) or _STANDARD_FONT.search(characters.font_name(index))
            shape = shape_of(characters.page, characters.drawing(index)) if is_shown else None
            self._seen[glyph] = likeness_of(claim, shape) if shape else None
        return self._seen[glyph]
