"""Digests of what a review was about, to tell when it no longer applies.

They leave out ids, layout and bookkeeping, so that reformatting or renumbering a ledger changes nothing.
"""

import json
from collections.abc import Iterable
from hashlib import sha256
from typing import Any

from ledger_lint.ledger.model import QUOTE_FIELDS, Entry

# All of these survive an export at any level, so an export can stand in for its private original.
_REVIEWED = (
    *("claim", "claim_type", "contestable", "contestable_reason", "importance", "anchor", "key"),
    *("doi", "isbn", "url", "quote_hash", "relation", "justification", "retrieved_via"),
)
_NESTED = (
    *(("locator", part) for part in ("page", "section", "figure", "table")),
    ("analysis", "report", "sha256"),
    ("source_code", "sha256"),
)


def digest(value: Any) -> str:
    return sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:16]


def record_digest(record: Entry) -> str:
    return digest([*map(record.data.get, _REVIEWED), *(record.get(*path) for path in _NESTED)])


def quotes_digest(records: Iterable[Entry]) -> str:
    """Of the exact quotes, since a quote hash cannot tell `<200` from `>200`."""
    return digest(sorted([_words(record.text(field) or "") for field in QUOTE_FIELDS] for record in records))


def text_digest(*texts: str) -> str:
    """The same on every system, whatever git does to line ends."""
    return digest(list(map(_words, texts)))


def _words(text: str) -> str:
    return " ".join(text.split())
