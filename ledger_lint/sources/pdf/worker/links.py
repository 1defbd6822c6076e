"""A PDF page's links to other places in the same file, as from a citation to its entry."""

import ctypes
from collections.abc import Iterator
from typing import Any

import pypdfium2.raw as pdfium

from ledger_lint.sources.model import Link

_MOST_LINKS = 1000


def links_on(page: Any, textpage: Any) -> Iterator[Link]:
    document, position, link = page.pdf.raw, ctypes.c_int(), pdfium.FPDF_LINK()
    rect = pdfium.FS_RECTF()
    while position.value < _MOST_LINKS and pdfium.FPDFLink_Enumerate(page.raw, position, link):
        target = pdfium.FPDFLink_GetDest(document, link)
        if target and pdfium.FPDFLink_GetAnnotRect(link, rect) and (place := _place_of(target)):
            low, high = sorted((rect.bottom, rect.top))
            # Only its middle is read, since a link's box may overlap the lines above and below.
            middle = (low + high) / 2
            text = textpage.get_text_bounded(rect.left, middle - 1, rect.right, middle + 1)
            to_page = pdfium.FPDFDest_GetDestPageIndex(document, target)
            yield Link(text, round(rect.left, 1), round(middle, 1), to_page, *place)


def _place_of(target: Any) -> tuple[float, float] | None:
    """The left and top of the view that it opens. The left is 0 if it shows the page's whole width."""
    count, values = ctypes.c_ulong(), (ctypes.c_float * 4)()
    view = pdfium.FPDFDest_GetView(target, count, values)
    if view == pdfium.PDFDEST_VIEW_XYZ:
        return round(values[0], 1), round(values[1], 1)
    if view == pdfium.PDFDEST_VIEW_FITR:
        return round(values[0], 1), round(max(values[1], values[3]), 1)
    return (0, round(values[0], 1)) if view in (pdfium.PDFDEST_VIEW_FITH, pdfium.PDFDEST_VIEW_FITBH) else None
