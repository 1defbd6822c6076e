"""Creating a ledger, and adding, changing and withdrawing its records."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint.engine.formats import Subject
from ledger_lint.engine.options import Options
from ledger_lint.engine.project import Project
from ledger_lint.errors import Refused
from ledger_lint.ledger import hashes, schema, values
from ledger_lint.ledger.document import Format, format_of
from ledger_lint.ledger.model import DEFAULT_VERSION, Entry, Ledger
from ledger_lint.store import write

Record = dict[str, Any]
_FIXED_FIELDS = ("id", "withdrawn", "quote_hash", "provenance")


class Stored(NamedTuple):
    records: list[Record]
    """What was asked for, as it now stands in the ledger."""
    warnings: tuple[str, ...]


def ledger_value(header: Record, records: Sequence[Record], format: Format | None) -> Any:
    """A whole ledger, laid out for its format."""
    return (
        [{"ledger": header}, *records] if format == "jsonl" else {"ledger": header, "records": list(records)}
    )


def create_ledger(
    file: Path,
    work: Record,
    description: str | None = None,
    notes: str | None = None,
    version: str = DEFAULT_VERSION,
    options: Options | None = None,
) -> Record:
    given = {"description": description, "notes": notes, "created": date.today().isoformat()}
    header = {
        "schema_version": version,
        "work": work,
        **{key: text for key, text in given.items() if text is not None},
    }
    write.create(file, ledger_value(header, [], format_of(file)), options)
    return header


def as_ledger(subject: Subject) -> Ledger:
    if not isinstance(subject, Ledger):
        raise Refused(f"{subject.file.name} is not an evidence ledger.")
    return subject


def editable(subject: Subject) -> Ledger:
    ledger = as_ledger(subject)
    if ledger.is_redacted:
        raise Refused(
            f"{ledger.file.name} is a {ledger.level} export. Change its private original and export again."
        )
    if ledger.version is None:
        raise Refused(
            f"{ledger.file.name} has a format version newer than this ledger-lint knows; upgrade it."
        )
    return ledger


def record_by_id(ledger: Ledger, id: str) -> Entry:
    matches = [record for record in ledger.records if record.data.get("id") == id]
    if not matches:
        raise Refused(f"{ledger.file.name} has no record {id[:40]}. Ids read R-0001, R-0002 and so on.")
    if len(matches) > 1:
        raise Refused(f"{len(matches)} records have the id {id}. Give each its own id by hand first.")
    return matches[0]


def highest_number(ledger: Ledger, field: str) -> int:
    numbers = (re.fullmatch(r"[RC]-([0-9]{1,18})", record.text(field) or "") for record in ledger.records)
    return max((int(match[1]) for match in numbers if match), default=0)


def add_records(
    file: Path, drafts: Sequence[Record], provenance: Record | None, options: Options | None = None
) -> Stored:
    """Add all the drafts or none. `provenance` serves those that carry none of their own."""
    return add_drafts(file, lambda project, ledger: drafts, provenance, options)


def add_drafts(
    file: Path,
    make_drafts: Callable[[Project, Ledger], Sequence[Record]],
    provenance: Record | None,
    options: Options | None = None,
) -> Stored:
    """Like `add_records`, for drafts that depend on what the ledger holds under the lock."""
    added: list[Record] = []

    def change(project: Project, subject: Subject) -> write.Edit:
        ledger = editable(subject)
        added[:] = complete(ledger, make_drafts(project, ledger), provenance)
        value = ledger.document.value
        items = value.get("records") if isinstance(value, dict) else value
        if not isinstance(items, list | None):
            raise Refused(f"`records` in {ledger.file.name} is not a list; mend it first.")
        return write.Edit(values.with_values(value, [(ledger.records_path, [*(items or ()), *added])]))

    return _stored(added, write.edit(file, change, options))


def complete(ledger: Ledger, drafts: Sequence[Record], provenance: Record | None) -> list[Record]:
    """The drafts with ids, hashes and dates filled in."""
    next_claim = highest_number(ledger, "claim_id") + 1
    given = [re.fullmatch(r"C-([0-9]{1,18})", str(draft.get("claim_id"))) for draft in drafts]
    next_claim = max([next_claim, *(int(match[1]) + 1 for match in given if match)])
    order = schema.field_order(ledger.version or DEFAULT_VERSION)
    records: list[Record] = []
    reasons: list[str] = []
    for number, draft in enumerate(drafts, highest_number(ledger, "id") + 1):
        record = {key: value for key, value in draft.items() if value is not None}
        place = f"record {len(records) + 1}: " if len(drafts) > 1 else ""
        reasons += [place + reason for reason in _objections(record)]
        record = {"contestable": True, **record, "id": f"R-{number:04}"}
        if "claim_id" not in record:
            record["claim_id"], next_claim = f"C-{next_claim:04}", next_claim + 1
        if isinstance(quote := record.get("quote"), str) and quote.strip():
            record.setdefault("quote_hash", hashes.quote_hash(quote))
        if isinstance(author := provenance or record.get("provenance"), dict):
            record["provenance"] = {**author, "date": author.get("date") or date.today().isoformat()}
        records.append({**{key: record[key] for key in order if key in record}, **record})
    if reasons:
        raise Refused(f"Nothing was written to {ledger.file.name}:", reasons)
    return records


def _objections(draft: Record) -> list[str]:
    reasons = [f"Leave out `{key}`: {why}." for key, why in _ASSIGNED.items() if key in draft]
    quote, given = draft.get("quote"), draft.get("quote_hash")
    version = hashes.hash_version(given)
    if given is not None and quote is None:
        reasons.append(
            "There is a `quote_hash` but no `quote`. Give the quote; the hash is computed for you."
        )
    elif given is not None and isinstance(quote, str) and given != hashes.quote_hash(quote, version or "2"):
        reasons.append("`quote_hash` does not match `quote`. Leave it out; it is computed for you.")
    return reasons


_ASSIGNED = {"id": "the next free one is assigned", "withdrawn": "add the record first, then withdraw it"}


def update_record(file: Path, id: str, changes: Mapping[str, Any], options: Options | None = None) -> Stored:
    """Null removes a field. `claim` and `importance` spread to the claim's other records."""
    updated: list[Record] = []

    def change(project: Project, subject: Subject) -> write.Edit:
        ledger = editable(subject)
        record = record_by_id(ledger, id)
        if record.withdrawn:
            raise Refused(f"{id} is withdrawn and cannot be changed. Add a new record instead.")
        if fixed := [f"`{field}` cannot be changed." for field in _FIXED_FIELDS if field in changes]:
            raise Refused(
                "A new `quote` gets its hash by itself, and withdrawing has its own command.", fixed
            )
        order = schema.field_order(ledger.version or DEFAULT_VERSION)
        updated[:] = [_with_new_hash(record, _changed(record.data, changes, order), order)]
        edits = [(record.path, updated[0])]
        shared = {key: changes[key] for key in ("claim", "importance") if key in changes}
        if "importance" in shared and shared["importance"] is None:
            shared["importance_reason"] = None
        # A record that moves to another claim must agree with that claim, not overwrite it.
        if shared and (claim_id := record.text("claim_id")) == updated[0].get("claim_id"):
            siblings = [
                one for one in ledger.records if one is not record and one.text("claim_id") == claim_id
            ]
            edits += [(one.path, _changed(one.data, shared, order)) for one in siblings]
        return write.Edit(values.with_values(ledger.document.value, edits))

    return _stored(updated, write.edit(file, change, options))


