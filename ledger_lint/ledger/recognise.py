"""Tells ledgers and AI Evidence from other JSON and YAML by content, even when they do not parse."""

import re
from functools import partial
from typing import Any

from ledger_lint.ledger.evidence import EvidenceFile
from ledger_lint.ledger.model import Ledger

NAMED_LEDGER = re.compile(r"\.ledger\.(?:jsonl|ndjson|json|yaml|yml)\Z", re.IGNORECASE)
_RECORD_KEYS = frozenset(("claim_id", "claim", "claim_type", "key", "relation", "provenance", "quote"))
_TELLING_KEYS = frozenset(("contestable", "anchor", "retrieved_via", "quote_hash"))
_HEAD = 256 * 1024


def may_be_ledger(head: bytes) -> bool:
    """A quick test of a file's first bytes, as UTF-8, that spares most files a parse."""
    head = head[:_HEAD]
    return (b"schema_version" in head and b"ledger" in head and b"work" in head) or (
        b"claim" in head and any(word in head for word in (b"C-0", *map(str.encode, _TELLING_KEYS)))
    )


def is_ledger(ledger: Ledger) -> bool:
    header = ledger.header
    if header and "work" in header.data and isinstance(header.get("schema_version"), str | float):
        return True
    if any(_is_like_a_record(record.data) for record in ledger.records[:1000]):
        return True
    return not ledger.is_whole and not ledger.records and _reads_like_a_ledger(ledger.document.text[:_HEAD])


def has_misplaced_records(value: Any) -> bool:
    """Whether records stand at the top of a file under another key than `records`."""
    lists = (one for one in value.values() if isinstance(one, list)) if isinstance(value, dict) else ()
    return any(isinstance(item, dict) and _is_like_a_record(item) for one in lists for item in one[:1000])


def _is_like_a_record(data: dict[str, Any]) -> bool:
    if "claim" not in data and "claim_id" not in data:
        return False
    if re.fullmatch(r"R-[0-9]{4,} C-[0-9]{4,}", f"{data.get('id')} {data.get('claim_id')}"):
        return not _TELLING_KEYS.isdisjoint(data) or len(_RECORD_KEYS.intersection(data)) >= 4
    has_id = isinstance(data.get("id") or data.get("claim_id"), str | int)
    return has_id and len(_TELLING_KEYS.intersection(data)) >= 2 and len(_RECORD_KEYS.intersection(data)) >= 3


def _reads_like_a_ledger(text: str) -> bool:
    has = partial(_has_key, text)
    if has("ledger") and has("schema_version", r"[0-9]+\.[0-9]") and has("work"):
        return True
    telling = sum(map(has, _TELLING_KEYS))
    return has("claim_id", "C-[0-9]{4}") and (telling >= 2 or (has("id", "R-[0-9]{4}") and has("claim")))


def may_be_evidence(data: bytes) -> bool:
    return b"evidence_version" in data and b"claim_text" in data


def is_evidence(evidence: EvidenceFile) -> bool:
    """Unrelated formats have an `evidence_version` too, so it takes all three keys."""
    keys = {"evidence_version", "claim_text", "synthesis_role"}
    if any(keys <= record.data.keys() for record in evidence.records):
        return True
    if evidence.is_whole:
        return False
    has = partial(_has_key, evidence.document.text)
    # A file may be cut off before its first role.
    is_telling = has("synthesis_role", "[a-z]") or (has("evidence_id") and has("fetched_at"))
    return has("evidence_version", "[0-9]") and has("claim_text") and is_telling


def _has_key(text: str, key: str, value: str = "") -> bool:
    # With the literal first, the engine can skip ahead in a large file.
    return re.search(rf"""{key}(?<!\w{key})["'”]?[ \t]*:[ \t]*["'“]?{value}""", text) is not None
