"""Export levels: how much of a quote each one keeps."""

import re
from typing import Literal

from ledger_lint.text.words import UNSPACED, is_written_in

Level = Literal["full", "masked", "locator"]
LEVELS: tuple[Level, ...] = ("full", "masked", "locator")
CUT = "…"
MAX_FOCUS_WORDS = 25
_EDGE_WORDS = 3
_LONGEST_UNSPACED_WORD = 8
_LONGEST_PLAIN_WORD = 30
# Chemical names and peptides are long too, but have digits or capitals at their joints.
_GLUED = r"(?<=[^\W\d_]{2})[-_.\u00b7\u200b\u2010-\u2015\u2060]+(?=[^\W\d_A-Z])"
_MOST_JOINTS = 6
_RUN_TOGETHER = r"[a-z]{64,}"


def author_of_notes(level: str) -> str:
    """The name that signs the notes in a PDF or Word copy of a paper, and so tells the copy's level."""
    return f"ledger-lint ({level})"


def has_unspaced_passage(text: str) -> bool:
    """Whether some "word" is really a passage: its script has no spaces, or they were lost or replaced."""
    return any(_is_passage(word) for word in text.split() if len(word) > _LONGEST_UNSPACED_WORD)


def _is_passage(word: str) -> bool:
    if not word.isascii() and sum(map(_is_unspaced_letter, word)) > _LONGEST_UNSPACED_WORD:
        return True
    if len(word) <= _LONGEST_PLAIN_WORD or "/" in word:
        return False
    # A gene sequence is long too, but has few letters.
    is_run_together = any(len(set(run)) > 10 for run in re.findall(_RUN_TOGETHER, word))
    return is_run_together or len(re.findall(_GLUED, word)) > _MOST_JOINTS


def _is_unspaced_letter(character: str) -> bool:
    is_punctuation = "\u3000" <= character <= "\u303f"
    return is_written_in(UNSPACED, character) and not is_punctuation


def focus_words(quote: str, focus: str) -> range:
    """The indexes of the quote's words that make up the focus. Raises ValueError with the reason."""
    start = quote.find(focus)
    if start < 0:
        raise ValueError("does not occur in `quote`")
    if quote.find(focus, start + 1) >= 0:
        raise ValueError("occurs more than once in `quote`")
    before, after = quote[:start], quote[start + len(focus) :]
    if before[-1:].strip() or after[:1].strip():
        raise ValueError("does not start and end at white space in `quote`")
    first, length = len(before.split()), len(focus.split())
    if length > MAX_FOCUS_WORDS:
        raise ValueError(f"has {length} words, and {MAX_FOCUS_WORDS} is the most")
    return range(first, first + length)


def mask(quote: str, max_words: int | None = None, focus: str | None = None) -> str:
    """The quote as a masked export holds it. Raises ValueError with the reason if it has no such form."""
    words = quote.split()
    if max_words is None:
        edge = min(_EDGE_WORDS, len(words) // 4)
        masked = " ".join([*words[:edge], CUT, *words[len(words) - edge :]])
        return CUT if has_unspaced_passage(masked) else masked
    if has_unspaced_passage(quote):
        raise ValueError("its quote has a passage without spaces, where a word budget limits nothing")
    if len(words) <= max_words:
        return " ".join(words)
    if focus is None:
        return " ".join([*words[: (max_words + 1) // 2], CUT, *words[len(words) - max_words // 2 :]])
    try:
        centre = focus_words(quote, focus)
    except ValueError as reason:
        raise ValueError(f"its `quote_focus` {reason}") from None
    if len(centre) > max_words:
        raise ValueError(f"its `quote_focus` has {len(centre)} words, more than the budget of {max_words}")
    start = min(max(centre.start - (max_words - len(centre)) // 2, 0), len(words) - max_words)
    end = start + max_words
    before, after = [CUT] if start > 0 else [], [CUT] if end < len(words) else []
    return " ".join([*before, *words[start:end], *after])


def is_within_budget(masked: str, max_words: int | None) -> bool:
    words = masked.split()
    if has_unspaced_passage(masked):
        return False
    if max_words is not None:
        return len(words) - words.count(CUT) <= max_words
    cuts = (index for index, word in enumerate(words) if word == CUT)
    return any(max(cut, len(words) - cut - 1) <= _EDGE_WORDS for cut in cuts)
