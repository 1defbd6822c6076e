"""The words that a reader has highlighted or underlined in a PDF."""

from collections.abc import Iterator
from typing import Any

import pypdfium2.raw as pdfium

from ledger_lint.sources.pdf.worker.glyphs import Glyphs
from ledger_lint.sources.pdf.worker.turning import textpage_of

_MARKINGS = (pdfium.FPDF_ANNOT_HIGHLIGHT, pdfium.FPDF_ANNOT_UNDERLINE, pdfium.FPDF_ANNOT_SQUIGGLY)
Box = tuple[float, float, float, float]
"""Left, right, bottom and top."""


def highlights_on(page: Any) -> list[str]:
    markings = list(_markings(page))
    if not markings:
        return []
    glyphs = Glyphs(textpage_of(page))
    boxes = map(glyphs.box, range(len(glyphs.text)))
    centres = [((left + right) / 2, (bottom + top) / 2) for left, right, bottom, top in boxes]
    return [
        "".join(
            character for character, centre in zip(glyphs.text, centres, strict=True) if _holds(one, *centre)
        )
        for one in markings
    ]


def _holds(boxes: list[Box], x: float, y: float) -> bool:
    return any(left <= x <= right and bottom <= y <= top for left, right, bottom, top in boxes)


def _markings(page: Any) -> Iterator[list[Box]]:
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium.FPDFPage_GetAnnot(page, index)
        if pdfium.FPDFAnnot_GetSubtype(annotation) in _MARKINGS:
            yield list(_lines(annotation))
        pdfium.FPDFPage_CloseAnnot(annotation)


def _lines(annotation: Any) -> Iterator[Box]:
    corners = pdfium.FS_QUADPOINTSF()
    for index in range(pdfium.FPDFAnnot_CountAttachmentPoints(annotation)):
        if pdfium.FPDFAnnot_GetAttachmentPoints(annotation, index, corners):
            xs = corners.x1, corners.x2, corners.x3, corners.x4
            ys = corners.y1, corners.y2, corners.y3, corners.y4
            yield min(xs), max(xs), min(ys), max(ys)
