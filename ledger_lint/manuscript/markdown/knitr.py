"""What R code adds to a document: child documents and the captions of figures and tables."""

import re
from collections.abc import Iterator

from ledger_lint.manuscript.markdown.document import MarkdownDocument
from ledger_lint.manuscript.model import FileText

_CAPTION = r"""#[^\n]*|\b(?:fig\.cap|caption|note) *= *(?:"((?:[^"\\]|\\.)*+)"|'((?:[^'\\]|\\.)*+)')"""


def children(document: MarkdownDocument, written: str, source: FileText, at: int) -> list[str]:
    """The files that the value of a `child` option names."""
    names = re.findall(r"[^\s\"',()\[\]][^\"',()\[\]]*\.\w+", written)
    if "(" in written.removeprefix("c(") or not names:
        document.reading.miss("a child document is named by code", source.position(at))
        return []
    return names


def children_in_code(document: MarkdownDocument, source: FileText, start: int, end: int) -> Iterator[str]:
    code = source.text[start:end]
    if "knit_child" in code or "render_appendix" in code:
        for call in re.finditer(r"""#[^\n]*|(?:knit_child|render_appendix)\(\s*(["'][^"'\n]*["']|)""", code):
            if call[1] is not None:
                yield from children(document, call[1], source, start + call.start())


def captions(source: FileText, start: int, end: int) -> Iterator[list[tuple[int, int]]]:
    """The pieces of each caption that is written out, without the backslashes that R takes."""
    for found in re.compile(_CAPTION).finditer(source.text, start, end):
        if found.lastindex:
            first, last = found.span(found.lastindex)
            escapes = [one.start() for one in re.compile(r"\\.").finditer(source.text, first, last)]
            yield list(zip([first, *(at + 1 for at in escapes)], [*escapes, last], strict=True))
