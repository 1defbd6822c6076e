"""Picks the reader for a file."""

from collections.abc import Collection, Iterable
from importlib import import_module
from pathlib import Path

from ledger_lint import progress
from ledger_lint.manuscript.formats import TEXT_FILES, UNREAD_FORMATS, format_of
from ledger_lint.manuscript.model import Manuscript, Position
from ledger_lint.manuscript.readers.reading import Reading
from ledger_lint.tree import Tree

_READERS = {
    "latex": "latex.reader",
    "markdown": "markdown.project",
    "typst": "typst.reader",
    "docx": "docx.reader",
    "pdf": "pdf",
    "html": "html",
    "text": "plain",
}


@progress.step("Reading the manuscript")
def read_manuscript(tree: Tree, main: Path, allowed_folders: Iterable[Path]) -> Manuscript:
    """The manuscript. Never raises: what cannot be read, be it `main` itself, is listed in `unread`."""
    reading = Reading(tree, main, allowed_folders)
    format = format_of(tree, main)
    if format is None and main.suffix.lower() not in UNREAD_FORMATS:
        return read_text_files(tree, main, reading.allowed)
    if format:
        reader = import_module(f"ledger_lint.manuscript.readers.{_READERS[format]}")
        reader.read(reading)
        if reading.code_page:  # a file has to be read before its declaration is known
            reading = Reading(tree, main, reading.allowed, reading.code_page)
            reader.read(reading)
    else:
        reading.marks_citations = False
        reason = f"{main.name} is in a format that ledger-lint does not read"
        reading.miss(reason, Position(reading.main, 1, 1))
    return reading.result(format or "unknown")


def read_text_files(
    tree: Tree, main: Path, allowed_folders: Iterable[Path], left_out: Collection[Path] = ()
) -> Manuscript:
    """A file or folder, whatever its format, without the folders that are `left_out`."""
    from ledger_lint.manuscript.readers import text_files

    text_files.read(reading := Reading(tree, main, allowed_folders), left_out)
    return reading.result(TEXT_FILES)
