"""What a reviewer compares: the manuscript's sentence, and the passage that is put under it."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger_lint.ledger.hashes import normal_form

_COPIED = 48
"""Letters and digits in a row: about nine words, so that a note may still use the source's terms."""


class Pair(NamedTuple):
    sentence: str | None
    """As the manuscript has it now. None if the record's anchor does not lead to one sentence."""
    sentence_at: str | None
    context: dict[str, str] | None
    """The `passage` as its source has it, with the text `before` and `after`. None without the source."""
    marks: Sequence[str]
    """What may mislead about the quote, in sentences that hold no source text."""
    quote_check: str | None

    def has_context_in(self, text: str) -> bool:
        """Whether the text repeats the source's words on either side of the passage."""
        sides = [normal_form(self.context[side]) for side in ("before", "after")] if self.context else []
        letters = normal_form(text)
        runs = (letters[start : start + _COPIED] for start in range(len(letters) - _COPIED + 1))
        return any(run in side for run in runs for side in sides)


def marked(before: str, passage: str, after: str) -> str:
    """For plain text, which has no colour."""
    return f"{before}>>> {passage} <<<{after}"
