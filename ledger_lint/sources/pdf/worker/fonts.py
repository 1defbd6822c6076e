"""Which of a page's fonts spell words, and so show that they map letters well."""

import re
from collections.abc import Iterator

from ledger_lint.sources.pdf.worker.characters import Characters

_WORD = re.compile(r"(?=[A-Za-z]{0,4}[aeiouyAEIOUY])[A-Za-z]{5,}|[^\W\d_\0-\u036f]{4,}")
# TeX's bitmap fonts name no glyphs, so PDFium gives their codes in the T1 encoding.
_T1 = dict(zip("\x10\x11\x12\x15\x16\x1b\x1c\x1d\x1e\x1f", "“”„–—ﬀﬁﬂﬃﬄ", strict=True))
_T1_CODE = re.compile(f"[{''.join(_T1)}]")
_T1_LIGATURE = re.compile("[\x1b-\x1f][a-z]")
_OT1_LIGATURE = re.compile("[\x0b\x0c][a-z]{2}")


def may_be_t1(text: str) -> bool:
    return any(code in text for code in _T1) and bool(_T1_LIGATURE.search(text))


class PageFonts:
    def __init__(self, characters: Characters) -> None:
        self._characters = characters
        self._unproven = characters.fonts()
        self._spelling: dict[int, int] = {}
        """For each font that spells a word, the index of one of its letters."""
        for word in _WORD.finditer(characters.text):
            if not self._unproven:
                break
            font = characters.font(word.start())
            if font not in self._spelling and {*map(characters.font, range(*word.span()))} == {font}:
                self._spelling[font] = word.start()
                self._unproven.discard(font)

    def wordless(self) -> Iterator[int]:
        """The indexes of the characters whose font spells no word on this page."""
        characters = self._characters
        for index, font in enumerate(characters.font_of_each() if self._unproven else ()):
            if font and font not in self._spelling and characters.text[index] not in " \r\n":
                yield index

    def is_stray(self, index: int) -> bool:
        """Whether a glyph has no character, in a font that gives one for its letters."""
        characters = self._characters
        letter = self._spelling.get(characters.font(index), index)
        return characters.is_unmapped(index) and not characters.is_unmapped(letter)

    def t1_characters(self) -> dict[int, str]:
        """By index, what TeX's T1 codes stand for in nameless fonts of words. In formulas they are Greek."""
        characters, text = self._characters, self._characters.text
        fonts = {font for font, letter in self._spelling.items() if not characters.font_name(letter)}
        if not fonts or _OT1_LIGATURE.search(text):
            return {}
        if not any(characters.font(match.start()) in fonts for match in _T1_LIGATURE.finditer(text)):
            return {}
        codes = (match.start() for match in _T1_CODE.finditer(text))
        return {index: _T1[text[index]] for index in codes if characters.font(index) in fonts}
