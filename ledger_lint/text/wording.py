"""What counts as the wording of a text: its words, numbers and signs, but no case, space or punctuation.

Review logs hold digests of what `fold`, `skeleton` and `TOKEN` give, so that may never change.
"""

import re
from functools import cache
from unicodedata import category, normalize

from ledger_lint.text.sentence_ends import CITATION, TEXTUAL_CITATION
from ledger_lint.text.words import UNSPACED, is_written_in

# Marks that stand in the prose for what the readers cut out. Folding keeps them.
HOLE = "\x03"
MARKS = CITATION + TEXTUAL_CITATION + HOLE
BREAK = "\x00"
FENCE = "\x07"

# What folding turns meaningful punctuation into.
POINT = "\x04"
MINUS = "\x05"
BETWEEN_NUMBERS = "\x06"
"""Keeps `1-2` and `1, 2` apart from `12` once the spaces are gone."""

_SIGNS = "<>=+%≤≥≠±€£‰"
_KEPT = bytes(range(9)) + b"<>=+%"
_TO_SPACE = bytes(
    byte if byte > 127 or byte in _KEPT or chr(byte).isalnum() else ord(" ") for byte in range(256)
)
_SAME = {"⩽": "≤", "⩾": "≥", "≦": "≤", "≧": "≥", "∓": "±", "−": "-", "–": "-", "‐": "-", "‒": "-"}
_COMBINING = dict(zip("`´ˆ˜¨˚˝ˇ¸", "\u0300\u0301\u0302\u0303\u0308\u030a\u030b\u030c\u0327", strict=True))
_STEPS = (
    (re.compile(r"\^\((?=[-+\w]+\))|[\^_]\{?(?=[-+]?\d)"), ""),  # 10^(n), 10^{3}, CO_2
    (re.compile(r"\.(?=\d)(?<![^\s\d<>=(\[≤≥-]\.)"), POINT),  # 2.5, p < .05
    (re.compile(rf"-(?={POINT}?\d)(?<![^\s(\[<>=≤≥$*\x00\x07]-)"), MINUS),  # -80, but not COVID-19
    (re.compile(r",(?<=\d,)(?=\d{3}(?!\d))"), ""),  # 10,000
    (re.compile(r",(?<=\d,)(?=\d)"), BETWEEN_NUMBERS),  # 3,5
    (re.compile(r"non-"), "non"),
)
_NUMBER_GAP = re.compile(r"(\d) +(?=\d)(?!\d{3}(?!\d))")
_OTHER = re.compile(r"[^\x00-\x7f\w]|[ʰ-˿]")
TOKEN = re.compile(rf"[{MINUS}{POINT}\d]+|[{_SIGNS}]|[^ \x00-\x08\d{_SIGNS}]+")


def fold(text: str) -> str:
    """The wording of `text`, with spaces between its words."""
    if not text.isascii():
        text = _OTHER.sub(lambda match: _plain(match[0]), normalize("NFKC", text))
    text = text.casefold().replace("<=", "≤").replace(">=", "≥").replace("+/-", "±")
    for pattern, replacement in _STEPS:
        text = pattern.sub(replacement, text)
    text = text.encode("utf-8", "replace").translate(_TO_SPACE).decode()
    return _NUMBER_GAP.sub(rf"\1 {BETWEEN_NUMBERS} ", text)


@cache
def _plain(char: str) -> str:
    if char in _SIGNS or char in _SAME:
        return _SAME.get(char, char)
    kind = category(char)
    if kind == "Cf" or "\u0300" <= char <= "\u036f" or "\u20d0" <= char <= "\u20ff":
        return ""
    return char if kind[0] == "M" else " "


def with_accents_attached(text: str) -> str:
    """`Müller` for `M¨uller`, which is what may be copied from a PDF that TeX made."""

    def attached(match: re.Match[str]) -> str:
        return match[2].replace("ı", "i") + _COMBINING[match[1]]

    return re.sub(f"([{''.join(_COMBINING)}]) ?([a-zA-Zı])", attached, text)


def without_controls(text: str) -> str:
    """Text of the same length in which nothing can be mistaken for a mark."""
    for code in range(9):
        text = text.replace(chr(code), " ")
    return text


def skeleton(folded: str) -> str:
    """Folded text without its spaces and marks, since `p < 0.05` and `p<0.05` are the same wording."""
    return folded.replace(" ", "").replace(CITATION, "").replace(TEXTUAL_CITATION, "").replace(HOLE, "")


def is_number(token: str) -> bool:
    return token[-1].isdigit() or token[0] in POINT + MINUS


def splits_word(before: str, after: str) -> bool:
    """Whether a cut between two adjacent folded characters falls inside a word or number."""
    numeric = POINT + MINUS + BETWEEN_NUMBERS
    if before.isdigit() or before in numeric:
        return after.isdigit() or after in POINT + BETWEEN_NUMBERS
    is_unspaced = is_written_in(UNSPACED, before) or is_written_in(UNSPACED, after)
    return before.isalpha() and after.isalpha() and not is_unspaced
