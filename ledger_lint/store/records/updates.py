"""Changing and withdrawing records, and changing the header."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint.document import values
from ledger_lint.errors import Refused
from ledger_lint.findings import Finding
from ledger_lint.ledger import schema
from ledger_lint.ledger.ids import NEW_CLAIM
from ledger_lint.ledger.model import DEFAULT_VERSION, QUOTE_FIELDS, Entry, Ledger, Record
from ledger_lint.ledger.signature import Signature
from ledger_lint.project.loading import Subject
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.project.pairing import only_in_export, pairing_of
from ledger_lint.store import write
from ledger_lint.store.content import with_changes
from ledger_lint.store.news import News
from ledger_lint.store.records import numbering, related, versions
from ledger_lint.store.records.adding import (
    Stored,
    as_ledger,
    editable,
    hash_like,
    record_by_id,
    stored,
    stored_header,
    stored_with_notices,
)
from ledger_lint.store.records.completion import with_hashes
from ledger_lint.store.records.source_check import NOTES, checked_against_sources, copied_from_sources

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


class Update(NamedTuple):
    id: str
    changes: Changes


def update_record(
    file: Path, id: str, changes: Changes, by: Signature, options: Options, check_sources: bool = True
) -> Stored:
    """A new `claim` or `importance` spreads to the claim's other records, in related ledgers too.

    Giving an `anchor`, even the same one, accepts the sentence that it finds.
    """
    return _update(file, _Batch([Update(id, changes)], check_sources, is_numbered=False), by, options)


def update_records(
    file: Path, updates: Sequence[Update], by: Signature, options: Options, check_sources: bool = True
) -> Stored:
    """In order, and all or none. There is a record for each update, in its final state."""
    return _update(file, _Batch(updates, check_sources, is_numbered=True), by, options)


def _update(file: Path, batch: "_Batch", by: Signature, options: Options) -> Stored:
    paths, ids = related.with_related([file], options), [one.id for one in batch.updates]
    (written, records), *others = write.edit_together(paths, batch.edits, options, ids=ids)
    assert written.before is not None
    before = as_ledger(written.before.load(written.subject.file, forced=True) or written.subject)
    quotes = {record.text("id"): record.get("quote") for record in before.records}
    news = News(
        by=by,
        anchored={one.id for one in batch.updates if "anchor" in _fields(one.changes)},
        requoted={one["id"] for one in records if one.get("quote") != quotes.get(one["id"])},
        before=[*before.records, *only_in_export(written.before, before)[1]],
    )
    done = stored_with_notices(records, written, batch.check_sources, news)
    spread = (
        f"The claim was changed in {one.subject.file.name} too."
        for one, _ in others
        if not as_ledger(one.subject).is_redacted
    )
    return Stored(records, (*done.warnings, *spread))


class _Batch(NamedTuple):
    updates: Sequence[Update]
    check_sources: bool
    is_numbered: bool
    """Each reason for a refusal starts by naming its update."""

    def edits(self, opened: Sequence[write.Opened]) -> dict[Path, write.Edit[list[Record]]]:
        project, ledger = opened[0].project, editable(opened[0].subject)
        others = [as_ledger(one.subject) for one in opened[1:]]
        family = [ledger, *(one for one in others if not one.is_redacted)]
        export, borrowed = only_in_export(project, ledger)
        holders = [*family, export] if export else family
        state = {record: record.data for one in holders for record in one.records}
        reasons = list(self._apply_all(project, ledger, state))
        by_id = {record.text("id"): record for record in (*borrowed, *ledger.records)}
        for own, twin in pairing_of(project, ledger, export).twins.items() if export else ():
            if own in state and state[own] is not own.data:
                state[twin] = {
                    **twin.data,
                    **{field: state[own].get(field) for field in ("claim", "claim_id")},
                }
        records = [state[by_id[update.id]] for update in self.updates if update.id in by_id]
        for other in family[1:]:
            reasons += related.disagreements(records, map(state.__getitem__, other.live), other.file.name)
        if others:
            reasons += related.ambiguities([ledger, *others], records)
        value = versions.raised(project, ledger, with_changes(ledger, state), records)
        edits = {ledger.file: write.Edit(value, records, explain=self._explain)}
        if reasons:
            raise write.refusal(ledger.file, reasons + write.objections(opened[0], edits[ledger.file]))
        changed = (one for one in family[1:] if any(state[own] != own.data for own in one.records))
        edits |= {one.file: write.Edit(with_changes(editable(one), state), records) for one in changed}
        if export and any(state[one] != one.data for one in borrowed):
            edits[export.file] = write.Edit(with_changes(export, state), records)
        return edits

    def _apply_all(self, project: Project, ledger: Ledger, state: dict[Entry, Record]) -> Iterator[str]:
        """Yields the reasons of the updates that are refused."""
        for index, update in enumerate(self.updates):
            try:
                _apply(project, ledger, state, update, self.check_sources)
            except Refused as refusal:
                if not self.is_numbered:
                    raise
                yield from (self._numbered(index, reason) for reason in refusal.reasons or [str(refusal)])

    def _explain(self, finding: Finding) -> str:
        """Blames the last update of the faulty field, or else the last one of that record."""
        own = [index for index, update in enumerate(self.updates) if update.id == finding.record]
        if not (own and self.is_numbered):
            return finding.sentence()
        field = _fields([finding.field or ""])
        index = max(own, key=lambda index: (field <= _fields(self.updates[index].changes), index))
        return self._numbered(index, finding.sentence())

    def _numbered(self, index: int, reason: str) -> str:
        id = self.updates[index].id[:40]
        return f"updates[{index}] ({id}): {reason.removeprefix(f'{id}: ')}"


def _apply(
    project: Project, ledger: Ledger, state: dict[Entry, Record], update: Update, check_sources: bool
) -> None:
    record = _record_to_change(project, ledger, update.id)
    if record.document is not ledger.document and not _fields(update.changes).isdisjoint(QUOTE_FIELDS):
        raise Refused(f"The quote of {update.id} is not on this computer. Withdraw it and add a new record.")
    if record.withdrawn:
        raise Refused(f"{update.id} is withdrawn and cannot be changed. Add a new record instead.")
    _refuse_fixed(ledger, update.changes, _FIXED_IN_RECORD)
    old, order = state[record], schema.field_order(ledger.version or DEFAULT_VERSION)
    new = versions.fitted(ledger, _with_new_hash(old, _changed(old, update.changes, order), order))
    if new.get("claim_id") == NEW_CLAIM:
        new = {**new, "claim_id": _own_claim_id(project, ledger, state, record, new)}
    if any(new.get(field) != old.get(field) for field in ("analysis", "source_code")):
        new = with_hashes(project, ledger, new)
    if check_sources and any(new.get(field) != old.get(field) for field in ("quote", "key")):
        [new] = checked_against_sources(project, ledger, [new])
    renewed = {field: value for field, value in new.items() if field not in NOTES or value != old.get(field)}
    if check_sources and (reasons := list(copied_from_sources(project, ledger, [renewed]))):
        raise Refused(f"Nothing was written to {ledger.file.name}:", reasons)
    if shared := _shared_by_the_claim(old, new, update.changes):
        siblings = (one for one, data in state.items() if data.get("claim_id") == new["claim_id"])
        state.update({one: _changed(state[one], shared, order) for one in siblings})
    state[record] = new


def _own_claim_id(
    project: Project, ledger: Ledger, state: Mapping[Entry, Record], record: Entry, new: Record
) -> str:
    """That of a record which makes the same claim, or else one that no other record has."""
    others = [data for one, data in state.items() if one.id != record.id and "withdrawn" not in data]
    for other in others:
        if all(other.get(field) == new.get(field) for field in ("claim", "importance")):
            return str(other.get("claim_id"))
    if all(other.get("claim_id") != state[record].get("claim_id") for other in others):
        return str(state[record].get("claim_id"))
    _, last = numbering.last_numbers(ledger, [*state.values(), *numbering.used_elsewhere(project, ledger)])
    return f"C-{last + 1:04}"


def _record_to_change(project: Project, ledger: Ledger, id: str) -> Entry:
    """A co-author's record whose quote was not found here is changed in the export."""
    borrowed = [] if id in ledger.by_id else only_in_export(project, ledger)[1]
    return next((one for one in borrowed if one.id == id), None) or record_by_id(ledger, id)


