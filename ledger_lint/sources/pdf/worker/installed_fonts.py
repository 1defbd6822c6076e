"""Hides the machine's own fonts from PDFium for a while.

PDFium prefers an installed Times New Roman or Arial to the fonts that it carries. Pages may use them, since
some characters are lost without, but a specimen must be the same on every machine.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import pypdfium2.raw as pdfium

# PDFium's usual way to look fonts up, handed back to it as a table of functions that we can change.
_LOOKUP = pdfium.FPDF_GetDefaultSystemFontInfo().contents
pdfium.FPDF_SetSystemFontInfo(_LOOKUP)
_USUAL, _NOTHING = pdfium.FPDF_SYSFONTINFO.from_buffer_copy(_LOOKUP), pdfium.FPDF_SYSFONTINFO()


@contextmanager
def installed_fonts_hidden() -> Iterator[None]:
    _LOOKUP.MapFont, _LOOKUP.GetFont = _NOTHING.MapFont, _NOTHING.GetFont
    try:
        yield
    finally:
        _LOOKUP.MapFont, _LOOKUP.GetFont = _USUAL.MapFont, _USUAL.GetFont
