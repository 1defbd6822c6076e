"""The characters of a PDF page as PDFium gives them, and how each is drawn."""

import ctypes
import math
import re
from collections.abc import Callable, Iterator
from itertools import repeat
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from ledger_lint.sources.model import LINE_END_HYPHEN


class Ink(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float


class Drawing(NamedTuple):
    """Where and how a glyph is put on the page."""

    ink: Ink
    origin: tuple[float, float]
    direction: tuple[int, int] = (1, 0)
    is_light: bool = False


def _by_address(function: Any, *arguments: Any, result: Any = ctypes.c_size_t) -> Callable[..., int]:
    """The same function with plain numbers for pointers, which cost less and can be compared."""
    address = ctypes.cast(function, ctypes.c_void_p).value
    return ctypes.CFUNCTYPE(result, ctypes.c_size_t, *arguments)(address or 0)


_drawn_with = _by_address(pdfium.FPDFText_GetTextObject, ctypes.c_int)
_drawn_on_page = _by_address(pdfium.FPDFPage_GetObject, ctypes.c_int)
_font_of = _by_address(pdfium.FPDFTextObj_GetFont)
_kind_of = _by_address(pdfium.FPDFPageObj_GetType, result=ctypes.c_int)
_unicode = _by_address(pdfium.FPDFText_GetUnicode, ctypes.c_int, result=ctypes.c_uint)


def _address(pointer: Any) -> int:
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


class Characters:
    """By PDFium's index, which is also that in `text`."""

    def __init__(self, textpage: Any) -> None:
        self.page, self._textpage, self._raw = textpage.page, textpage, textpage.raw
        self._address = _address(self._raw)
        self._rect, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._numbers = [ctypes.c_double() for _ in range(4)]
        self._name = ctypes.create_string_buffer(128)
        self.text: str = textpage.get_text_range()
        if len(self.text) != (count := textpage.count_chars()):
            self.text = "".join(map(self._character, range(count)))
        else:
            self.text = re.sub(LINE_END_HYPHEN, lambda match: self._character(match.start()), self.text)

    def _character(self, index: int) -> str:
        """One character, even a control code, which the bulk text leaves out or gives as a hyphen."""
        code = _unicode(self._address, index)
        if code == 2 and pdfium.FPDFText_IsHyphen(self._raw, index) == 1:
            return LINE_END_HYPHEN
        return chr(code) if 0 < code <= 0x10FFFF else "\ufffd"

    def font(self, index: int) -> int:
        """A number that tells the page's fonts apart. It is 0 for a space that PDFium has added."""
        return _font_of(_drawn_with(self._address, index))

    def text_object(self, index: int) -> int:
        """The address of the object that draws it."""
        return _drawn_with(self._address, index)

    def font_of_each(self) -> Iterator[int]:
        drawn = list(map(_drawn_with, repeat(self._address), range(len(self.text))))
        return map({one: _font_of(one) for one in set(drawn)}.__getitem__, drawn)

    def fonts(self) -> set[int]:
        """The fonts of the text on the page itself, and 0 if it has a form, whose fonts are unknown."""
        page, count = _address(self.page.raw), pdfium.FPDFPage_CountObjects(self.page)
        drawn = [_drawn_on_page(page, at) for at in range(count)]
        fonts = set(map(_font_of, drawn))
        return fonts if 0 in fonts and pdfium.FPDF_PAGEOBJ_FORM in map(_kind_of, drawn) else fonts - {0}

    def font_name(self, index: int) -> bytes:
        self._name.value = b""
        pdfium.FPDFText_GetFontInfo(self._raw, index, self._name, len(self._name), None)
        return self._name.value

    def is_embedded(self, index: int) -> bool:
        return bool(pdfium.FPDFFont_GetIsEmbedded(ctypes.cast(self.font(index), pdfium.FPDF_FONT)))

    def box(self, index: int) -> tuple[float, float, float, float]:
        """The left, right, bottom and top of the room that a character takes on its line."""
        rect = self._rect
        pdfium.FPDFText_GetLooseCharBox(self._raw, index, rect)
        return rect.left, rect.right, rect.bottom, rect.top

    def origin(self, index: int) -> tuple[float, float]:
        x, y = self._numbers[:2]
        pdfium.FPDFText_GetCharOrigin(self._raw, index, x, y)
        return x.value, y.value

    def direction(self, index: int) -> tuple[int, int]:
        """The way in which the line runs: `(1, 0)` across the page, `(0, 1)` up it."""
        matrix = self._matrix
        pdfium.FPDFText_GetMatrix(self._raw, index, matrix)
        if abs(matrix.b) > abs(matrix.a):
            return 0, 1 if matrix.b > 0 else -1
        return 1 if matrix.a >= 0 else -1, 0

    def size(self, index: int) -> float:
        """A character's size, which is negative for text that does not run across the page."""
        matrix = self._matrix
        pdfium.FPDFText_GetMatrix(self._raw, index, matrix)
        size = abs(float(pdfium.FPDFText_GetFontSize(self._raw, index)))
        if abs(matrix.b) > abs(matrix.a):
            return -size * math.hypot(matrix.c, matrix.d)
        return size * abs(float(matrix.d))

    def ink(self, index: int) -> Ink:
        left, right, bottom, top = self._numbers
        pdfium.FPDFText_GetCharBox(self._raw, index, left, right, bottom, top)
        return Ink(left.value, right.value, bottom.value, top.value)

    def drawing(self, index: int) -> Drawing:
        colour = [ctypes.c_uint() for _ in range(4)]
        pdfium.FPDFText_GetFillColor(self._raw, index, *colour)
        is_light = min(part.value for part in colour[:3]) > 200
        return Drawing(self.ink(index), self.origin(index), self.direction(index), is_light)

    def shares_glyph(self, index: int) -> bool:
        """Whether it is one of several letters that the file gives for one glyph."""
        beside = (at for at in (index + 1, index - 1) if 0 <= at < len(self.text) and self.text[at].isalpha())
        return self.text[index].isalpha() and self.origin(index) in map(self.origin, beside)

    def is_unmapped(self, index: int) -> bool:
        """Whether the character is only the glyph's code, as `6` is for the stroke of TeX's `≠`."""
        return bool(pdfium.FPDFText_HasUnicodeMapError(self._raw, index) == 1)

    def is_invisible(self, index: int) -> bool:
        drawn = pdfium.FPDFText_GetTextObject(self._raw, index)
        return bool(drawn and pdfium.FPDFTextObj_GetTextRenderMode(drawn) == 3)
