"""Text that a page holds but does not show, as when a figure or a table was cut from a larger page."""

import ctypes
from collections.abc import Iterable, Iterator
from typing import Any

import pypdfium2.raw as pdfium


def clipped_away(page: Any) -> set[int]:
    """The addresses of the text objects that lie wholly outside the area to which they are clipped."""
    drawn = (pdfium.FPDFPage_GetObject(page, at) for at in range(pdfium.FPDFPage_CountObjects(page)))
    hidden = filter(_is_outside_its_clip, _texts_among(drawn))
    return {ctypes.cast(text, ctypes.c_void_p).value or 0 for text in hidden}


def _texts_among(drawn: Iterable[Any]) -> Iterator[Any]:
    for one in drawn:
        if (kind := pdfium.FPDFPageObj_GetType(one)) == pdfium.FPDF_PAGEOBJ_TEXT:
            yield one
        elif kind == pdfium.FPDF_PAGEOBJ_FORM:
            count = pdfium.FPDFFormObj_CountObjects(one)
            yield from _texts_among(pdfium.FPDFFormObj_GetObject(one, at) for at in range(count))


def _is_outside_its_clip(text: Any) -> bool:
    clip = pdfium.FPDFPageObj_GetClipPath(text)
    if pdfium.FPDFClipPath_CountPaths(clip) < 1:
        return False
    left, bottom, right, top = bounds = [ctypes.c_float() for _ in range(4)]
    pdfium.FPDFPageObj_GetBounds(text, *bounds)
    for path in range(pdfium.FPDFClipPath_CountPaths(clip)):
        if corners := list(_corners(clip, path)):
            xs, ys = zip(*corners, strict=True)
            if right.value < min(xs) or left.value > max(xs) or top.value < min(ys) or bottom.value > max(ys):
                return True
    return False


def _corners(clip: Any, path: int) -> Iterator[tuple[float, float]]:
    x, y = ctypes.c_float(), ctypes.c_float()
    for at in range(pdfium.FPDFClipPath_CountPathSegments(clip, path)):
        pdfium.FPDFPathSegment_GetPoint(pdfium.FPDFClipPath_GetPathSegment(clip, path, at), x, y)
        yield x.value, y.value
