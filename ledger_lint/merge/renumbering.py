"""Lines up the records and claims of a three-way merge, and gives each an id of its own."""

import re
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from ledger_lint.ledger.matching import Matches, content_of, match_records
from ledger_lint.ledger.model import Entry

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)
BASE, OURS, THEIRS = range(3)
_NUMBER = re.compile(r"[RC]-([0-9]{1,18})\Z")


class Sides(NamedTuple, Generic[Item]):
    base: Item
    ours: Item
    theirs: Item


Slot = Sides[Entry | None]
"""One record, as each version has it."""
Ids = Sides[str | None]


class Renumbered(NamedTuple):
    old: str
    new: str
    side: int
    """The side whose files may still use the old id."""


def line_up(records: Sides[list[Entry]]) -> list[Slot]:
    """In our order. An incoming record stays before the one that follows it on its own side."""
    to_ours, to_theirs = (match_records(records.base, side) for side in records[OURS:])
    slots: list[Slot] = [Sides(old, to_ours.get(old), to_theirs.get(old)) for old in records.base]
    placed = {entry for slot in slots for entry in slot}
    ours, theirs = ([entry for entry in side if entry not in placed] for side in records[OURS:])
    twins = _twins(ours, theirs, records)
    slots += [Sides(None, entry, twins.get(entry)) for entry in ours]
    placed.update(twins.values())
    slots += [Sides(None, None, entry) for entry in theirs if entry not in placed]
    slot_of = {entry: slot for slot in slots for entry in slot[OURS:]}
    before: dict[Entry | None, list[Slot]] = {}
    follower = None
    for entry in reversed(records.theirs):
        slot = slot_of[entry]
        if slot.ours is None:
            before.setdefault(follower, []).append(slot)
        elif slot.base:
            follower = slot.ours
    ordered = [slot for entry in records.ours for slot in (*before.get(entry, [])[::-1], slot_of[entry])]
    return [*ordered, *before.get(None, [])[::-1]]


def _twins(ours: list[Entry], theirs: list[Entry], records: Sides[list[Entry]]) -> Matches:
    """Records that both sides gained from one commit, as after a cherry-pick or a squash."""
    our_ids, their_ids = ({entry.text("id") for entry in side} for side in records[OURS:])
    waiting: dict[str, list[Entry]] = {}
    for entry in theirs:
        waiting.setdefault(content_of(entry, ["withdrawn"]), []).append(entry)
    twins: Matches = {}
    for same_id in (True, False):
        for entry in (entry for entry in ours if entry not in twins):
            candidates = waiting.get(content_of(entry, ["withdrawn"]), [])
            for other in candidates:
                id, other_id = entry.text("id"), other.text("id")
                is_renumbered = id in their_ids or other_id in our_ids
                is_alike = len(_links(entry)) == len(_links(other))
                if is_alike and (id == other_id if same_id else is_renumbered):
                    twins[entry] = other
                    candidates.remove(other)
                    break
    return twins


def _links(entry: Entry) -> list[Any]:
    links = entry.get("derived_from")
    return links if isinstance(links, list) else []


def is_removed(slot: Slot) -> bool:
    return slot.base is not None and (slot.ours is None or slot.theirs is None)


class Numbering:
    """The ids of the merged ledger. Ours stand, and an incoming one that is taken gives way."""

    def __init__(self, slots: Sequence[Slot]) -> None:
        named = {slot: _field(slot, "id") for slot in slots}
        self._ids = _allocate("R", named, set(filter(is_removed, slots)))
        self._record_ids = [
            {id: self._ids[slot] for slot, ids in reversed(named.items()) if (id := ids[side])}
            for side in range(3)
        ]
        claims = _claims(slots)
        kept = [_field(slot, "claim_id") for slot in slots if not is_removed(slot)]
        in_use = {(side, ids[side]) for ids in kept for side in (OURS, THEIRS) if ids[side]}
        unused = {one for one in claims if in_use.isdisjoint(enumerate(one))}
        final = _allocate("C", {claim: claim for claim in claims}, unused)
        self._claim_ids = [
            {claim[side]: final[claim] for claim in claims if claim[side]} for side in range(3)
        ]

    def translated(self, slot: Slot) -> Sides[dict[str, Any] | None]:
        """Each version of the record with the merged ledger's ids, so that they can be compared."""
        return Sides(
            *(self._translate(entry, slot, side) if entry else None for side, entry in enumerate(slot))
        )

    def _translate(self, entry: Entry, slot: Slot, side: int) -> dict[str, Any]:
        data = dict(entry.data)
        if entry.text("id"):
            data["id"] = self._ids[slot]
        if claim_id := entry.text("claim_id"):
            data["claim_id"] = self._claim_ids[side][claim_id]
        if links := _links(entry):
            ids = self._record_ids[side]
            data["derived_from"] = [ids.get(link, link) if isinstance(link, str) else link for link in links]
        return data

    def renumbered(self, survivors: Iterable[Slot]) -> list[Renumbered]:
        found: dict[Renumbered, None] = {}
        for slot in survivors:
            for side in (THEIRS, OURS):
                if entry := slot[side]:
                    id, claim_id = entry.text("id"), entry.text("claim_id")
                    for old, new in ((id, self._ids[slot]), (claim_id, self._claim_ids[side].get(claim_id))):
                        if old != new and old and new and _NUMBER.match(old) and _NUMBER.match(new):
                            found[Renumbered(old, new, side)] = None
        return list(found)


