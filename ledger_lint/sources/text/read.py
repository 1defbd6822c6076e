"""Source files as pages of text. What a PDF gave is kept in the user's cache folder."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from ledger_lint import limits
from ledger_lint.sources.model import Sheet, Unreadable, opening, shown, without_added_pages
from ledger_lint.sources.pdf.client import PdfReader, as_sheet
from ledger_lint.sources.text.remembered import remembered
from ledger_lint.sources.text.source import Source
from ledger_lint.text.decoding import decode, is_binary

_PAGES_WITH_A_DOI = 2


def printed_pages(file: Path) -> list[str]:
    """Plain text, without the characters that a PDF may draw as something else. Raises `Unreadable`."""
    with opened_source(file) as source:
        return [shown(source.with_untrusted_glyphs_marked(index).text) for index in range(len(source.pages))]


@contextmanager
def opened_source(file: Path) -> Iterator[Source]:
    """Raises `Unreadable`, inside the block too."""
    with closing(PdfReader()) as reader:
        yield read_source(file, reader)


@contextmanager
def source_in(data: bytes, suffix: str, most_pages: int | None = None) -> Iterator[Source]:
    """Of a download, which leaves nothing in the cache. Raises `Unreadable`, inside the block too."""
    import tempfile

    with tempfile.TemporaryDirectory() as scratch, closing(PdfReader()) as reader:
        (file := Path(scratch, f"copy{suffix}")).write_bytes(data)
        if suffix != ".pdf":
            yield _read_text(file)
            return
        pages, labels = reader.text(file, most_pages)
        yield Source(
            own := without_added_pages(pages),
            labels[: len(own)],
            partial(reader.sheet, file),
            read_vetted=partial(reader.vetted, file),
            reader=reader,
        )


def read_source(file: Path, reader: PdfReader) -> Source:
    """Raises `Unreadable`."""
    if file.suffix.lower() != ".pdf":
        return _read_text(file)
    return read_pdf(file, reader)


def read_pdf(file: Path, reader: PdfReader) -> Source:
    """Raises `Unreadable`."""
    _head(file, 1)
    pages, labels = remembered(file, "text", lambda: reader.text(file))

    def sheet(index: int) -> Sheet:
        return as_sheet(remembered(file, f"sheet {index}", lambda: reader.sheet(file, index)))

    def vetted(index: int) -> str:
        return str(remembered(file, f"vetted {index}", lambda: reader.vetted(file, index)))

    own = without_added_pages(pages)
    return Source(own, labels[: len(own)], sheet, read_vetted=vetted, reader=reader)


def first_pages(file: Path, reader: PdfReader) -> list[str]:
    """Of a PDF that may be any work at all, so that the rest is not worth reading. Raises `Unreadable`."""
    pages: list[str] = remembered(file, "first pages", lambda: reader.text(file, _PAGES_WITH_A_DOI)[0])
    return pages


def _head(file: Path, size: int) -> bytes:
    with opening(), open(file, "rb") as opened:
        return opened.read(min(size, os.path.getsize(file)))


def _read_text(file: Path) -> Source:
    from ledger_lint.sources.text import markup, tex

    suffix = file.suffix.lower()
    if suffix == ".epub":
        from ledger_lint.sources.text import epub

        return markup.source_of(*epub.markup_of(file))
    limit = limits.MARKDOWN_SOURCE if suffix == ".md" else limits.SOURCE_TEXT
    if len(data := _head(file, limit + 1)) > limit:
        raise Unreadable(f"{limits.exceeded(limit)}, which is too large to read")
    if is_binary(data):
        raise Unreadable("is not a text file")
    text, is_guessed = decode(data)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if suffix == ".md":
        return markup.source_of_markdown(text, is_guessed)
    if suffix != ".txt":
        return markup.source_of(text, is_guessed)
    pages = text.removesuffix("\f").split("\f")
    source = Source(pages, is_paged=len(pages) > 1, is_guessed=is_guessed)
    if tex.OPENS in (marked := tex.replaced(text, lambda written: tex.OPENS + written + tex.CLOSES)):
        source.with_formulas_marked = marked
    return source
