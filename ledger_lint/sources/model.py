"""What is read from a source file. Typographic hints are kept in the text as Unicode noncharacters."""

from typing import NamedTuple

RAISED = "\ufdd0"
LOWERED = "\ufdd1"
"""Text between RAISED and LOWERED is a superscript."""
MISDRAWN = "\ufdd2"
"""The next character is not drawn as what it claims to be."""
ODD_FONT = "\ufdd3"
"""The next letter stands alone in its font, so it may be a symbol in disguise."""
WALL = "\ufdd4"
"""Ends a column of a table. It counts as a letter, so no quote runs on into the next column."""
LINE_END_HYPHEN = "\ufffe"
"""PDFium's stand-in for a hyphen and the line end after it."""
FEW_CHARACTERS = 400
"""A page with less text may be a scan that bears only an archive's stamp."""

_PLAIN = str.maketrans(dict.fromkeys((RAISED, LOWERED, MISDRAWN, ODD_FONT, WALL, LINE_END_HYPHEN, "\xad")))


def plain(text: str) -> str:
    return text.translate(_PLAIN)


class Unreadable(Exception):
    """A file's text cannot be had. The message is a clause that follows the file's name."""

    def __init__(self, clause: str, lasting: bool = True) -> None:
        super().__init__(clause)
        self.lasting = lasting
        """Whether the cause lies in the file's content, so that trying again is pointless."""


class Line(NamedTuple):
    """Positions are in points from the page's lower left corner."""

    text: str
    left: float
    right: float
    baseline: float
    size: float


class Sheet(NamedTuple):
    """A page as it is laid out."""

    lines: list[Line]
    bottom: float
    top: float
    is_scanned: bool = False
    """Its text was recognised from a picture, and may be misspelled."""
