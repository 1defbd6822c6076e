"""A PDF page as a picture, and where in that picture each word is."""

import ctypes
import re
import struct
import zlib
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

import pypdfium2.raw as pdfium

from ledger_lint.sources.pdf.worker.glyphs import Glyphs, with_pairs_joined
from ledger_lint.sources.pdf.worker.highlights import Box
from ledger_lint.sources.pdf.worker.lines import words_of
from ledger_lint.sources.pdf.worker.notes import around
from ledger_lint.sources.pdf.worker.turning import textpage_of
from ledger_lint.text.words import UNSPACED

_PIECE = re.compile(f"[{UNSPACED}]|[^{UNSPACED}]+")
_MOST_PIXELS = 16_000_000
_GRID = 100_000


def picture_of(page: Any, width: int) -> bytes:
    """A PNG, turned and cropped as the file asks."""
    across, down = page.get_size()
    scale = min(width / across, (_MOST_PIXELS / (across * down)) ** 0.5)
    bitmap = page.render(scale=scale, rev_byteorder=True, force_bitmap_format=pdfium.FPDFBitmap_BGR)
    pixels, length = memoryview(bitmap.buffer).cast("B"), 3 * bitmap.width
    rows = b"\0".join([b"", *(pixels[at : at + length] for at in range(0, len(pixels), bitmap.stride))])
    head = struct.pack(">IIBBBBB", bitmap.width, bitmap.height, 8, 2, 0, 0, 0)
    chunks = b"IHDR" + head, b"IDAT" + zlib.compress(rows, 1), b"IEND"
    framed = (struct.pack(">I", len(one) - 4) + one + struct.pack(">I", zlib.crc32(one)) for one in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def words_on(page: Any) -> list[tuple[str, list[float]]]:
    """In the file's order, each with its left, top, width and height in percent of the picture."""
    words = list(_words(Glyphs(textpage_of(page))))
    return [
        (with_pairs_joined(text), _in_picture(page, _up_to(box, following[1]) if following else box))
        for (text, box), following in zip_longest(words, words[1:])
    ]


def _words(glyphs: Glyphs) -> Iterator[tuple[str, Box]]:
    """Just those of the page's lines, so that both have the same letters. Some scripts need them cut up."""
    for word in words_of(glyphs):
        for piece in _PIECE.finditer(glyphs.text, word.start, word.end):
            yield piece[0], around([_box(glyphs, index) for index in range(*piece.span())])


def _box(glyphs: Glyphs, index: int) -> Box:
    """Fonts for mathematics claim the room of several lines."""
    left, right, bottom, top = glyphs.box(index)
    size = glyphs.size(index)
    if size > 3 and top - bottom > 1.3 * size:
        baseline = glyphs.baseline(index)
        return left, right, baseline - 0.25 * size, baseline + 0.9 * size
    return left, right, bottom, top


def _up_to(box: Box, following: Box) -> Box:
    """With the space before the next word on its line, so that a marked line has no holes."""
    left, right, bottom, top = box
    is_next = bottom < (following[2] + following[3]) / 2 < top and 0 < following[0] - right < top - bottom
    return (left, following[0], bottom, top) if is_next else box


def _in_picture(page: Any, box: Box) -> list[float]:
    corners = []
    for x, y in ((box[0], box[2]), (box[1], box[3])):
        across, down = ctypes.c_int(), ctypes.c_int()
        pdfium.FPDF_PageToDevice(page, 0, 0, _GRID, _GRID, 0, x, y, across, down)
        corners.append((across.value, down.value))
    (left, right), (top, bottom) = map(sorted, zip(*corners, strict=True))
    return [round(100 * one / _GRID, 2) for one in (left, top, right - left, bottom - top)]
