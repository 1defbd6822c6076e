"""What a reviewer compares: the manuscript's sentence, and the passage that is put under it."""

from collections.abc import Sequence
from typing import NamedTuple


class Pair(NamedTuple):
    sentence: str | None
    """As the manuscript has it now. None if the record's anchor does not lead to one sentence."""
    sentence_at: str | None
    context: dict[str, str] | None
    """The `passage` as its source has it, with the text `before` and `after`. None without the source."""
    marks: Sequence[str]
    """What may mislead about the quote, in sentences that hold no source text."""
    quote_check: str | None


def marked(before: str, passage: str, after: str) -> str:
    """For plain text, which has no colour."""
    return f"{before}>>> {passage} <<<{after}"
