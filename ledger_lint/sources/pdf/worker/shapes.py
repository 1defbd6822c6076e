"""What a glyph looks like, as a small picture that can be compared."""

import ctypes
import math
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

from ledger_lint.sources.pdf.worker.characters import Drawing

_SIDE = 32
_ROW = _SIDE + 8
"""The dots of a row, with a margin so that ink which is spread does not run into the next."""
_SPREADS = 5
_FAINTEST = 40
_BOLDER = 0.2
"""How much more of its box a letter may cover in one font than in another."""
_NEGATIVE = bytes(range(255, -1, -1))
_MIDDLE = int(("0" * 11 + "1" * 10).ljust(_ROW, "0") * _SIDE, 2)


class Shape(NamedTuple):
    spreads: tuple[int, ...]
    """The dots of ink as bits, then with ever more dots around them."""
    slimness: float
    """The logarithm of its height over its width."""
    rise: float
    """How far its ink starts above the baseline, against its own size."""
    density: float
    """The share of its box that the ink covers."""

    def distance(self, other: "Shape", anywhere: bool = False) -> float:
        """About how many dots the ink of one lies from the other's. `anywhere` ignores the baseline."""
        apart = _strays(self, other) + _strays(other, self) + 0.6 * abs(self.slimness - other.slimness)
        apart += 4 * max(0, abs(self.density - other.density) - _BOLDER)
        return apart if anywhere else apart + 2 * min(0.5, abs(self.rise - other.rise))


def _strays(one: Shape, other: Shape) -> float:
    ink = one.spreads[0]
    far = sum(step * (ink & ~spread).bit_count() for step, spread in enumerate(other.spreads))
    return far / ink.bit_count() / 2


def shape_of(page: Any, drawing: Drawing) -> Shape | None:
    """The shape of a glyph as the page draws it, or None where nothing is to be seen."""
    ink, origin, (dx, dy), is_light = drawing
    left, right = sorted((ink.left * dx + ink.bottom * dy, ink.right * dx + ink.top * dy))
    bottom, top = sorted((ink.bottom * dx - ink.left * dy, ink.top * dx - ink.right * dy))
    width, height = right - left, top - bottom
    if not (0.01 < width < 1000 and 0.01 < height < 1000):
        return None
    # A bar that was stretched to fill the picture would look like a dot.
    across, up = (_SIDE * min(1, 1.6 * one / other) for one, other in ((width, height), (height, width)))
    frame = round((_SIDE - across) / 2), round((_SIDE - up) / 2)
    x, y = across / width, up / height
    to_picture = (x * dx, y * dy, x * dy, -y * dx, frame[0] - x * left, frame[1] + y * top)
    if not (dots := _dots(_render(page, to_picture, frame, is_light))):
        return None
    rise = (bottom - origin[1] * dx + origin[0] * dy) / max(width, height)
    dots = _without_neighbours(dots)
    return Shape(_spread(dots), math.log(height / width), rise, min(1, dots.bit_count() / (across * up)))


def _render(page: Any, to_picture: tuple[float, ...], frame: tuple[int, int], is_light: bool) -> bytes:
    """A picture of a glyph as dark ink on white, even if it is light on dark."""
    blank = b"\0" if is_light else b"\xff"
    greys = ctypes.create_string_buffer(blank * (_ROW * _SIDE), _ROW * _SIDE)
    bitmap = pdfium.FPDFBitmap_CreateEx(_SIDE, _SIDE, pdfium.FPDFBitmap_Gray, greys, _ROW)
    matrix = PdfMatrix(*_from_screen(page)).multiply(PdfMatrix(*to_picture))
    clip = pdfium.FS_RECTF(*frame, _SIDE - frame[0], _SIDE - frame[1])
    pdfium.FPDF_RenderPageBitmapWithMatrix(bitmap, page, matrix.to_raw(), clip, 0)
    pdfium.FPDFBitmap_Destroy(bitmap)
    return greys.raw.translate(_NEGATIVE) if is_light else greys.raw


def _from_screen(page: Any) -> tuple[float, ...]:
    """The matrix that undoes the turning and shifting with which PDFium shows a page."""
    x, y = ctypes.c_double(), ctypes.c_double()
    corners = []
    for corner in ((0, 0), (1, 0), (0, 1)):
        pdfium.FPDF_DeviceToPage(page, 0, 0, 1, 1, 0, *corner, x, y)
        corners.append((x.value, y.value))
    (x0, y0), (x1, y1), (x2, y2) = corners
    width, height = page.get_size()
    return (x1 - x0) / width, (y1 - y0) / width, (x2 - x0) / height, (y2 - y0) / height, x0, y0


def _dots(greys: bytes) -> int:
    darkest = min(greys)
    if darkest > 255 - _FAINTEST:
        return 0
    dark = darkest + (255 - darkest) * 2 // 3
    return int(greys.translate(b"1" * dark + b"0" * (256 - dark)), 2)


def _without_neighbours(dots: int) -> int:
    """The dots that touch the middle of the box, and so not those of a slanted neighbour."""
    kept, grown = 0, dots & _MIDDLE
    while grown != kept:
        kept, wide = grown, grown | grown << 1 | grown >> 1
        grown = dots & (wide | wide << _ROW | wide >> _ROW)
    return kept or dots


def _spread(dots: int) -> tuple[int, ...]:
    spreads = [dots << _ROW * _SPREADS]
    for step in range(_SPREADS):
        last = spreads[-1]
        wide = last | last << 1 | last >> 1
        tall = wide if step % 2 else last
        spreads.append(wide | tall << _ROW | tall >> _ROW)
    return tuple(spreads)
