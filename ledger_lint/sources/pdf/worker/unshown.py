"""Text that a page holds but does not show, as when it was cropped, or a table was cut from a larger page."""

import ctypes
import re
from collections.abc import Iterable, Iterator
from typing import Any

import pypdfium2.raw as pdfium

from ledger_lint.sources.pdf.worker.characters import Characters

_SLACK = 3
"""In points. A letter whose baseline is just outside still shows."""


def unshown(characters: Characters) -> dict[int, str]:
    """By index, a space for each character of the words that lie outside the page or are clipped away."""
    left, bottom, right, top = characters.page.get_bbox()
    clipped, blanks = _clipped_away(characters.page), dict[int, str]()
    for word in re.finditer(r"\S+", characters.text):
        x, y = characters.origin((word.start() + word.end()) // 2)
        is_outside = not (left - _SLACK < x < right + _SLACK and bottom - _SLACK < y < top + _SLACK)
        if is_outside or (clipped and characters.text_object(word.start()) in clipped):
            blanks |= dict.fromkeys(range(*word.span()), " ")
    return blanks


def _clipped_away(page: Any) -> set[int]:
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