def _field(slot: Slot, field: str) -> Ids:
    return Sides(*(entry.text(field) if entry else None for entry in slot))


def _allocate(letter: str, named: dict[Key, Ids], unused: set[Key]) -> dict[Key, str | None]:
    """What is `unused` comes last, and has an id only so that nothing that names it finds another."""
    numbers = (_NUMBER.match(id) for ids in named.values() for id in ids if id)
    highest = max((int(match[1]) for match in numbers if match), default=0)
    wanted = {
        key: ids.theirs if ids.ours in (None, ids.base) and ids.theirs else ids.ours or ids.base
        for key, ids in named.items()
    }
    final: dict[Key, str | None] = {}
    taken: set[str] = set()
    clashing: list[Key] = []
    for key in sorted(named, key=lambda key: (key in unused, wanted[key] != named[key].ours)):
        final[key] = id = wanted[key]
        if id in taken:
            clashing.append(key)
        elif id:
            taken.add(id)
    return final | {key: f"{letter}-{number:04}" for number, key in enumerate(clashing, highest + 1)}


def _claims(slots: Sequence[Slot]) -> list[Ids]:
    """Each claim, by the id that each version has for it. A shared number alone makes no shared claim."""
    wording = [_wordings(slots, side) for side in range(3)]
    to_ours, to_theirs = (_follow_claims(slots, side, wording) for side in (OURS, THEIRS))
    claims: list[Ids] = [Sides(id, to_ours.get(id), to_theirs.get(id)) for id in wording[BASE]]
    known_ours, known_theirs = set(to_ours.values()), set(to_theirs.values())
    theirs = dict.fromkeys(id for id in wording[THEIRS] if id not in known_theirs)
    twins = {
        ids.ours: ids.theirs
        for slot in slots
        if not slot.base and all((ids := _field(slot, "claim_id"))[OURS:])
    }
    for id in (id for id in wording[OURS] if id not in known_ours):
        other = twins.get(id) or (id if wording[THEIRS].get(id) == wording[OURS][id] else None)
        claims.append(Sides(None, id, other if other in theirs else None))
        theirs.pop(other or "", None)
    return claims + [Sides(None, None, id) for id in theirs]


def _wordings(slots: Sequence[Slot], side: int) -> dict[str, Any]:
    entries = sorted(filter(None, (slot[side] for slot in slots)), key=lambda entry: entry.withdrawn)
    wordings: dict[str, Any] = {}
    for entry in entries:
        if id := entry.text("claim_id"):
            wordings.setdefault(id, (entry.get("claim"), entry.get("importance")))
    return wordings


def _follow_claims(slots: Sequence[Slot], side: int, wording: list[dict[str, Any]]) -> dict[str, str]:
    """From the ancestor's claim ids to one side's, by where each claim's records went."""
    before, after = wording[BASE], wording[side]
    went: dict[str, dict[str, None]] = {}
    for ids in (_field(slot, "claim_id") for slot in slots):
        if ids.base and (target := ids[side]):
            went.setdefault(ids.base, {})[target] = None
    followed = {id: id for id in before if id in went.get(id, ()) or before[id] == after.get(id)}
    taken = set(followed)
    for id, targets in went.items():
        free = [
            one for one in targets if one not in taken and (id in after or before[id][0] == after[one][0])
        ]
        if id not in followed and free:
            followed[id] = free[0]
            taken.add(free[0])
    return followed
