"""Digests of what a review was about, to tell when it no longer applies.

They leave out ids, layout and bookkeeping, so that reformatting or renumbering a ledger changes nothing.
"""

import json
from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import Any

from ledger_lint.document.values import dig, with_values
from ledger_lint.ledger.addresses import cleaned, without_tokens
from ledger_lint.ledger.model import QUOTE_FIELDS, Entry

# All of these survive an export at any level, so an export can stand in for its private original.
_REVIEWED = (
    *("claim", "claim_type", "contestable", "contestable_reason", "importance", "anchor", "key"),
    *("doi", "isbn", "url", "quote_hash", "relation", "justification", "retrieved_via"),
)
_ARTIFACTS = (("analysis", "report", "sha256"), ("source_code", "sha256"))
_NESTED = (*(("locator", part) for part in ("page", "section", "figure", "table")), *_ARTIFACTS)


def digest(value: Any) -> str:
    return sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:16]


def record_digest(record: Entry) -> str:
    data = with_values(record.data, cleaned(record.data))
    return digest([*map(data.get, _REVIEWED), *(dig(data, *path) for path in _NESTED)])


def tie_digest(words: Sequence[str], record: Entry) -> str:
    """Of what a judgement of one record is about: a sentence's words, and the evidence put under them."""
    work = (record.text("doi") or "").lower() or record.text("key")
    artifacts = (record.get(*path) for path in _ARTIFACTS)
    return digest([words, work, record.text("quote_hash"), record.text("relation"), *artifacts])


def loose_tie_digest(words: Sequence[str], record: Entry, title: str | None) -> str:
    """Like `tie_digest`, but it outlasts a renamed key, and a new relation unless one is `contrasts`.

    `title` is the cited work's in the bibliography.
    """
    names = (without_tokens(record.text(field) or "") for field in ("quote_hash", "doi", "isbn", "url"))
    evidence = next(filter(None, [*names, title]), record.text("key"))
    is_contrary = record.text("relation") == "contrasts"
    return digest([words, evidence, is_contrary, *(record.get(*path) for path in _ARTIFACTS)])


def quotes_digest(records: Iterable[Entry]) -> str:
    """Of the exact quotes, since a quote hash cannot tell `<200` from `>200`."""
    return digest(sorted([_words(record.text(field) or "") for field in QUOTE_FIELDS] for record in records))


def text_digest(*texts: str) -> str:
    """The same on every system, whatever git does to line ends."""
    return digest(list(map(_words, texts)))


def _words(text: str) -> str:
    return " ".join(text.split())
