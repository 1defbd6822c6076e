"""Joins accents with the letters that they are drawn on."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from ledger_lint.sources.pdf.worker.characters import Characters

_COMBINING = dict(
    zip(
        "`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{re.escape(''.join(_COMBINING))}\u0300-\u0328]")
_REACH = 200
"""An accent may be stored as far from its letter as the end of the line."""


def accented(characters: Characters) -> dict[int, str]:
    """By index, each such letter with its accent, and nothing for the accent and the space that it left."""
    text, joined = characters.text, dict[int, str]()
    for match in _ACCENT.finditer(text):
        accent = match.start()
        if (index := next(_letters_under(characters, accent), None)) is None:
            continue
        letter = joined.get(index, text[index]).replace("ı", "i")
        if len(whole := normalize("NFC", letter + _COMBINING.get(match[0], match[0]))) == 1:
            joined |= {index: whole, accent: ""} | dict.fromkeys(_spaces_beside(characters, accent), "")
    return joined


def _letters_under(characters: Characters, accent: int) -> Iterator[int]:
    """The indexes of the letters that an accent is drawn on, the nearest in the text first."""
    text, ink = characters.text, characters.ink(accent)
    x, y = (ink.left + ink.right) / 2, (ink.bottom + ink.top) / 2
    near = range(max(0, accent - _REACH), min(len(text), accent + _REACH))
    for index in sorted(near, key=lambda index: abs(index - accent)):
        if text[index].isalpha() and not _ACCENT.match(text[index]):
            letter, size = characters.ink(index), characters.size(index)
            if letter.left < x < letter.right and letter.bottom - 0.25 * size < y < letter.top + 0.35 * size:
                yield index


def _spaces_beside(characters: Characters, accent: int) -> list[int]:
    """The indexes of the spaces that PDFium put into a word whose accent was drawn out of turn."""
    text = characters.text
    start = len(text[:accent].rstrip(" \r\n"))
    end = len(text) - len(text[accent + 1 :].lstrip(" \r\n"))
    if start == 0 or end == len(text):
        return []
    before, after = characters.box(start - 1), characters.box(end)
    size = characters.size(end)
    is_one_word = abs(after[0] - before[1]) < 0.12 * size and abs(after[2] - before[2]) < 0.5 * size
    return [at for at in range(start, end) if at != accent] if is_one_word else []
