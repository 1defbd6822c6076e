"""The characters of a PDF page, and how each is drawn. Runs in the worker process only."""

import ctypes
import math
import re
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from ledger_lint.sources.model import LINE_END_HYPHEN

# TeX's bitmap fonts name no glyphs, so PDFium gives their codes in the T1 encoding.
_T1 = dict(zip("\x10\x11\x12\x15\x16\x1b\x1c\x1d\x1e\x1f", "“”„–—ﬀﬁﬂﬃﬄ", strict=True))
_T1_CODE = re.compile(f"[{''.join(_T1)}]")
_T1_LIGATURE = re.compile("[\x1b-\x1f][a-z]")
_OT1_LIGATURE = re.compile("[\x0b\x0c][a-z]{2}")


class Ink(NamedTuple):
    width: float
    height: float
    bottom: float


def text_of(textpage: Any) -> str:
    text: str = textpage.get_text_range()
    return Glyphs(textpage).text if _T1_CODE.search(text) and _T1_LIGATURE.search(text) else text


class Glyphs:
    """The characters of a page, by their index in `text`."""

    def __init__(self, textpage: Any) -> None:
        self._textpage, self._raw = textpage, textpage.raw
        self._rect, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._numbers = [ctypes.c_double() for _ in range(4)]
        self._name = ctypes.create_string_buffer(128)
        self.text: str = textpage.get_text_range()
        if len(self.text) != (count := textpage.count_chars()):
            self.text = "".join(map(self._character, range(count)))
        if fonts := self._t1_fonts():
            self.text = _T1_CODE.sub(
                lambda code: _T1[code[0]] if self._font_id(code.start()) in fonts else code[0], self.text
            )

    def _character(self, index: int) -> str:
        """For pages whose bulk text leaves out control codes, which symbol fonts often use."""
        code = pdfium.FPDFText_GetUnicode(self._raw, index)
        if code == 2 and pdfium.FPDFText_IsHyphen(self._raw, index) == 1:
            return LINE_END_HYPHEN
        return chr(code) if 0 < code <= 0x10FFFF else "\ufffd"

    def _t1_fonts(self) -> set[int | None]:
        """The nameless fonts that set words. In TeX's fonts for formulas, the same codes are Greek."""
        ligatures = [match.start() for match in _T1_LIGATURE.finditer(self.text)]
        if not ligatures or _OT1_LIGATURE.search(self.text):
            return set()
        words = (match.start() for match in re.finditer("[a-z]{4,}", self.text))
        fonts = {self._font_id(index) for index in words if not self.font(index)}
        return fonts if any(self._font_id(index) in fonts for index in ligatures) else set()

    def _font_id(self, index: int) -> int | None:
        font = pdfium.FPDFTextObj_GetFont(pdfium.FPDFText_GetTextObject(self._raw, index))
        return ctypes.cast(font, ctypes.c_void_p).value

    def box(self, index: int) -> tuple[float, float, float, float]:
        """The left, right, bottom and top of the room that a character takes on its line."""
        rect = self._rect
        pdfium.FPDFText_GetLooseCharBox(self._raw, index, rect)
        return rect.left, rect.right, rect.bottom, rect.top

    def baseline(self, index: int) -> float:
        x, y = self._numbers[:2]
        pdfium.FPDFText_GetCharOrigin(self._raw, index, x, y)
        return y.value

    def size(self, index: int) -> float:
        """Negative for text that does not run across the page."""
        matrix = self._matrix
        pdfium.FPDFText_GetMatrix(self._raw, index, matrix)
        size = abs(float(pdfium.FPDFText_GetFontSize(self._raw, index)))
        if abs(matrix.b) > abs(matrix.a):
            return -size * math.hypot(matrix.c, matrix.d)
        return size * abs(float(matrix.d))

    def ink(self, index: int) -> Ink:
        left, right, bottom, top = self._numbers
        pdfium.FPDFText_GetCharBox(self._raw, index, left, right, bottom, top)
        return Ink(right.value - left.value, top.value - bottom.value, bottom.value)

    def font(self, index: int) -> bytes:
        self._name.value = b""
        pdfium.FPDFText_GetFontInfo(self._raw, index, self._name, len(self._name), None)
        return self._name.value

    def is_unmapped(self, index: int) -> bool:
        """Whether the character is only the glyph's code, as `6` is for the stroke of TeX's `≠`."""
        return bool(pdfium.FPDFText_HasUnicodeMapError(self._raw, index) == 1)

    def is_invisible(self, index: int) -> bool:
        drawn = pdfium.FPDFText_GetTextObject(self._raw, index)
        return bool(drawn and pdfium.FPDFTextObj_GetTextRenderMode(drawn) == 3)
