"""What a reviewer compares: the manuscript's sentence, and the passage that is put under it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ledger_lint.ledger.hashes import normal_form
from ledger_lint.ledger.signature import Signature

_COPIED = 48
"""Letters and digits in a row: about nine words, so that a note may still use the source's terms."""


class Pair(NamedTuple):
    sentence: str | None
    """As the manuscript has it now. None if neither the anchor nor the remembered words lead to it."""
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


class Background(NamedTuple):
    """What else a reviewer should know of a record."""

    state: str
    """That of the citations which it covers."""
    state_reason: str
    sentence_before: str | None
    """What the record backed, if the sentence has changed since and nobody has accepted that."""
    sentence_accepted_by: Signature | None
    quote_changed_by: Signature | None

    def to_json(self) -> dict[str, Any]:
        told = {name: value for name, value in self._asdict().items() if value}
        return {name: one.to_json() if isinstance(one, Signature) else one for name, one in told.items()}


class Unsettled(NamedTuple):
    """An open or disputed citation. In a ledger without citations, such a record."""

    name: str
    """Its key and place, or the record's id."""
    state: str
    reason: str
    sentence: str
    records: Sequence[str]


def marked(before: str, passage: str, after: str) -> str:
    """For plain text, which has no colour."""
    return f"{before}>>> {passage} <<<{after}"
