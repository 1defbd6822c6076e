"""Starts a PDF note with a short version that Chrome shows whole and unchanged.

Chrome draws a note in a box of 200 by 200 points, in Helvetica of 12 points. The box does not scroll, and
Chrome silently leaves out every character that Helvetica lacks. So the short version holds only lines that
fit and have no such character, and it names the page that has the whole note. For the viewers that scroll,
the whole note also follows, below the edge of Chrome's box.
"""

from collections.abc import Iterable, Sequence
from unicodedata import normalize

from ledger_lint.output.embed.typesetting import WESTERN, rows_of, width_of

Wordings = Sequence[str]
"""Ways to say one thing, the fullest first."""

_ROW_WIDTH = 194 / 12 * 1000
_ROWS_SEEN = 13
"""Those below the author's name, on any system. Some systems' fonts leave room for 16."""
_ROWS_BEFORE_THE_WHOLE = 18


def note_text(short: Iterable[Wordings], last: str, whole: Iterable[str]) -> str:
    """The short version has the fullest wording that fits of each thing, up to the first that has none."""
    rows, end = list[str](), _rows(last)
    for wordings in short:
        room = _ROWS_SEEN - len(end) - len(rows)
        if not (fitting := next((own for own in map(_rows, wordings) if 0 < len(own) <= room), None)):
            break
        rows += fitting
    rows += end
    return "\n".join([*rows, *[""] * (_ROWS_BEFORE_THE_WHOLE - len(rows)), *whole])


def _rows(text: str) -> list[str]:
    """Empty if the box would lose a character or break a word."""
    text = " ".join(words := normalize("NFC", text).split())
    is_intact = WESTERN.issuperset(text) and all(width_of(word) <= _ROW_WIDTH for word in words)
    return rows_of(text, _ROW_WIDTH) if is_intact else []
