"""Finds a quote in any text: the whole of it, or a stretch too long to be a coincidence.

A ledger's own fields may not share even a short run with a quote, but other prose does so by chance.
"""

from collections.abc import Iterable, Iterator

from ledger_lint.ledger.copied import RunIndex
from ledger_lint.ledger.model import Entry
from ledger_lint.text.folding import bare_letters

LONG_RUN = 64


class LongRuns(RunIndex[Entry]):
    """The quotes of some records and their contexts, for text in `bare_letters`."""

    def __init__(self, records: Iterable[Entry]) -> None:
        super().__init__(passage for record in records for passage in _passages(record))


def _passages(record: Entry) -> Iterator[tuple[str, Entry, int]]:
    quote = bare_letters(record.text("quote") or "")
    yield quote, record, min(len(quote), LONG_RUN)
    for field in ("quote_prefix", "quote_suffix"):
        yield bare_letters(record.text(field) or ""), record, LONG_RUN
