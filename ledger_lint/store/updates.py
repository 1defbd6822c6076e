"""Changing and withdrawing records, and changing the header."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from ledger_lint.document import values
from ledger_lint.errors import Refused
from ledger_lint.findings import KeyPath
from ledger_lint.ledger import schema
from ledger_lint.ledger.model import DEFAULT_VERSION, Entry, Ledger, Record
from ledger_lint.project.loading import Subject
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.store import write
from ledger_lint.store.records import (
    Stored,
    editable,
    hash_like,
    record_by_id,
    stored,
    stored_header,
    stored_with_notices,
)
from ledger_lint.store.source_check import checked_against_sources

Changes = Mapping[str, Any]
"""Each value replaces a whole field, and None removes it. A key may be dotted, as in `locator.page`."""

_FIXED_IN_RECORD = {
    "id": "markers and reviews refer to it",
    "withdrawn": "use `ledger-lint withdraw` or the `withdraw_record` tool",
    "quote_hash": "a new `quote` gets its hash by itself",
    "provenance": "it says who wrote the record",
}
_FIXED_IN_HEADER = dict.fromkeys(("level", "max_words"), "only an export sets it")
_HEADER_ORDER = ("schema_version", "work", "description", "notes", "created")


def update_record(
    file: Path, id: str, changes: Changes, options: Options, check_sources: bool = True
) -> Stored:
    """A new `claim` or `importance` spreads to the claim's other records."""

    def change(project: Project, subject: Subject) -> write.Edit[Record]:
        ledger = editable(subject)
        record = record_by_id(ledger, id)
        if record.withdrawn:
            raise Refused(f"{id} is withdrawn and cannot be changed. Add a new record instead.")
        _refuse_fixed(ledger, changes, _FIXED_IN_RECORD)
        order = schema.field_order(ledger.version or DEFAULT_VERSION)
        updated = _with_new_hash(record, _changed(record.data, changes, order), order)
        if check_sources and any(updated.get(field) != record.get(field) for field in ("quote", "key")):
            [updated] = checked_against_sources(project, ledger, [updated])
        edits = [(record.path, updated), *_spread(ledger, record, updated, changes, order)]
        return write.Edit(values.with_values(ledger.document.value, edits), updated)

    written, record = write.edit(file, change, options)
    return stored_with_notices([record], written, check_sources)


def _refuse_fixed(ledger: Ledger, changes: Collection[str], fixed: Mapping[str, str]) -> None:
    fields = {key.partition(".")[0] for key in changes}
    if reasons := [f"`{field}` cannot be changed: {why}." for field, why in fixed.items() if field in fields]:
        raise Refused(f"Nothing was written to {ledger.file.name}:", reasons)


def _changed(data: Record, changes: Changes, order: Sequence[str]) -> Record:
    known = schema.known_keys("ledger-0.4.0", "ledger-0.5.0")
    for name, value in changes.items():
        key, _, rest = name.partition(".")
        if rest and name not in data and key in known:
            inner = data.get(key)
            value = _changed(inner if isinstance(inner, dict) else {}, {rest: value}, ()) or None
        else:
            key = name
        # Removing a misspelt field must not look like a success, so it is left for the rules to name.
        if value is None and (key in data or key in known):
            data = {other: item for other, item in data.items() if other != key}
        else:
            data = values.with_key(data, key, value, order)
    return data


def _with_new_hash(old: Entry, new: Record, order: Sequence[str]) -> Record:
    quote = new.get("quote")
    if quote == old.get("quote"):
        return new
    fresh = hash_like(old.get("quote_hash"), quote) if isinstance(quote, str) else None
    return _changed(new, {"quote_hash": fresh}, order)


def _spread(
    ledger: Ledger, old: Entry, new: Record, changes: Changes, order: Sequence[str]
) -> list[tuple[KeyPath, Record]]:
    shared = {key: changes[key] for key in ("claim", "importance") if key in changes}
    if "importance" in shared and shared["importance"] is None:
        shared["importance_reason"] = None
    # A record that moves to another claim must agree with that claim, not overwrite it.
    claim_id = old.text("claim_id")
    if not shared or claim_id is None or claim_id != new.get("claim_id"):
        return []
    siblings = (one for one in ledger.records if one is not old and one.text("claim_id") == claim_id)
    return [(one.path, _changed(one.data, shared, order)) for one in siblings]


def withdraw_record(file: Path, id: str, reason: str, options: Options) -> Stored:

    def change(project: Project, subject: Subject) -> write.Edit[Record]:
        ledger = editable(subject)
        record = record_by_id(ledger, id)
        if record.withdrawn:
            raise Refused(f"{id} is already withdrawn.")
        if not reason.strip():
            raise Refused("Give a reason for the withdrawal; it stays in the ledger.")
        withdrawn = {**record.data, "withdrawn": reason}
        return write.Edit(values.with_values(ledger.document.value, [(record.path, withdrawn)]), withdrawn)

    written, record = write.edit(file, change, options)
    return stored([record], written)


def update_header(file: Path, changes: Changes, options: Options) -> Stored:
    """Also gives a header to a ledger that has none."""

    def change(project: Project, subject: Subject) -> write.Edit[Record]:
        ledger = editable(subject)
        _refuse_fixed(ledger, changes, _FIXED_IN_HEADER)
        old = ledger.header.data if ledger.header else {"schema_version": ledger.version}
        header = _changed(old, changes, _HEADER_ORDER)
        return write.Edit(_with_header(ledger, header), header)

    written, header = write.edit(file, change, options)
    return stored_header(header, written)


def _with_header(ledger: Ledger, header: Record) -> Any:
    document, value = ledger.document, ledger.document.value
    if ledger.header:
        return values.with_values(value, [(ledger.header.path, header)])
    if document.format == "jsonl":
        return [{"ledger": header}, *(value or ())]
    if isinstance(value, dict):
        return {"ledger": header, **{key: item for key, item in value.items() if key != "ledger"}}
    return {"ledger": header, "records": value or []}
