"""Shows a source's PDF at one of its pages, in the user's browser."""

import html
import tempfile
import webbrowser
from contextlib import closing, suppress
from pathlib import Path

from ledger_lint.sources.model import Unreadable
from ledger_lint.sources.pdf.client import PdfReader
from ledger_lint.sources.text.read import read_pdf


def open_at_page(file: Path, printed_page: str | None) -> bool:
    """False if there is no browser."""
    indexes = []
    with suppress(Unreadable), closing(PdfReader()) as reader:
        indexes = read_pdf(file, reader).numbering.indexes(printed_page)
    return open_in_browser(f"{file.absolute().as_uri()}#page={indexes[0] + 1 if indexes else 1}")


def open_in_browser(address: str) -> bool:
    """By way of a file. Systems drop the page from a PDF's address, and show a command line to all users."""
    address = html.escape(address)
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".html", delete=False) as page:
        page.write(f'<meta http-equiv="refresh" content="0; url={address}"><a href="{address}">Open it</a>')
    return webbrowser.open(Path(page.name).as_uri())
