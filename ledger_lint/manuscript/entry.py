"""A bibliography as every reader hands it over, whatever its format."""

from pathlib import Path
from typing import NamedTuple


class BibEntry(NamedTuple):
    key: str
    file: Path
    line: int = 1
    title: str | None = None
    authors: tuple[str, ...] = ()
    """Each as `Family, Given`, or the name of a body. Editors stand in where there is no author."""
    year: int | None = None
    doi: str | None = None
    """Bare, as in `10.1234/abc`."""
    url: str | None = None
    isbn: str | None = None
    pmid: str | None = None
    arxiv: str | None = None
    attachments: tuple[str, ...] = ()
    """Paths as written, not yet confined to the project."""
    aliases: tuple[str, ...] = ()
    """Other keys that cite this entry."""


class Bibliography(NamedTuple):
    entries: tuple[BibEntry, ...] = ()
    """In the file's order; a key may come twice."""
    problem: str | None = None
    """Why entries may be missing, as a clause. While it is set, no key can be called unknown."""
