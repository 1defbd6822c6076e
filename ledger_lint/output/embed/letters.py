"""A text as its letters and digits alone, so that spaces, hyphens and quotation marks make no difference."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple
from unicodedata import normalize

UNKNOWN = "\ufffc"
"""Stands for words that are not known: a formula in the paper, or a figure's number in an anchor."""

_WORD = re.compile(rf"\d+|[^\W\d_\u02b0-\u02ff]+|{UNKNOWN}")
_YEAR = r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)|n\.\s?d\.|in\spress|forthcoming|\?"
_IN_PARENTHESES = re.compile(r"\((?:[^()]|\([^()]{0,200}\)){1,900}\)")
_IN_BRACKETS = re.compile(r"\[[^\[\]]{1,400}\]")
_CITING = re.compile(rf"{_YEAR}|\A\[.*[\d@]|\A\([\d\s,;–−-]+\)", re.DOTALL)
_NAME = r"[^\W\da-z][^\s()\[\]]*|et|al\.?|and|und|&|van|von|de[lnr]?|d[aiu]|dos|l[ae]|te[nr]"
_AUTHORS = re.compile(rf"(?<!\S)(?:(?:{_NAME}),?\s*){{1,8}}+\Z")
_RAISED_NUMBERS = re.compile(
    r"(?:(?<=[^\W\d])|(?<=\D[.,;:)”’])|(?<=\d[.)]))\d{1,3}(?:[,–−-]\s?\d{1,3})*(?!\d)"
)
_MOST_OF_AUTHORS = 120


class Span(NamedTuple):
    start: int
    end: int


class Letters:
    """A *place* is an index in `letters`."""

    def __init__(self, text: str, asides: Iterable[Span] = ()) -> None:
        """The words of `asides`, and whatever looks like a printed citation, may be passed over."""
        self.text = text
        self.offsets: list[int] = []
        """Where each letter is in the text."""
        self.word_ends: dict[int, int] = {}
        """By the place where the word starts."""
        parts = []
        for word in _WORD.finditer(text):
            start = len(self.offsets)
            if word[0].isascii():
                parts.append(word[0].lower())
                self.offsets += range(*word.span())
            else:
                for offset, letters in enumerate(map(_folded, word[0]), word.start()):
                    parts.append(letters)
                    self.offsets += [offset] * len(letters)
            if len(self.offsets) > start:
                self.word_ends[start] = len(self.offsets)
        self.letters = "".join(parts)
        passable = (range(*map(self.place_of, span)) for span in (*asides, *_printed_citations(text)))
        self.passable = {place for places in passable for place in places}

    def place_of(self, offset: int) -> int:
        """That of the first letter at or after this offset in the text."""
        return bisect_left(self.offsets, offset)

    def span_of(self, places: Span) -> Span:
        return Span(self.offsets[places.start], self.offsets[places.end - 1] + 1)

    def own_words(self, places: range) -> str:
        return "".join(self.letters[place] for place in places if place not in self.passable)

    def places_of(self, letters: str, start: int = 0, end: int | None = None) -> Iterator[int]:
        place = max(start, 0) - 1
        while (place := self.letters.find(letters, place + 1, end)) >= 0:
            yield place


@cache
def _folded(character: str) -> str:
    """Accents are dropped, since a PDF may store them apart from their letters."""
    plain = normalize("NFKD", character).casefold().replace("ı", "i")
    return "".join(one for one in plain if one.isalnum() or one == UNKNOWN)


def _printed_citations(text: str) -> Iterator[Span]:
    for group in (*_IN_PARENTHESES.finditer(text), *_IN_BRACKETS.finditer(text)):
        if _CITING.search(group[0]):
            authors = _AUTHORS.search(text, max(group.start() - _MOST_OF_AUTHORS, 0), group.start())
            is_textual = authors and group[0][1].isdigit()
            yield Span(authors.start() if authors and is_textual else group.start(), group.end())
    yield from (Span(*numbers.span()) for numbers in _RAISED_NUMBERS.finditer(text))
