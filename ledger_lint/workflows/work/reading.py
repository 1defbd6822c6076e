"""A manuscript as paragraphs to read, with its citations in their places."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ledger_lint.manuscript.claims.sentences import Sentences
from ledger_lint.text.sentence_ends import CITATION, TEXTUAL_CITATION
from ledger_lint.text.wording import HOLE

_MARK = re.compile(f"[{CITATION}{TEXTUAL_CITATION}]")
_MOST_HEADING_WORDS, _FEWEST_PROSE_WORDS = 12, 8
Piece = str | int
"""Text, or the number of a citation."""


class Paragraph(NamedTuple):
    first: int
    """The number of its first sentence."""
    sentences: list[list[Piece]]
    is_heading: bool


def paragraphs_of(sentences: Sentences) -> Iterator[Paragraph]:
    cited: dict[tuple[int, str], list[int]] = {}
    for number, one in enumerate(sentences.manuscript.citations):
        cited.setdefault((one.offset, TEXTUAL_CITATION if one.textual else CITATION), []).append(number)

    def pieces_of(number: int) -> Iterator[Piece]:
        text, done = sentences.marked[number].replace(HOLE, "…"), 0
        for mark in _MARK.finditer(text):
            yield text[done : mark.start()]
            yield from cited.get((sentences.offset(number, mark.start()), mark[0]), ())
            done = mark.end()
        yield text[done:]

    start = 0
    while start < len(sentences.marked):
        own = sentences.paragraph(start)
        if any(sentences.marked[number].strip() for number in own):
            pieces = [[piece for piece in pieces_of(number) if piece != ""] for number in own]
            yield Paragraph(start, pieces, _is_like_a_heading(sentences, own))
        start = own.stop


def _is_like_a_heading(sentences: Sentences, paragraph: range) -> bool:
    """The readers do not tell headings from other text. This serves the eye alone."""
    text = "".join(sentences.marked[paragraph.start : paragraph.stop]).strip()
    is_short = len(text.split()) <= _MOST_HEADING_WORDS and bool(re.search(r"[^\W\d]{3}.*[\w?)]\Z", text))
    following = sentences.marked[paragraph.stop : paragraph.stop + 3]
    leads_to_prose = any(len(one.split()) >= _FEWEST_PROSE_WORDS for one in following)
    return is_short and leads_to_prose and not (_MARK.search(text) or text[0].islower())
