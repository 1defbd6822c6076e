"""The committed note of which quotes were seen in their sources. It holds hashes, and no source text.

It has one JSON object a line, sorted, so that git can merge two versions by keeping the lines of both.
"""

import json
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple
from unicodedata import normalize

from ledger_lint.ledger.model import Entry
from ledger_lint.sources.verdict import MARKS, Mark
from ledger_lint.text.decoding import decode_exactly

_VERSION = 1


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
        return json.dumps({"version": _VERSION, **fields})


class Confirmations(NamedTuple):
    known: list[Confirmation]
    other_lines: list[str]
    """Those of a later version, or damaged. They confirm nothing, and are kept."""


def digest(quote: str) -> str:
    """Wrapping a quote anew, or saving its accents in another Unicode form, changes nothing."""
    words = " ".join(normalize("NFC", quote).split())
    return sha256(words.encode("utf-8", "surrogatepass")).hexdigest()


def parse(data: bytes) -> Confirmations:
    found = Confirmations([], [])
    for line in filter(None, map(str.strip, decode_exactly(data, "replace").splitlines())):
        if confirmation := _from_line(line):
            found.known.append(confirmation)
        elif not line.startswith(("<<<<<<<", "|||||||", "=======", ">>>>>>>")):
            found.other_lines.append(line)
    return found


def _from_line(line: str) -> Confirmation | None:
    try:
        stored = json.loads(line)
        if stored["version"] != _VERSION:
            return None
        return Confirmation(
            key=str(stored["key"]),
            page=str(stored["page"]),
            quote_hash=str(stored["quote_hash"]),
            quote_sha256=str(stored["quote_sha256"]),
            source_sha256=str(stored["source_sha256"]),
            date=str(stored["date"]),
            masked_sha256=tuple(map(str, stored.get("masked_sha256", ()))),
            marks=tuple(mark for mark in MARKS if mark in stored.get("marks", ())),
            is_page_unknown=bool(stored.get("is_page_unknown")),
            draft=str(stored.get("draft", "")),
        )
    except (ValueError, KeyError, TypeError, RecursionError):
        return None


def to_bytes(known: Iterable[Confirmation], other_lines: Iterable[str], line_end: str) -> bytes:
    lines = sorted({*(one.to_line() for one in known), *other_lines})
    return "".join(line + line_end for line in lines).encode()