def _fields(keys: Iterable[str]) -> set[str]:
    return {key.partition(".")[0] for key in keys}


def _refuse_fixed(ledger: Ledger, changes: Changes, fixed: Mapping[str, str]) -> None:
    fields = _fields(changes)
    if reasons := [f"`{field}` cannot be changed: {why}." for field, why in fixed.items() if field in fields]:
        raise Refused(f"Nothing was written to {ledger.file.name}:", reasons)


def _changed(data: Record, changes: Changes, order: Sequence[str]) -> Record:
    known = schema.ledger_keys()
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


def _with_new_hash(old: Record, new: Record, order: Sequence[str]) -> Record:
    quote = new.get("quote")
    if quote == old.get("quote"):
        return new
    fresh = hash_like(old.get("quote_hash"), quote) if isinstance(quote, str) else None
    return _changed(new, {"quote_hash": fresh}, order)


def _shared_by_the_claim(old: Record, new: Record, changes: Changes) -> Changes:
    shared = {key: changes[key] for key in ("claim", "importance") if key in changes}
    if "importance" in shared and shared["importance"] is None:
        shared["importance_reason"] = None
    # A record that moves to another claim must agree with that claim, not overwrite it.
    stays = isinstance(old.get("claim_id"), str) and old["claim_id"] == new.get("claim_id")
    return shared if stays else {}


