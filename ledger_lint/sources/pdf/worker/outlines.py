"""The shapes of characters that Helvetica lacks, from the fonts on this computer."""

import ctypes
import os
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

_FILES = (
    *("arial.ttf", "liberationsans-regular.ttf", "dejavusans.ttf", "seguisym.ttf", "arial unicode.ttf"),
    *("msyh.ttc", "malgun.ttf", "yugothr.ttc", "notosanscjk-regular.ttc", "wqy-microhei.ttc"),
)
"""Those that Windows, macOS or Linux bring: first for alphabets and signs, then for East Asia."""
_IN_NO_FONT = "\ufdd0"
_OPERATORS = {pdfium.FPDF_SEGMENT_MOVETO: "m", pdfium.FPDF_SEGMENT_LINETO: "l"}


def outlines_of(characters: str) -> dict[str, tuple[float, str]]:
    """The width and the drawing of each that some font has, in thousandths of the font's size."""
    found: dict[str, tuple[float, str]] = {}
    # On Windows, PDFium would take a character beyond U+FFFF for another.
    wanted = {character for character in characters if character <= "\uffff"}
    with closing(pypdfium2.PdfDocument.new()) as document:
        fonts = filter(None, _fonts(document))
        while (lacking := wanted - found.keys()) and (font := next(fonts, None)):
            placeholder = _drawing(font, _IN_NO_FONT)
            for character in lacking:
                if (drawing := _drawing(font, character)) not in ("", placeholder):
                    pdfium.FPDFFont_GetGlyphWidth(font, ord(character), 1000, width := ctypes.c_float())
                    found[character] = width.value, drawing
            pdfium.FPDFFont_Close(font)
    return found


def _fonts(document: Any) -> Iterator[Any]:
    folders = (
        Path(os.environ.get("WINDIR", "/"), "Fonts"),
        Path("/System/Library/Fonts"),
        Path("/usr/share/fonts"),
        Path.home() / ".local/share/fonts",
    )
    installed = {file.name.lower(): file for folder in folders for file in folder.rglob("*.[tT][tT]?")}
    for file in filter(None, map(installed.get, _FILES)):
        with suppress(OSError):
            data = (ctypes.c_uint8 * file.stat().st_size).from_buffer_copy(file.read_bytes())
            yield pdfium.FPDFText_LoadFont(document, data, len(data), pdfium.FPDF_FONT_TRUETYPE, True)
    yield pdfium.FPDFText_LoadStandardFont(document, b"Symbol")


def _drawing(font: Any, character: str) -> str:
    """The operators of a PDF path."""
    path = pdfium.FPDFFont_GetGlyphPath(font, ord(character), 1000)
    x, y, steps, curve_points = ctypes.c_float(), ctypes.c_float(), [], 0
    for at in range(pdfium.FPDFGlyphPath_CountGlyphSegments(path)):
        segment = pdfium.FPDFGlyphPath_GetGlyphPathSegment(path, at)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        if not (operator := _OPERATORS.get(pdfium.FPDFPathSegment_GetType(segment), "")):
            curve_points += 1
            operator = "" if curve_points % 3 else "c"
        steps.append(f"{x.value * 1000:.0f} {y.value * 1000:.0f} {operator}")
    return " ".join(steps)
