"""Puts highlights with notes on a PDF's pages."""

import ctypes
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from ledger_lint.sources.pdf.worker.glyphs import Glyphs
from ledger_lint.sources.pdf.worker.highlights import Box
from ledger_lint.sources.pdf.worker.turning import textpage_of

_LINE = re.compile("[^\r\n\ufffe]+\ufffe?")
_CORNER_NOTE = 22
"""Its side, and its distance from the page's edges, in points."""
_MAY_ANNOTATE = 1 << 5


class _Line(NamedTuple):
    box: Box
    direction: tuple[int, int]

    def corners(self) -> tuple[float, ...]:
        """The top's start and end, then the bottom's, for someone who reads the line upright."""
        left, right, bottom, top = self.box
        return {
            (1, 0): (left, top, right, top, left, bottom, right, bottom),
            (0, 1): (left, bottom, left, top, right, bottom, right, top),
            (-1, 0): (right, bottom, left, bottom, right, top, left, top),
            (0, -1): (right, top, right, bottom, left, top, left, bottom),
        }[self.direction]


def printed_on(page: Any) -> tuple[str, list[str]]:
    """The page's characters as `add_notes` counts them, and the authors of its notes."""
    annotations = (pdfium.FPDFPage_GetAnnot(page, at) for at in range(pdfium.FPDFPage_GetAnnotCount(page)))
    return Glyphs(textpage_of(page)).text, list(map(_author_of, annotations))


def _author_of(annotation: Any) -> str:
    buffer = (ctypes.c_ushort * 64)()
    pdfium.FPDFAnnot_GetStringValue(annotation, b"T", buffer, ctypes.sizeof(buffer))
    pdfium.FPDFPage_CloseAnnot(annotation)
    return bytes(buffer).decode("utf-16-le", "replace").rstrip("\0")


def protection_of(document: Any) -> tuple[bool, bool]:
    """Whether it is signed, and whether its permissions forbid notes. An empty field is no signature."""
    count = pdfium.FPDF_GetSignatureCount(document)
    fields = (pdfium.FPDF_GetSignatureObject(document, at) for at in range(count))
    is_signed = any(pdfium.FPDFSignatureObj_GetContents(field, None, 0) for field in fields)
    return is_signed, not pdfium.FPDF_GetDocUserPermissions(document) & _MAY_ANNOTATE


def add_notes(page: Any, notes: list[list[Any]]) -> None:
    glyphs = Glyphs(textpage_of(page))
    for spans, text, author, colour in notes:
        _add_note(page, list(_lines(glyphs, spans)), text, author, colour)
    # Drawing a page makes PDFium store how its notes look, which some viewers and PDF 2.0 require.
    dot = pdfium.FPDFBitmap_Create(1, 1, 0)
    pdfium.FPDF_RenderPageBitmap(dot, page, 0, 0, 0, 0, 0, pdfium.FPDF_ANNOT)
    pdfium.FPDFBitmap_Destroy(dot)


def _add_note(page: Any, lines: list[_Line], text: str, author: str, colour: list[int]) -> None:
    """A highlight over these lines or, with none, a note in the page's corner."""
    kind = pdfium.FPDF_ANNOT_HIGHLIGHT if lines else pdfium.FPDF_ANNOT_TEXT
    annotation = pdfium.FPDFPage_CreateAnnot(page, kind)
    for line in lines:
        pdfium.FPDFAnnot_AppendAttachmentPoints(annotation, pdfium.FS_QUADPOINTSF(*line.corners()))
    left, right, bottom, top = around([line.box for line in lines]) if lines else _corner(page)
    pdfium.FPDFAnnot_SetRect(annotation, pdfium.FS_RECTF(left, top, right, bottom))
    pdfium.FPDFAnnot_SetColor(annotation, pdfium.FPDFANNOT_COLORTYPE_Color, *colour, 255)
    pdfium.FPDFAnnot_SetFlags(annotation, pdfium.FPDF_ANNOT_FLAG_PRINT if lines else 0)
    for key, value in ((b"Contents", text), (b"T", author)):
        wide = ctypes.create_string_buffer(f"{value}\0".encode("utf-16-le"))
        pdfium.FPDFAnnot_SetStringValue(annotation, key, ctypes.cast(wide, pdfium.FPDF_WIDESTRING))
    pdfium.FPDFPage_CloseAnnot(annotation)


def _lines(glyphs: Glyphs, spans: list[list[int]]) -> Iterator[_Line]:
    for line in (line for start, end in spans for line in _LINE.finditer(glyphs.text, start, end)):
        printed = [index for index in range(*line.span()) if not glyphs.text[index].isspace()]
        row: list[Box] = []
        for box in map(glyphs.box, printed):
            if row and not _are_neighbours(row[-1], box):
                yield _Line(around(row), glyphs.direction(printed[0]))
                row = []
            row.append(box)
        if row:
            yield _Line(around(row), glyphs.direction(printed[0]))


def _are_neighbours(one: Box, other: Box) -> bool:
    """Whether two boxes are close. PDFium may give one column's end and the next's start as one line."""
    size = max(one[1] - one[0], one[3] - one[2], other[3] - other[2])
    gaps = other[0] - one[1], one[0] - other[1], other[2] - one[3], one[2] - other[3]
    return max(gaps) < 2 * size


def around(boxes: list[Box]) -> Box:
    lefts, rights, bottoms, tops = zip(*boxes, strict=True)
    return min(lefts), max(rights), min(bottoms), max(tops)


def _corner(page: Any) -> Box:
    left, _, _, top = page.get_bbox()
    return left + _CORNER_NOTE, left + 2 * _CORNER_NOTE, top - 2 * _CORNER_NOTE, top - _CORNER_NOTE
