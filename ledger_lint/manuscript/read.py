"""The way in: pick the reader for a file."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

from ledger_lint.manuscript.model import Manuscript, Position
from ledger_lint.manuscript.reading import Reading

FORMATS = {
    **dict.fromkeys((".tex", ".ltx", ".latex", ".rnw", ".rtex"), "latex"),
    **dict.fromkeys((".md", ".markdown", ".mdown", ".mkd", ".qmd", ".rmd", ".myst", ".ipynb"), "markdown"),
    ".typ": "typst",
    **dict.fromkeys((".docx", ".docm"), "docx"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".txt", ".text"), "text"),
}
PROJECT_FILES = ("myst.yml", "_quarto.yml", "_quarto.yaml", "_bookdown.yml", "_toc.yml")
_READERS = {
    "latex": "latex.reader",
    "markdown": "markdown.project",
    "typst": "typst.reader",
    "docx": "docx.reader",
    "html": "html",
    "text": "plain",
}


def format_of(main: Path) -> str | None:
    """The format that `main` would be read as. A folder or a project file stands for its Markdown files."""
    if main.name in PROJECT_FILES or main.is_dir():
        return "markdown"
    return FORMATS.get(main.suffix.lower())


def read_manuscript(main: Path, allowed_folders: Iterable[Path]) -> Manuscript:
    """Never raises: what cannot be read, be it `main` itself, is listed in `unread`."""
    reading = Reading(main, allowed_folders)
    format = format_of(main)
    if format:
        import_module(f"ledger_lint.manuscript.{_READERS[format]}").read(reading)
    else:
        reading.marks_citations = False
        reason = f"{main.name} is in a format that ledger-lint does not read"
        reading.miss(reason, Position(reading.main, 1, 1))
    return reading.result(format or "unknown")
