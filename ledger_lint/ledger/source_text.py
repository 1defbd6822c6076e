"""The quotes that public text must not repeat."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from ledger_lint.findings import KeyPath
from ledger_lint.ledger import copied, hashes
from ledger_lint.ledger.model import QUOTE_FIELDS, Entry, Ledger, strings_in
from ledger_lint.text.folding import bare_letters


class Wording(NamedTuple):
    """What the authors print in their own work, in `bare_letters`."""

    letters: str = ""
    gap: str = ""
    """Why the manuscript, or a part of it, could not be read."""


def claim_and_anchor(record: Entry) -> Iterator[tuple[KeyPath, str]]:
    """The texts that a record takes from the manuscript."""
    for field in ("claim", "anchor"):
        yield from strings_in(record.data.get(field), (field,))


def normal_quotes(ledgers: Iterable[Ledger]) -> Iterator[tuple[str, Entry]]:
    for ledger in ledgers:
        for record in ledger.records:
            for field in QUOTE_FIELDS:
                if type(text := record.data.get(field)) is str:
                    yield hashes.normal_form(text), record


class SourceText:
    """The quotes of the full ledgers that we can see."""

    def __init__(self, originals: Sequence[Ledger], allowed: Sequence[str]) -> None:
        self._originals, self._allowed = originals, allowed
        self._hashes = {
            one.text("quote_hash") for ledger in originals for one in ledger.records if one.text("quote")
        }

    @cached_property
    def _index(self) -> copied.RunIndex[Entry]:
        quotes = dict(normal_quotes(self._originals))
        return copied.RunIndex((quote, record, copied.RUN) for quote, record in quotes.items())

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

    def passage_finder(self, ledger: Ledger) -> Callable[[str], list[copied.Run[Entry]]]:
        """A function that gives a text's whole quotes and long runs of one. A paraphrase has none."""
        unseen = self.unseen(ledger)
        search = hashes.HashSearch(unseen)

        @cache
        def passages(text: str) -> list[copied.Run[Entry]]:
            if len(normal := hashes.normal_form(text)) < copied.RUN:
                return []
            spans = search.spans(text, copied.RUN) if unseen else ()
            by_hash = (
                copied.Run(unseen[one.quote_hash], bare_letters(text[one.start : one.end]), 0)
                for one in spans
            )
            near = dict.fromkeys(run.record for run in self._index.in_letters(normal))
            return [*(copied.LongRuns(near).in_letters(bare_letters(text)) if near else ()), *by_hash]

        return passages
