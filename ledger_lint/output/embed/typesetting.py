"""Breaks text into rows of Helvetica, which every PDF viewer has."""

import re
from collections.abc import Iterator, Mapping
from unicodedata import normalize

WESTERN = frozenset(filter(str.isprintable, bytes(range(256)).decode("cp1252", "ignore")))
"""The characters that it has."""
_BY_WIDTH = {
    280: " !',./:;I[]fijlt‘’",
    390: '"()*-r“”·',
    500: "Jcksvxyz",
    556: "0123456789?L_abdeghnopqu–",
    667: "&+<=>ABEFKPSTVXYZ±×",
    778: "CDGHNOQRUw",
    833: "Mm",
}
WIDTHS: Mapping[str, float] = dict.fromkeys(WESTERN, 1015) | {
    character: width
    for width, own in _BY_WIDTH.items()
    for character in WESTERN
    if character not in "ìíîï" and normalize("NFD", character)[0] in own
}
"""In thousandths of the font's size, rounded up."""


def width_of(text: str, widths: Mapping[str, float] = WIDTHS) -> float:
    return sum(map(widths.__getitem__, text))


def rows_of(text: str, room: float, widths: Mapping[str, float] = WIDTHS) -> list[str]:
    """The text in rows of at most this width. Only a word that is wider than a row is broken."""
    rows, left = [""], room
    for piece, width in _pieces(text, room, widths):
        if width > left:
            rows.append("")
            left = room
        rows[-1] += piece
        left -= width + widths[" "] * piece.endswith(" ")
    return [row.rstrip() for row in rows]


def _pieces(text: str, room: float, widths: Mapping[str, float]) -> Iterator[tuple[str, float]]:
    """Each with the space after it, and with its width without that space."""
    for word in re.findall(r"\S+ ?", text):
        if (width := width_of(word.rstrip(), widths)) <= room:
            yield word, width
        else:
            yield from ((one, width_of(one.rstrip(), widths)) for one in re.findall(r"\S ?", word))
