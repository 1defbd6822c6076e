"""How much a quote must say to single out a passage."""

from ledger_lint.ledger.hashes import normal_form
from ledger_lint.text.words import HANGUL, IDEOGRAPHS, is_written_in

FEWEST_WORDS = 4
FEWEST_LETTERS = 20
_FEWEST_IDEOGRAPHS = 8


def is_too_short(quote: str) -> bool:
    """Whether a quote has both few words and few letters. Some scripts have no spaces to count words by."""
    if len(quote.split(maxsplit=FEWEST_WORDS)) >= FEWEST_WORDS:
        return False
    letters = normal_form(quote)
    ideographs = sum(is_written_in(IDEOGRAPHS + HANGUL, letter) for letter in letters)
    return len(letters) < FEWEST_LETTERS and ideographs < _FEWEST_IDEOGRAPHS
