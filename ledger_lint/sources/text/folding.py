"""Text reduced to its letters and digits, with the way back to where each one stood."""

import re
from functools import cached_property
from itertools import compress, count
from unicodedata import decomposition, normalize

from ledger_lint.ledger.hashes import ASCII_LOWER, ASCII_OTHERS, normal_form
from ledger_lint.sources.model import LINE_END_HYPHEN, MISDRAWN, ODD_FONT, REDRAWN, WALL

_HYPHENATION = re.compile(rf"(?:[{LINE_END_HYPHEN}\xad]|[-‐] ?\n)\s*")
_GLUED = re.compile(r"[^\W\d_]{25}")
_ACCENTS = re.compile("[\u0300-\u036f]")
_BEYOND_ASCII = re.compile(r"[^\0-\x7f]+")
_IS_ASCII_LETTER = bytes(bytes([code]).isalnum() for code in range(256))
"""Digits count as letters here, as they do in `Folded.letters`."""


class _Folds(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = folded = normal_form(chr(code))
        return folded


# Beyond the hash's normal form: symbols that people type as letters, and the other way round.
_FOLDS = _Folds(str.maketrans({"×": "x", "∆": "δ", WALL: WALL, **dict.fromkeys("™º˚ˆˇʼʹ", "")}))


def fold(text: str) -> str:
    return _letters_of(normalize("NFC", text))


def _letters_of(text: str) -> str:
    """The same as translating by `_FOLDS`, but far quicker for text that is mostly ASCII."""
    thinned = text.encode("utf-8", "surrogatepass").translate(ASCII_LOWER, ASCII_OTHERS)
    return _BEYOND_ASCII.sub(lambda run: run[0].translate(_FOLDS), thinned.decode("utf-8", "surrogatepass"))


class Folded:
    def __init__(self, text: str) -> None:
        self.text = normalize("NFC", text)
        self.letters = _letters_of(self.text)

    @cached_property
    def offsets(self) -> list[int]:
        """For each of `letters`, its place in `text`."""
        in_ascii = compress(count(), self.text.encode("ascii", "replace").translate(_IS_ASCII_LETTER))
        others = (at for run in _BEYOND_ASCII.finditer(self.text) for at in range(*run.span()))
        return sorted([*in_ascii, *(at for at in others for _ in _FOLDS[ord(self.text[at])])])

    @cached_property
    def unaccented(self) -> str:
        """`letters` without their accents, which a PDF may store apart. Only for guessing at a page."""
        return _ACCENTS.sub("", normalize("NFD", self.letters)).replace("ı", "i")

    def gap_before(self, index: int) -> str:
        """What stands between a letter and the one before. `len(letters)` gives what follows the last."""
        offsets = self.offsets
        start = offsets[index - 1] + 1 if index else 0
        if index == len(offsets):
            return self.text[start:]
        if start > offsets[index] and decomposition(self.text[start - 1]).startswith("<fraction>"):
            return "/"
        return self.text[start : offsets[index]]

    def character(self, index: int) -> str:
        return self.text[self.offsets[index]]

    def mark(self, index: int) -> str:
        """`MISDRAWN` or `REDRAWN` if a letter is not trusted as it is stored, and otherwise nothing."""
        if not 0 <= index < len(self.letters):
            return ""
        before = self.text[self.offsets[index] - 1 : self.offsets[index]]
        return before if before in (MISDRAWN, REDRAWN) else ""

    def is_word_edge(self, index: int) -> bool:
        """Whether a word ends just before this letter."""
        if index in (0, len(self.letters)):
            return True
        gap, before, after = self.gap_before(index), self.character(index - 1), self.character(index)
        if _HYPHENATION.fullmatch(gap.rstrip(REDRAWN)):
            return not (before.isalpha() and after.isalpha()) or (before.islower() and after.isupper())
        if gap.strip(REDRAWN + ODD_FONT) or "×" in (before, after) or self.mark(index - 1) == MISDRAWN:
            return True
        # PDFs lose spaces, as between a sentence and a heading, and many scripts have none at all.
        offset = self.offsets[index]
        is_glued = (before.islower() and after.isupper()) or _GLUED.search(
            self.text[max(0, offset - 24) : offset + 24]
        )
        return bool(is_glued) or _is_unspaced(before) or _is_unspaced(after)


def _is_unspaced(character: str) -> bool:
    return (
        character >= "\u2e80" and not "\ufb00" <= character <= "\ufdff"
    ) or "\u0e00" <= character <= "\u17ff"
