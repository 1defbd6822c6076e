"""What is read from a source file. Typographic hints are kept in the text as Unicode noncharacters."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from ledger_lint.files import CannotRead

ADDED_PAGE = "Evidence by "
"""Opens each page that `embed` adds, before the name that signs its notes."""
RAISED = "\ufdd0"
LOWERED = "\ufdd1"
"""Text between RAISED and LOWERED is a superscript."""
POWER = f"{RAISED}^"
"""Opens one in a formula, where it is never the mark of a note."""
MISDRAWN = "\ufdd2"
"""The next character may be drawn as another. A quote that spans it is reported as not checked."""
REDRAWN = "\ufdd5"
"""The next character was read from its drawing. A quote that differs there is reported as not checked."""
ODD_FONT = "\ufdd3"
"""The next letter stands alone in its font, so it may be a symbol in disguise."""
WALL = "\ufdd4"
"""Ends a column of a table. It counts as a letter, so no quote runs on into the next column."""
LINE_END_HYPHEN = "\ufffe"
"""PDFium's stand-in for a hyphen and the line end after it."""
NO_CHARACTER = "\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd"
"""Codes that stand for a glyph without saying what it is, for use in a pattern's brackets."""
UNREADABLE = "\ufffd"
"""Stands for an untrusted character in text that is shown."""
LIGATURES = ("ffi", "ffl", "ff", "fi", "fl", "ft", "ti", "tt", "Th")
FEW_CHARACTERS = 400
"""A page with less text may be a scan that bears only an archive's stamp."""
LOOSE_ACCENTS = "¨´`ˆˇ˜¸¯˘˙˚˝˛"
"""TeX draws an accent as a character of its own, which may come before its letter or after the word."""

_HINT = re.compile(f"[{RAISED}{LOWERED}{MISDRAWN}{REDRAWN}{ODD_FONT}{WALL}{LINE_END_HYPHEN}\xad]")


def without_added_pages(pages: list[str]) -> list[str]:
    """The pages of a PDF, up to the first of those that `embed` adds."""
    return list(takewhile(lambda page: not page.startswith(f"{ADDED_PAGE}ledger-lint ("), pages))


def plain(text: str) -> str:
    return _HINT.sub("", text)


def shown(text: str) -> str:
    """Plain text for a reader, who must not take an untrusted character for what is printed."""
    return plain(re.sub(f"{MISDRAWN}.|(?!\f)[{NO_CHARACTER}]", UNREADABLE, text))


class Unreadable(Exception):
    """A file's text cannot be had. The message is a clause that follows the file's name."""

    def __init__(self, clause: str, lasting: bool = True) -> None:
        super().__init__(clause)
        self.lasting = lasting
        """Whether the cause lies in the file's content, so that trying again is pointless."""


@contextmanager
def opening() -> Iterator[None]:
    """Turns a failure to open or read a file into `Unreadable`."""
    try:
        yield
    except (OSError, CannotRead) as error:
        reason = error.reason if isinstance(error, CannotRead) else error.strerror
        raise Unreadable(f"cannot be opened ({reason})", lasting=False) from None


class Line(NamedTuple):
    """Positions are in points from the page's lower left corner."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    tab: float = 0
    """Where its text goes on after the first gap that is too wide for a space, as in a table's row."""


class Link(NamedTuple):
    """A link to another place in the same file."""

    text: str
    left: float
    middle: float
    """Halfway up its box."""
    to_page: int
    to_left: float
    to_top: float


class Sheet(NamedTuple):
    """A page as it is laid out."""

    lines: list[Line]
    bottom: float
    top: float
    is_scanned: bool = False
    """Its text was recognised from a picture, and may be misspelled."""
    links: Sequence[Link] = ()


class Part(NamedTuple):
    """A sentence, or a heading, a table's cells or whatever else stands between two."""

    text: str
    page: str | None
    opens_paragraph: bool
    is_quotable: bool
    section: str | None
    sheet: int
    """The index of its page in the file."""


class Highlight(NamedTuple):
    sheet: int | None
    text: str


class CitedWork(NamedTuple):
    """What is known of the work that a citation key stands for."""

    key: str
    doi: str | None = None
    """In lower case."""
    title: str | None = None
    author: str | None = None
    """The first one's family name."""
    arxiv: str | None = None
    pmid: str | None = None
    url: str | None = None
    isbn: str | None = None
    year: int | None = None
    attachments: tuple[str, ...] = ()
    """The paths in its bibliography entry's `file` field, as they are written."""
    bibliography: Path = Path()
    """The file that has that entry."""


STUB = "a paywall, preview or empty page"
"""One of `Identity.companion`."""


class Identity(NamedTuple):
    """What a file's first pages show of a cited work."""

    has_identifier: bool = False
    has_title: bool = False
    is_other_work: bool = False
    draft: str = ""
    """What it says that it is, if that is not the published text which is cited."""
    companion: str = ""
    """What it is, if it only goes with the work: `an erratum`, for one."""
    is_by_others: bool = False
    """That companion is a comment or the like, and so holds none of the work's own words."""
    is_the_text: bool = False
    """It has the work's very DOI and is headed by its title, and nothing suggests another version."""
