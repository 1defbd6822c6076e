"""Tells which record of one version of a ledger is which record of another.

Content counts before the id: a merge renumbers records, and a freed id is soon used again.
"""

import json
from collections import deque
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from ledger_lint.ledger.model import Entry

Matches = dict[Entry, Entry]
"""From each old record that lives on to its new version."""

NUMBERED_FIELDS = ("id", "claim_id", "derived_from")


class _Traits(NamedTuple):
    claim: str | None
    anchor: str | None
    source: str | None
    quote: str | None
    justification: str | None
    locator: str | None
    provenance: str | None


def content_of(record: Entry, without: Iterable[str] = ()) -> str:
    """All that a record says, apart from the numbers that a merge may change."""
    left_out = {*NUMBERED_FIELDS, *without}
    return json.dumps(
        {key: value for key, value in record.data.items() if key not in left_out}, sort_keys=True
    )


def match_records(old: Iterable[Entry], new: Iterable[Entry], *, trust_ids: bool = False) -> Matches:
    """Between two versions of one ledger.

    A record that kept its id but little else counts as another record, unless `trust_ids`.
    """
    matcher = _Matcher(old, new)
    matcher.by_content()
    matcher.by_id(lambda old, new: bool(_shared(old, new) & {"claim", "quote"}) and _is_same_record(old, new))
    matcher.displaced()
    matcher.by_id(_is_same_record)
    if trust_ids:
        matcher.by_id(_is_related)
    return matcher.matches


def match_moved(old: Iterable[Entry], new: Iterable[Entry]) -> Matches:
    """Between different ledgers, where ids mean nothing."""
    matcher = _Matcher(old, new)
    matcher.by_content()
    matcher.by_key(_anchored_passage, with_id=False)
    return matcher.matches


class _Matcher:
    def __init__(self, old: Iterable[Entry], new: Iterable[Entry]) -> None:
        self.matches: Matches = {}
        self._old, self._new = dict.fromkeys(old), dict.fromkeys(new)
        self._new_ids = {record.id for record in self._new}

    def by_content(self) -> None:
        self.by_id(lambda old, new: old.data == new.data)
        for identity in (content_of, _claimed_passage):
            self.by_key(identity, with_id=True)
            self.by_key(identity, with_id=False)

    def by_id(self, accept: Callable[[Entry, Entry], bool]) -> None:
        waiting = _grouped(self._new, lambda record: record.text("id"))
        for old in list(self._old):
            candidates = waiting.get(old.text("id"), deque())
            if new := next((one for one in candidates if accept(old, one)), None):
                candidates.remove(new)
                self._pair(old, new)

    def displaced(self) -> None:
        """Records that were edited as well as renumbered, so that another now has their id."""
        waiting = _grouped(self._new, lambda record: record.text("key"))
        for old in [record for record in self._old if record.id in self._new_ids]:
            candidates = waiting.get(old.text("key"), deque())
            if new := next((one for one in candidates if _is_edited_copy(old, one)), None):
                candidates.remove(new)
                self._pair(old, new)

    def by_key(self, identity: Callable[[Entry], Hashable], with_id: bool) -> None:
        def key(record: Entry) -> Hashable:
            found = identity(record)
            return (found, record.text("id")) if found and with_id else found

        if not (self._old and self._new):
            return
        waiting = _grouped(self._new, key)
        for old in list(self._old):
            if (found := key(old)) and (candidates := waiting.get(found)):
                self._pair(old, candidates.popleft())

    def _pair(self, old: Entry, new: Entry) -> None:
        self.matches[old] = new
        del self._old[old], self._new[new]


def _grouped(records: Iterable[Entry], key: Callable[[Entry], Hashable]) -> dict[Hashable, deque[Entry]]:
    groups: dict[Hashable, deque[Entry]] = {}
    for record in records:
        groups.setdefault(key(record), deque()).append(record)
    return groups


def _traits(record: Entry) -> _Traits:
    def whole(field: str) -> str | None:
        return json.dumps(record.data[field], sort_keys=True) if field in record.data else None

    return _Traits(
        claim=record.text("claim"),
        anchor=record.text("anchor", "exact") or record.text("anchor", "marker"),
        source=record.text("doi") or record.text("key"),
        quote=record.text("quote_hash") or record.text("quote"),
        justification=record.text("justification") or record.text("contestable_reason"),
        locator=whole("locator"),
        provenance=whole("provenance"),
    )


def _claimed_passage(record: Entry) -> Hashable:
    traits = _traits(record)
    return traits.claim and (traits.claim, traits.source, traits.quote)


def _anchored_passage(record: Entry) -> Hashable:
    traits = _traits(record)
    return traits.anchor and traits.quote and (traits.anchor, traits.source, traits.quote, traits.provenance)


def _shared(old: Entry, new: Entry) -> set[str]:
    pairs = zip(_Traits._fields, _traits(old), _traits(new), strict=True)
    shared = {name for name, before, after in pairs if before is not None and before == after}
    return shared | {"source"} if old.text("key") and old.text("key") == new.text("key") else shared


def _is_same_record(old: Entry, new: Entry) -> bool:
    shared = _shared(old, new)
    # Two authors may give one id to different records on one source, with the same stock justification.
    if shared.isdisjoint({"claim", "anchor", "quote"}):
        return False
    return len(shared - {"locator"}) >= 3 or {"quote", "source"} <= shared


def _is_edited_copy(old: Entry, new: Entry) -> bool:
    shared = _shared(old, new)
    return {"source", "provenance"} <= shared and bool(shared & {"claim", "quote"}) and len(shared) >= 4


def _is_related(old: Entry, new: Entry) -> bool:
    return bool(_shared(old, new) - {"locator", "provenance"})