def withdraw_records(file: Path, ids: Sequence[str], reason: str, options: Options) -> Stored:
    """All of them or none."""

    def withdrawn(record: Entry) -> Record:
        if record.withdrawn:
            raise Refused(f"{record.id} is already withdrawn.")
        if not reason.strip():
            raise Refused("Give a reason for the withdrawal; it stays in the ledger.")
        return {**record.data, "withdrawn": reason}

    written, records = _replace_records(file, ids, withdrawn, options)
    return stored(records, written)


def undo_withdrawals(file: Path, ids: Sequence[str], options: Options) -> Stored:
    """All of them or none. Each is judged by the sentence that it had when it was withdrawn."""

    def live(record: Entry) -> Record:
        if not record.withdrawn:
            raise Refused(f"{record.id} is not withdrawn.")
        return {field: value for field, value in record.data.items() if field != "withdrawn"}

    written, records = _replace_records(file, ids, live, options)
    return stored_with_notices(records, written, True, News())


def _replace_records(
    file: Path, ids: Sequence[str], replacement: Callable[[Entry], Record], options: Options
) -> tuple[write.Written, list[Record]]:
    def change(opened: Sequence[write.Opened]) -> dict[Path, write.Edit[list[Record]]]:
        project, ledger = opened[0].project, editable(opened[0].subject)
        old = (_record_to_change(project, ledger, id) for id in dict.fromkeys(ids))
        new = {record: replacement(record) for record in old}
        documents = dict.fromkeys([ledger.document, *(record.document for record in new)])
        return {one.file: write.Edit(with_changes(Ledger(one), new), list(new.values())) for one in documents}

    return write.edit_together([file], change, options, ids=ids)[0]


def update_header(file: Path, changes: Changes, options: Options) -> Stored:
    """Also gives a header to a ledger that has none."""

    def change(project: Project, subject: Subject) -> write.Edit[Record]:
        ledger = editable(subject)
        _refuse_fixed(ledger, changes, _FIXED_IN_HEADER)
        old = ledger.header.data if ledger.header else {"schema_version": ledger.version}
        header = _changed(old, changes, _HEADER_ORDER)
        return write.Edit(with_header(ledger, ledger.document.value, header), header)

    written, header = write.edit(file, change, options)
    return stored_header(header, written)


def with_header(ledger: Ledger, value: Any, header: Record) -> Any:
    if ledger.header:
        return values.with_values(value, [(ledger.header.path, header)])
    if ledger.document.format == "jsonl":
        return [{"ledger": header}, *(value or ())]
    if isinstance(value, dict):
        return {"ledger": header, **{key: item for key, item in value.items() if key != "ledger"}}
    return {"ledger": header, "records": value or []}
