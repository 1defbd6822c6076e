"""A PDF page's text as it is printed, and how each character is drawn."""

import re
from collections.abc import Iterator
from typing import Any

from ledger_lint.sources.model import MISDRAWN, RAISED, REDRAWN
from ledger_lint.sources.pdf.worker.accents import accented
from ledger_lint.sources.pdf.worker.characters import Characters, Ink
from ledger_lint.sources.pdf.worker.fonts import PageFonts, may_be_t1
from ledger_lint.sources.pdf.worker.trust import misread
from ledger_lint.sources.pdf.worker.unshown import unshown
from ledger_lint.text.splices import Splice, spliced

_MARKED = re.compile(f"([{MISDRAWN}{REDRAWN}]?)(.)", re.DOTALL)


def text_of(textpage: Any) -> str:
    """A page's text as the file stores it, which is the fastest to have."""
    text: str = textpage.get_text_range()
    if not may_be_t1(text):
        return text
    characters = Characters(textpage)
    return _replaced(characters.text, PageFonts(characters).t1_characters())


def vetted_text_of(textpage: Any) -> str:
    """The text that a page shows, with its untrusted glyphs and its exponents marked.

    Accents stay apart, as in text copied from a PDF.
    """
    characters = Characters(textpage)
    readings = misread(characters, with_ligatures=False)
    exponents = {at: RAISED + readings.get(at, characters.text[at]) for at in _exponents(characters)}
    return _replaced(characters.text, readings | exponents | unshown(characters))


def _exponents(characters: Characters) -> Iterator[int]:
    """The indexes of the digits that stand higher than the digit before them."""
    for digit in re.finditer("(?<=[0-9])[0-9]", characters.text):
        rise = characters.origin(digit.start())[1] - characters.origin(digit.start() - 1)[1]
        if 0 < 0.15 * characters.size(digit.start() - 1) < rise:
            yield digit.start()


def _replaced(text: str, readings: dict[int, str]) -> str:
    return with_pairs_joined(spliced(text, (Splice(at, at + 1, reading) for at, reading in readings.items())))


def with_pairs_joined(text: str) -> str:
    """The text with each pair of UTF-16 halves, in which PDFium counts, as one character."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


class Glyphs:
    """The characters of a page, by their index in `text`. The letters of a ligature share one glyph."""

    def __init__(self, textpage: Any) -> None:
        self._characters = characters = Characters(textpage)
        accents = accented(characters)
        # A letter that cannot be trusted gains nothing by an accent.
        readings = accents | {
            at: one for at, one in misread(characters, with_ligatures=True).items() if accents.get(at) != ""
        }
        readings |= unshown(characters)
        self.marks: dict[int, str] = {}
        """`MISDRAWN` or `REDRAWN`, for each character that is not trusted as it is stored."""
        self._stored_at: list[int] = []
        parts, done = [], 0
        for index, reading in sorted(readings.items()):
            parts.append(characters.text[done:index])
            self._stored_at += range(done, index)
            done = index + 1
            for mark, character in _MARKED.findall(reading):
                if mark:
                    self.marks[len(self._stored_at)] = mark
                parts.append(character)
                self._stored_at.append(index)
        self._stored_at += range(done, len(characters.text))
        self.text = "".join([*parts, characters.text[done:]])

    def box(self, index: int) -> tuple[float, float, float, float]:
        """The left, right, bottom and top of the room that a character takes on its line."""
        return self._characters.box(self._stored_at[index])

    def baseline(self, index: int) -> float:
        return self._characters.origin(self._stored_at[index])[1]

    def size(self, index: int) -> float:
        """A character's size, which is negative for text that does not run across the page."""
        return self._characters.size(self._stored_at[index])

    def direction(self, index: int) -> tuple[int, int]:
        return self._characters.direction(self._stored_at[index])

    def is_sideways(self, index: int) -> bool:
        return not self._characters.direction(self._stored_at[index])[0]

    def ink(self, index: int) -> Ink:
        return self._characters.ink(self._stored_at[index])

    def font(self, index: int) -> bytes:
        return self._characters.font_name(self._stored_at[index])

    def is_invisible(self, index: int) -> bool:
        return self._characters.is_invisible(self._stored_at[index])
