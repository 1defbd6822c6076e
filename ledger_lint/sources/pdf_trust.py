"""Which of a page's glyphs can be trusted, and what the others draw. Runs in the worker process only.

A glyph is trusted if its font spells words on the page, unless it is plainly drawn as something else.
In any other font, it must look like the character that it is stored as. A glyph that fails is read from
its drawing if that is clear (`REDRAWN`), and otherwise stays unknown (`MISDRAWN`).
"""

import re
from typing import Any
from weakref import WeakKeyDictionary

from ledger_lint.sources.model import LINE_END_HYPHEN, MISDRAWN, NO_CHARACTER, REDRAWN
from ledger_lint.sources.pdf_characters import Characters
from ledger_lint.sources.pdf_fonts import PageFonts
from ledger_lint.sources.pdf_likeness import Likeness
from ledger_lint.sources.pdf_shapes import shape_of

_NO_CHARACTER = re.compile(f"[{NO_CHARACTER}]")
_CHOSEN = re.compile(
    "[\u0100-\u03d6\u03f0-\u03f5\u1e00-\u22ff\u25a0-\u26ff\ud800-\udfff\ufb00-\ufb06\U0001d400-\U0001d7ff"
    f"\t\xa0\xad{LINE_END_HYPHEN}]"
)
"""Letters with accents, Greek, punctuation and signs that no glyph's code turns into by accident."""
_BESIDE_A_FIGURE = re.compile(r"[0-9](?: ?(?P<unit>[^\s0-9.,)\]]))?|(?P<sign>[^\s0-9.,(\[])(?= ?[0-9])")
"""Where a wrong glyph would change a figure's meaning."""
_IN_A_WORD = re.compile(rf"[^\sa-eg-su-z{LINE_END_HYPHEN}](?=[a-z{LINE_END_HYPHEN}])|(?<=[a-z])[^\sa-z.,]|f")
"""Where a ligature may stand. Some are stored as their first letter."""
_STANDARD_FONT = re.compile(rb"\A\Z|Times|Helvetica|Arial|Courier|\ASymbol")
"""PDFium draws these itself. A nameless font is a set of drawings."""
_seen: "WeakKeyDictionary[Any, dict[object, Likeness | None]]" = WeakKeyDictionary()
"""For each open document, the glyphs that were looked at."""


def misread(characters: Characters, with_ligatures: bool) -> dict[int, str]:
    """By index, what stands in place of each character that is not right as it is, with its mark."""
    text, fonts = characters.text, PageFonts(characters)
    t1 = fonts.t1_characters()
    unproven = {*fonts.wordless(), *(match.start() for match in _NO_CHARACTER.finditer(text))}
    suspects = {match.end() - 1 for match in _BESIDE_A_FIGURE.finditer(text) if match.lastgroup}
    if with_ligatures:
        suspects.update(match.start() for match in _IN_A_WORD.finditer(text))
    readings = {}
    for index in sorted((unproven | suspects) - t1.keys()):
        if index in unproven or fonts.is_stray(index):
            readings[index] = _unless_proven(characters, index)
        else:
            readings[index] = _if_disproven(characters, index)
    # Text that was recognised in a scan is not drawn at all.
    return t1 | {at: one for at, one in readings.items() if one and not characters.is_invisible(at)}


def _unless_proven(characters: Characters, index: int) -> str:
    claim = characters.text[index]
    if _CHOSEN.match(claim) or characters.shares_glyph(index):
        return ""
    if (likeness := _likeness(characters, index)) is None:
        return "" if claim.isspace() and not _NO_CHARACTER.match(claim) else MISDRAWN + claim
    if likeness.is_as_claimed and not _NO_CHARACTER.match(claim):
        return ""
    return _as_drawn(characters, index, likeness)


def _if_disproven(characters: Characters, index: int) -> str:
    text = characters.text
    is_latin = text[index] < "\u0250"
    if not is_latin or characters.shares_glyph(index) or not (likeness := _likeness(characters, index)):
        return ""
    is_wrong = (_is_in_word(text, index) and likeness.is_ligature) or likeness.is_another_symbol
    return _as_drawn(characters, index, likeness) if is_wrong else ""


def _as_drawn(characters: Characters, index: int, likeness: Likeness) -> str:
    text, ink = characters.text, characters.ink(index)
    before, after = text[index - 1 : index], text[index + 1 : index + 2]
    drawn = likeness.symbol
    if not drawn and _is_in_word(text, index) and likeness.is_ligature:
        drawn = likeness.ligature(after if after != LINE_END_HYPHEN else "")
    if drawn == "−" and before.isalnum() and after.isalnum():
        drawn = "–"
    elif drawn == "/" and ink.top - ink.bottom < 0.6 * characters.size(index):
        drawn = "′"
    return "".join(REDRAWN + character for character in drawn) or MISDRAWN + text[index]


def _is_in_word(text: str, index: int) -> bool:
    return text[index - 1 : index].isalpha() or text[index + 1 : index + 2].islower()


def _likeness(characters: Characters, index: int) -> Likeness | None:
    """None if the glyph cannot be seen: it is blank or hidden, or the file lacks its font."""
    name, ink, size = characters.font_name(index), characters.ink(index), characters.size(index) or 1
    extent = round((ink.right - ink.left) / size, 2), round((ink.top - ink.bottom) / size, 2)
    key = name or (characters.font(index), id(characters.page)), characters.text[index], extent
    seen = _seen.setdefault(characters.page.pdf, {})
    if key not in seen:
        is_shown = characters.is_embedded(index) or _STANDARD_FONT.search(name)
        shape = is_shown and shape_of(characters.page, characters.drawing(index))
        seen[key] = Likeness(characters.text[index], shape) if shape else None
    return seen[key]
