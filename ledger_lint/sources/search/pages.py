"""A source as pages to read. Unlike a passage, a page never takes in the text that goes on from it."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ledger_lint.sources.text.remembered import remembered
from ledger_lint.text.spacing import joins_closely

if TYPE_CHECKING:
    from ledger_lint.sources.text.sentences import Sentence

_PAGE_CHARACTERS = 8000


class Page(NamedTuple):
    """A page, or a page-sized part of a long one. A source without pages has its parts numbered."""

    name: str
    text: str
    is_printed: bool


def pages_of(file: Path) -> list[Page]:
    """Raises `Unreadable`."""
    pieces = remembered(file, "pages", lambda: _named_pieces(file))
    return [Page(name or str(number), text, bool(name)) for number, (name, text) in enumerate(pieces, 1)]


def _named_pieces(file: Path) -> list[tuple[str | None, str]]:
    from ledger_lint.sources.text.read import opened_source
    from ledger_lint.sources.text.sentences import sentences_by_page

    with opened_source(file) as source:
        source.lay_out(range(len(source.pages)))
        return [
            (source.numbering.name(index) if source.is_paged else None, text)
            for index, sentences in enumerate(sentences_by_page(source))
            for text in _page_sized(sentences)
        ]


def _page_sized(sentences: Iterable["Sentence"]) -> Iterator[str]:
    text = ""
    for sentence in sentences:
        for start in range(0, len(sentence.text), _PAGE_CHARACTERS):
            piece = sentence.text[start : start + _PAGE_CHARACTERS]
            if text and len(text) + len(piece) > _PAGE_CHARACTERS:
                yield text
                text = ""
            if text and sentence.opens_paragraph:
                text += "\n"
            elif text and not joins_closely(text, piece):
                text += " "
            text += piece
    if text:
        yield text
