"""How much a quote must say to single out a passage."""

from ledger_lint.ledger.hashes import normal_form

FEWEST_WORDS = 4
FEWEST_LETTERS = 20
_FEWEST_IDEOGRAPHS = 8


def is_too_short(quote: str) -> bool:
    """Some scripts have no spaces and some languages long words, so enough of either measure will do."""
    if len(quote.split(maxsplit=FEWEST_WORDS)) >= FEWEST_WORDS:
        return False
    letters = normal_form(quote)
    return (
        len(letters) < FEWEST_LETTERS and sum(letter >= "\u2e80" for letter in letters) < _FEWEST_IDEOGRAPHS
    )