def _changed(data: Record, changes: Mapping[str, Any], order: Sequence[str]) -> Record:
    for key, value in changes.items():
        data = values.with_key(data, key, value, order)
    return {key: value for key, value in data.items() if value is not None or key not in changes}


def _with_new_hash(old: Entry, new: Record, order: Sequence[str]) -> Record:
    quote = new.get("quote")
    if quote == old.get("quote"):
        return new
    version = "1" if hashes.hash_version(old.get("quote_hash")) == "1" else "2"
    return _changed(
        new, {"quote_hash": hashes.quote_hash(quote, version) if isinstance(quote, str) else None}, order
    )


def withdraw_record(file: Path, id: str, reason: str, options: Options | None = None) -> Stored:
    withdrawn: list[Record] = []

    def change(project: Project, subject: Subject) -> write.Edit:
        ledger = editable(subject)
        record = record_by_id(ledger, id)
        if record.withdrawn:
            raise Refused(f"{id} is already withdrawn.")
        if not reason.strip():
            raise Refused("Give a reason for the withdrawal; it stays in the ledger.")
        withdrawn[:] = [{**record.data, "withdrawn": reason}]
        return write.Edit(values.with_values(ledger.document.value, [(record.path, withdrawn[0])]))

    return _stored(withdrawn, write.edit(file, change, options))


def _stored(records: list[Record], written: write.Written) -> Stored:
    return Stored(records, tuple(warning.sentence() for warning in written.warnings))
