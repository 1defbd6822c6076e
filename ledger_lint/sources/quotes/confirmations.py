"""The committed note of which quotes were seen in their sources. It holds hashes, and no source text.

It has one JSON object a line, sorted, so that git can merge two versions by keeping the lines of both.
"""

import json
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple
from unicodedata import normalize

from ledger_lint.ledger.model import Entry
from ledger_lint.own_files import (
    FLAG,
    TEXT,
    OwnFormat,
    as_record,
    list_of,
)
from ledger_lint.sources.verdict import MARKS, Mark

_FORMAT = OwnFormat(
    1,
    dict.fromkeys(("key", "page", "quote_hash", "quote_sha256", "source_sha256", "date"), TEXT),
    {
        "masked_sha256": list_of(TEXT),
        "marks": list_of({"enum": list(MARKS)}),
        "is_page_unknown": FLAG,
        "draft": TEXT,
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

    @property
    def place(self) -> Place:
        return Place(self.key, self.page, self.quote_hash)

    def is_for(self, record: Entry) -> bool:
        """Whether a record at this place shows the confirmed quote, a masked form of it, or none."""
        quote = record.text("quote")
        return quote is None or digest(quote) in (self.quote_sha256, *self.masked_sha256)

    def to_line(self) -> str:
        fields = {
            name: value for name, value in self._asdict().items() if value or name not in self._field_defaults
        }
        return json.dumps({"version": _FORMAT.version, **fields})


class Confirmations(NamedTuple):
    known: list[Confirmation]
    other_lines: list[str]
    """Those of a later version, or damaged. They confirm nothing, and are kept."""


def digest(quote: str) -> str:
    """Wrapping a quote anew, or saving its accents in another Unicode form, changes nothing."""
    words = " ".join(normalize("NFC", quote).split())
    return sha256(words.encode("utf-8", "surrogatepass")).hexdigest()


def parse(data: bytes) -> Confirmations:
    entries, other_lines = _FORMAT.load_lines(data)
    return Confirmations([as_record(Confirmation, entry) for entry in entries], other_lines)


def to_bytes(known: Iterable[Confirmation], other_lines: Iterable[str], line_end: str) -> bytes:
    lines = sorted({*(one.to_line() for one in known), *other_lines})
    return "".join(line + line_end for line in lines).encode()
