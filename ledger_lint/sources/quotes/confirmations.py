"""The committed note of which quotes were seen in their sources. It holds hashes, and no source text."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from operator import attrgetter
from typing import Any, NamedTuple
from unicodedata import normalize

from ledger_lint.ledger.addresses import without_tokens
from ledger_lint.ledger.model import Entry
from ledger_lint.own_files import (
    COUNT,
    FLAG,
    TEXT,
    OwnFormat,
    as_record,
    list_of,
)
from ledger_lint.sources.verdict import MARKS, Mark

FORMAT = OwnFormat(
    2,
    dict.fromkeys(("key", "page", "quote_hash", "quote_sha256", "source_sha256", "date"), TEXT),
    {
        "masked_sha256": list_of(TEXT),
        "marks": list_of({"enum": list(MARKS)}),
        **dict.fromkeys(("is_page_unknown", "is_taken_back"), FLAG),
        "turn": COUNT,
        **dict.fromkeys(("draft", "work", "read_by"), TEXT),
    },
)


class Place(NamedTuple):
    """All that even a locator export says of a passage."""

    key: str
    page: str
    quote_hash: str

    @classmethod
    def of(cls, record: Entry) -> "Place":
        return cls(record.text("key") or "", record.page or "", record.text("quote_hash") or "")


Quote = tuple[Place, str, str | None]
"""A place, the digest of the exact quote, and the work."""


class Confirmation(NamedTuple):
    key: str
    page: str
    quote_hash: str
    quote_sha256: str
    """Of the exact quote, since `quote_hash` cannot tell `<200` from `>200`."""
    source_sha256: str
    date: str
    masked_sha256: tuple[str, ...] = ()
    """Of the forms that the quote takes in masked exports."""
    marks: tuple[Mark, ...] = ()
    is_page_unknown: bool = False
    draft: str = ""
    work: str | None = None
    """The record's identifier, by `work_of`. None in a line of version 1, which has only the key."""
    read_by: str = ""
    """The person who vouches for the quote, where no file confirmed it."""
    is_taken_back: bool = False
    """A source has since spoken against it. The line stays, as a merge can bring back a deleted one."""
    turn: int = 0
    """How often it was taken back or given again. Only the lines of its last turn count."""

    @property
    def place(self) -> Place:
        return Place(self.key, self.page, self.quote_hash)

    @property
    def quote(self) -> Quote:
        return self.place, self.quote_sha256, self.work

    def is_for(self, record: Entry) -> bool:
        """Whether a record at this place shows the confirmed quote, a masked form of it, or none."""
        quote = record.text("quote")
        return quote is None or digest(quote) in (self.quote_sha256, *self.masked_sha256)

    def to_json(self) -> dict[str, Any]:
        defaults = self._field_defaults
        return {
            name: value
            for name, value in self._asdict().items()
            if name not in defaults or value != defaults[name]
        }


def work_of(record: Entry) -> str:
    """A digest of the record's best identifier, which may be a private address; empty if it has none."""
    identifier = next(filter(None, map(record.text, ("doi", "isbn", "url"))), "")
    return identifier and digest(without_tokens(identifier).lower())[:16]


def digest(quote: str) -> str:
    """Wrapping a quote anew, or saving its accents in another Unicode form, changes nothing."""
    words = " ".join(normalize("NFC", quote).split())
    return sha256(words.encode("utf-8", "surrogatepass")).hexdigest()


def from_entries(entries: Iterable[Mapping[str, Any]]) -> list[Confirmation]:
    known = [_with_marks_of_today(as_record(Confirmation, entry)) for entry in entries]
    last = {one.quote: one.turn for one in sorted(known, key=attrgetter("turn"))}
    return [one for one in known if one.turn == last[one.quote]]


def _with_marks_of_today(one: Confirmation) -> Confirmation:
    """In a line of version 1, `negation` stands for any negation near the quote, governing or not."""
    if one.work is not None:
        return one
    return one._replace(marks=tuple("near-negation" if mark == "negation" else mark for mark in one.marks))
