"""Merges the values of three versions of a ledger, record by record and field by field."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from ledger_lint.document import values
from ledger_lint.ledger.model import Ledger, Record
from ledger_lint.merge.renumbering import OURS, THEIRS, Numbering, Renumbered, Sides, Slot, line_up

_ABSENT: Any = object()
_ORIGIN_FIELDS = ("id", "key", "provenance")
_CLAIM_FIELDS = ("claim", "importance")


class Merge:
    """Holds two results, which differ only in conflicts: one settles them our way, one theirs."""

    def __init__(self, ledgers: Sides[Ledger], keeps_our_wording: bool = False) -> None:
        """With `keeps_our_wording`, it is no conflict that both sides accepted a change to one sentence."""
        self._ledgers = ledgers
        self.slots = line_up(Sides(*(ledger.records for ledger in ledgers)))
        self._numbering = Numbering(self.slots)
        self._versions = {slot: self._numbering.translated(slot) for slot in self.slots}
        if keeps_our_wording:
            self._versions = {slot: _in_our_wording(versions) for slot, versions in self._versions.items()}
        self._results = {
            side: {slot: _merged_record(versions, side) for slot, versions in self._versions.items()}
            for side in (OURS, THEIRS)
        }
        frames = Sides(*map(_frame, ledgers))
        self._frames = {side: _merged(frames, side) for side in (OURS, THEIRS)}

    def kept(self, side: int) -> list[Slot]:
        """The slots of one result's records, in order."""
        return [slot for slot, record in self._results[side].items() if record is not None]

    def value(self, side: int) -> Any:
        """One result, laid out as our version is."""
        frame, document = self._frames[side], self._ledgers.ours.document
        records = [record for record in self._results[side].values() if record is not None]
        if document.format == "jsonl":
            return [frame, *records] if frame else records
        return {**frame, "records": records} if frame or isinstance(document.value, dict) else records

    def renumbered(self) -> list[Renumbered]:
        return self._numbering.renumbered(dict.fromkeys([*self.kept(OURS), *self.kept(THEIRS)]))

    def removed(self) -> list[Slot]:
        """The records that one side deleted and the other left alone."""
        return [slot for slot in self.slots if all(one[slot] is None for one in self._results.values())]

    def doubled(self) -> list[list[str]]:
        """For each record that both sides seem to have rewritten, the ids of its two versions."""
        known = {slot.base for slot in self.slots}
        gone = (Sides(old, None, None) for old in self._ledgers.base.records if old not in known)
        return [ids for ids in map(self.rewrites_of, gone) if len(ids) > 1]

    def rewrites_of(self, slot: Slot) -> list[str]:
        """The merged ids of new records that have the id, work and author of one that a side seems to lack.

        One may be that record with a new claim, anchor and quote. In a cherry-pick it may as well be another
        that got the same number, so the two are never blended.
        """
        if not (old := slot.base) or all(slot):
            return []
        return [
            str((self._results[OURS][other] or {}).get("id"))
            for other in self._gained.get(old.id, ())
            if any(new and all(new.get(one) == old.get(one) for one in _ORIGIN_FIELDS) for new in other)
        ]

    @cached_property
    def _gained(self) -> dict[str | None, list[Slot]]:
        gained: dict[str | None, list[Slot]] = {}
        for slot in (one for one in self.slots if one.base is None):
            for id in {entry.id for entry in slot if entry}:
                gained.setdefault(id, []).append(slot)
        return gained

    def conflicts(self) -> Iterator[tuple[Slot | None, Any, Any]]:
        """Both readings of each record in conflict, and with None those of the header."""
        if not values.same(self._frames[OURS], self._frames[THEIRS]):
            yield None, self._frames[OURS].get("ledger", {}), self._frames[THEIRS].get("ledger", {})
        for slot in self.slots:
            ours, theirs = (self._results[side][slot] for side in (OURS, THEIRS))
            if not values.same(ours, theirs):
                yield slot, ours, theirs

    def dispute_record(self, slot: Slot) -> None:
        """Offer each side's own version, because the two sides' changes do not go together."""
        for side in (OURS, THEIRS):
            self._results[side][slot] = self._versions[slot][side]

    def dispute_claim(self, claim_id: str) -> None:
        """Offer each side's wording for all of a claim's records, so that either choice is whole."""
        for side, results in self._results.items():
            own = (versions[side] for versions in self._versions.values())
            if model := next((one for one in own if one and _is_live_in(one, claim_id)), None):
                for slot, record in results.items():
                    if record and _is_live_in(record, claim_id):
                        results[slot] = _reworded(record, model)


def _frame(ledger: Ledger) -> Record:
    """All but the records."""
    value = ledger.document.value
    if isinstance(value, dict):
        return {key: item for key, item in value.items() if key != "records"}
    return value[0] if ledger.header else {}


def _in_our_wording(versions: Sides[Record | None]) -> Sides[Record | None]:
    """The merged sentence is then compared with ours, and someone is asked if it differs."""
    base, ours, theirs = versions
    if not (base and ours and theirs) or len({repr(one.get("anchor")) for one in (base, ours, theirs)}) < 3:
        return versions
    wording = {field: ours[field] for field in ("anchor", "claim", "claim_id") if field in ours}
    return Sides(base, ours, theirs | wording)


def _merged_record(versions: Sides[Record | None], side: int) -> Record | None:
    base, ours, theirs = versions
    if base is None and ours and theirs:  # both gained the record, and one may have withdrawn it since
        base = {
            key: value for key, value in ours.items() if key not in ("withdrawn", "claim_id", "derived_from")
        }
    record = _merged(Sides(*(_ABSENT if one is None else one for one in (base, ours, theirs))), side)
    if record is _ABSENT:
        return None
    own = versions[side] or {}
    is_quote_disputed = all(versions) and len({repr(one.get("quote")) for one in versions if one}) == 3
    # A change of symbols leaves the hash alone, so it could end up beside the other side's hash.
    return (
        {**record, "quote_hash": own["quote_hash"]}
        if is_quote_disputed and "quote_hash" in own
        else dict(record)
    )


def _merged(versions: Sides[Any], side: int) -> Any:
    """A three-way merge in which `side` wins what both changed."""
    base, ours, theirs = versions
    if values.same(base, theirs) or values.same(ours, theirs):
        return ours
    if values.same(base, ours):
        return theirs
    if not (isinstance(ours, dict) and isinstance(theirs, dict)):
        return versions[side]
    maps = (base if isinstance(base, dict) else {}, ours, theirs)
    keys = ours
    for key in theirs:
        keys = values.with_key(keys, key, None, list(theirs))
    merged = {key: _merged(Sides(*(one.get(key, _ABSENT) for one in maps)), side) for key in keys}
    return {key: value for key, value in merged.items() if value is not _ABSENT}


def _is_live_in(record: Record, claim_id: str) -> bool:
    return record.get("claim_id") == claim_id and not record.get("withdrawn")


def _reworded(record: Record, model: Record) -> Record:
    for field in _CLAIM_FIELDS:
        if field in model:
            record = values.with_key(record, field, model[field], list(model))
    dropped = () if "importance" in model else ("importance", "importance_reason")
    return {key: value for key, value in record.items() if key not in dropped}
