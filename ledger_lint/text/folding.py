"""Text reduced to its letters and digits, with the way back to where each one stood.

Two foldings stand apart, because stored digests fix them: `ledger/hashes.py` and `text/wording.py`.
"""

import re
from bisect import bisect_left
from functools import cache, cached_property
from itertools import compress, count
from unicodedata import decomposition, normalize

_TYPED_OTHERWISE = {"×": "x", "∆": "δ", **dict.fromkeys("™º˚ˆˇʼʹ", "")}
"""Symbols that people type as letters, and the other way round."""
_BEYOND_ASCII = re.compile(r"[^\0-\x7f]+")
_LOWER = bytes(range(256)).lower()
_IS_LETTER = bytes(bytes([code]).isalnum() for code in range(256))
_NOT_LETTERS = bytes(code for code in range(128) if not _IS_LETTER[code])


class _Table(dict[int, str]):
    """For `str.translate`: the letters and digits of each character, worked out when it is first met."""

    def __init__(self, bare: bool, keep: str) -> None:
        super().__init__({ord(character): character for character in keep})
        self._bare = bare

    def __missing__(self, code: int) -> str:
        character = chr(code)
        folded = normalize("NFKC", _TYPED_OTHERWISE.get(character, character)).casefold()
        if not self._bare:
            folded = normalize("NFKC", folded)
        elif character == "×" or "\u02b0" <= character <= "\u02ff":
            folded = ""
        else:
            folded = normalize("NFKD", folded).replace("ı", "i")
        self[code] = "".join(filter(str.isalnum, folded))
        return self[code]


_table = cache(_Table)


class Folded:
    """A text and its `letters`: its letters and digits alone, in lower case."""

    def __init__(self, text: str, bare: bool = False, keep: str = "") -> None:
        """`keep` names characters beyond ASCII that count as letters.

        `bare` also drops accents and `×`, which each file format spells in its own way. Without it the
        accents are joined to their letters first, so `self.text` may be shorter than `text`.
        """
        self.text = text if bare else normalize("NFC", text)
        self._table = _table(bare, keep)
        # The same as translating by the table, but far quicker for text that is mostly ASCII.
        thinned = self.text.encode("utf-8", "surrogatepass").translate(_LOWER, _NOT_LETTERS)
        self.letters = thinned.decode("utf-8", "surrogatepass")
        if not self.letters.isascii():
            self.letters = _BEYOND_ASCII.sub(lambda run: run[0].translate(self._table), self.letters)

    @cached_property
    def offsets(self) -> list[int]:
        """For each of `letters`, its offset in `text`."""
        in_ascii = compress(count(), self.text.encode("ascii", "replace").translate(_IS_LETTER))
        others = (at for run in _BEYOND_ASCII.finditer(self.text) for at in range(*run.span()))
        return sorted([*in_ascii, *(at for at in others for _ in self._table[ord(self.text[at])])])

    @cached_property
    def unaccented(self) -> str:
        """The bare form of `letters`. Its indexes are not theirs."""
        return Folded(self.letters, bare=True).letters

    def index_at(self, offset: int) -> int:
        """The index of the first letter at or after an offset in `text`."""
        return bisect_left(self.offsets, offset)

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
        """The character of `text` that a letter comes from."""
        return self.text[self.offsets[index]]


def fold(text: str) -> str:
    """The letters and digits of a text, in lower case."""
    return Folded(text).letters


def bare_letters(text: str) -> str:
    """The letters and digits of a text, in lower case and without accents. Korean syllables stay whole."""
    return normalize("NFC", Folded(text, bare=True).letters)
