"""Text reduced to its letters and digits, with the way back to where each one stood."""

from functools import cached_property
from unicodedata import decomposition, normalize

from ledger_lint.ledger.hashes import normal_form


class _Folds(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = folded = normal_form(chr(code))
        return folded


# Beyond the hash's normal form: symbols that people type as letters, and the other way round.
_FOLDS = _Folds(str.maketrans({"×": "x", "∆": "δ", **dict.fromkeys("™º˚ˆˇʼʹ", "")}))


def fold(text: str) -> str:
    return normalize("NFC", text).translate(_FOLDS)


class Folded:
    def __init__(self, text: str) -> None:
        self.text = normalize("NFC", text)
        self.letters = self.text.translate(_FOLDS)

    @cached_property
    def offsets(self) -> list[int]:
        """For each of `letters`, its place in `text`."""
        return [at for at, code in enumerate(map(ord, self.text)) for _ in _FOLDS[code]]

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

    def is_word_edge(self, index: int) -> bool:
        """Whether a word ends just before this letter."""
        if index in (0, len(self.letters)):
            return True
        gap = self.gap_before(index)
        if gap.strip("\xad\ufdd2\ufdd3") and not gap.startswith(("\ufffe", "\xad")):
            return True
        before, after = self.character(index - 1), self.character(index)
        # PDFs lose the space between a sentence and a heading, and many scripts have none at all.
        is_glued = (before.islower() and after.isupper()) or "×" in (before, after)
        return is_glued or _is_unspaced(before) != _is_unspaced(after) or _is_unspaced(after)


def _is_unspaced(character: str) -> bool:
    return (
        character >= "\u2e80" and not "\ufb00" <= character <= "\ufdff"
    ) or "\u0e00" <= character <= "\u17ff"
