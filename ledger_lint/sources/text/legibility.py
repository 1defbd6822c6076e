"""Whether a source's extracted text is its real text. Only then can a quote be called absent."""

import re
from collections.abc import Sequence
from unicodedata import category

from ledger_lint.sources.model import FEW_CHARACTERS, NO_CHARACTER
from ledger_lint.sources.text.source import Source

GUESSED_ENCODING = "is not saved as UTF-8, so its letters may have been misread"
_MOSTLY = 0.5
_UNMAPPED = re.compile(f"[{NO_CHARACTER}]")
_RESHAPED = re.compile("[\u0590-\u109f\u1780-\u17ff]")
"""Hebrew, Arabic, and the scripts of South and Southeast Asia."""
_FEWEST_CHARACTERS = 40


def why_illegible(source: Source, cited: Sequence[int], quote: str) -> str | None:
    """Why a source may hold a quote that its text lacks, as a clause that follows the file's name."""
    if source.is_guessed:
        return GUESSED_ENCODING
    if not source.is_pdf:
        return None if any(page.letters for page in source.folded) else "has no text"
    if len(_RESHAPED.findall(quote)) > len(quote) / 4:
        return "is in a script that PDFs often store in another order or shape"
    return why_lost(source, cited)


def why_lost(source: Source, cited: Sequence[int] = ()) -> str | None:
    """Why a PDF's text is not to be had on most pages, or on one of the `cited`."""
    sample = range(0, len(source.pages), max(1, len(source.pages) // 6))
    for is_lost, reason in (
        (_is_textless, "is a scan, or has pages with no text"),
        (_is_garbled, "has a font that maps characters wrongly"),
    ):
        lost = sum(is_lost(source, index) for index in sample)
        if not sample or 2 * lost > len(sample) or any(is_lost(source, index) for index in cited[:10]):
            return reason
    return None


def _is_textless(source: Source, index: int) -> bool:
    is_short = len(source.pages[index]) < FEW_CHARACTERS
    return not source.pages[index].strip() or (is_short and source.sheet(index).is_scanned)


def _is_garbled(source: Source, index: int) -> bool:
    """Whether a page has control codes, signs or letters that form no words, as from an unmapped font."""
    visible = re.sub(r"[\s0-9]|[.,_·-]", "", source.pages[index])
    if len(visible) < _FEWEST_CHARACTERS:
        return False
    letters = re.sub(r"[\W_]", "", visible)
    latin = re.sub("[^a-zA-Z]", "", letters).lower()
    is_alphabetic = len(re.findall("[\0-\u024f]", visible)) > _MOSTLY * len(visible)
    if len(_UNMAPPED.findall(visible)) > 0.1 * len(visible):
        return True
    if not is_alphabetic:
        return sum(category(character)[0] in "LM" for character in visible) < _MOSTLY * len(visible)
    vowels = sum(map(latin.count, "aeiouy"))
    return len(latin) < _MOSTLY * len(visible) or (len(latin) > 100 and vowels < 0.25 * len(latin))
