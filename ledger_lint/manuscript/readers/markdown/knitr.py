"""What R code adds to a document: child documents and the captions of figures and tables."""

import re
from collections.abc import Iterator

from ledger_lint.manuscript.model import FileText
from ledger_lint.manuscript.readers import r_code
from ledger_lint.manuscript.readers.markdown.document import MarkdownDocument

_CAPTION = r"""#[^\n]*|\b(?:fig\.cap|caption|note) *= *(?:"((?:[^"\\]|\\.)*+)"|'((?:[^'\\]|\\.)*+)')"""


def note_working_folder(document: MarkdownDocument, code: str) -> None:
    if written := r_code.working_folder(code):
        document.working_folder = document.reading.confined(written, document.page.parent)


def children(document: MarkdownDocument, written: str, source: FileText, at: int) -> list[str]:
    """The files that the value of a `child` option names."""
    if not (names := r_code.file_names(written)):
        document.reading.miss("a child document is named by code", source.position(at))
    return names


def children_in_code(document: MarkdownDocument, source: FileText, start: int, end: int) -> Iterator[str]:
    for written, at in r_code.children_in_calls(source.text[start:end]):
        yield from children(document, written, source, start + at)


def captions(source: FileText, start: int, end: int) -> Iterator[list[tuple[int, int]]]:
    """The pieces of each caption that is written out, without the backslashes that R takes."""
    for found in re.compile(_CAPTION).finditer(source.text, start, end):
        if found.lastindex:
            first, last = found.span(found.lastindex)
            escapes = [one.start() for one in re.compile(r"\\.").finditer(source.text, first, last)]
            yield list(zip([first, *(at + 1 for at in escapes)], [*escapes, last], strict=True))
