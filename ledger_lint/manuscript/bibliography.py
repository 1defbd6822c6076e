"""Bibliography files, whatever their format."""

from pathlib import Path
from typing import NamedTuple

from ledger_lint import files
from ledger_lint.errors import LedgerLintError
from ledger_lint.text import decode_leniently

MAX_BYTES = 100_000_000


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


def read_bibliography(file: Path) -> Bibliography:
    """Never raises: a file that cannot be read gives a `problem`."""
    try:
        data = files.read_bytes(file, MAX_BYTES + 1)
    except LedgerLintError as error:
        return Bibliography(problem=str(error))
    if len(data) > MAX_BYTES:
        return Bibliography(problem=f"{file.name} is larger than {MAX_BYTES // 1_000_000} MB")
    text = decode_leniently(data).replace("\r\n", "\n").replace("\r", "\n")
    return _parse(text, file)


def _parse(text: str, file: Path) -> Bibliography:
    return Bibliography(problem=f"{file.name} is in a format that ledger-lint does not read")
