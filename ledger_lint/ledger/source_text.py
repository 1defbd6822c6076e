"""The quotes that public text must not repeat."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from ledger_lint.ledger import copied, hashes
from ledger_lint.ledger.model import QUOTE_FIELDS, Entry, Ledger


def normal_quotes(ledgers: Iterable[Ledger]) -> Iterator[tuple[str, Entry]]:
    for ledger in ledgers:
        for record in ledger.records:
            for field in QUOTE_FIELDS:
                if type(text := record.data.get(field)) is str:
                    yield hashes.normal_form(text), record


class SourceText:
    """The quotes of the full ledgers that we can see."""

    def __init__(self, originals: Sequence[Ledger], allowed: Sequence[str]) -> None:
        self._allowed = allowed
        quotes = dict(normal_quotes(originals))
        self._index = copied.RunIndex((quote, record, copied.RUN) for quote, record in quotes.items())
        self._hashes = {
            one.text("quote_hash") for ledger in originals for one in ledger.records if one.text("quote")
        }

    def unseen(self, ledger: Ledger) -> dict[str, Entry]:
        """By hash, the records whose quotes are in no ledger that we can see."""
        hashed = ((record.text("quote_hash"), record) for record in ledger.records)
        return {value: record for value, record in hashed if value and value not in self._hashes}

    def finder(self, ledger: Ledger) -> Callable[[str], Entry | None]:
        """A function that gives the record whose quote a text repeats, if there is one."""
        unseen = self.unseen(ledger)
        search = hashes.HashSearch(unseen)

        @cache
        def quoted_record(text: str) -> Entry | None:
            parts = copied.own_parts(text, self._allowed)
            for part in parts:
                if record := self._index.owner_of(part):
                    return record
            if not (parts and unseen):
                return None
            for span in search.spans(text, copied.RUN):
                if copied.own_parts(text[span.start : span.end], self._allowed):
                    return unseen[span.quote_hash]
            return None

        return quoted_record
