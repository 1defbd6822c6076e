"""Bibliography files, whatever their format."""

from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from ledger_lint import files
from ledger_lint.errors import LedgerLintError
from ledger_lint.text import decode_leniently

MAX_BYTES = 100_000_000
_FORMATS = {
    **dict.fromkeys((".bib", ".bibtex", ".biblatex"), "bibtex"),
    **dict.fromkeys((".json", ".yaml", ".yml"), "csl"),
    **dict.fromkeys((".bbl", ".tex"), "bibitem"),
    ".ris": "ris",
}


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
        text = load_text(file)
    except LedgerLintError as error:
        return Bibliography(problem=str(error))
    return _parse(text, file)


@lru_cache(maxsize=16)
def _parse(text: str, file: Path) -> Bibliography:
    """Cached, because a reader may need the keys before the rules ask for the entries."""
    module = _FORMATS.get(file.suffix.lower())
    if module is None:
        return Bibliography(problem=f"{file.name} is in a format that ledger-lint does not read")
    parsed: Bibliography = import_module(f"ledger_lint.manuscript.entries.{module}").parse(text, file)
    return parsed


def load_text(file: Path) -> str:
    """The text of a manuscript or bibliography file, however it was saved, with `\\n` line ends."""
    data = files.read_bytes(file, MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise LedgerLintError(f"{file.name} is larger than {MAX_BYTES // 1_000_000} MB")
    if data.startswith(b"version https://git-lfs"):
        raise LedgerLintError(f"{file.name} is a Git LFS pointer; run `git lfs pull`")
    text = decode_leniently(data)
    if text.count("\0", 0, 4096) > 8:
        raise LedgerLintError(f"{file.name} is not a text file")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
