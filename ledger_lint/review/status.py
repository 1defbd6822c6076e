"""Where a ledger's review stands today."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ledger_lint.review import protocol
from ledger_lint.review.log import Logged
from ledger_lint.review.verdict import Judgement, Review, tier_after_review
from ledger_lint.text.messages import count


class Subject(NamedTuple):
    """A record as it is now. The fields are those that the log keeps beside the reviewer's answer."""

    id: str | None
    tier: str | None
    retracted: bool
    digest: str
    tie: str | None = None
    """The digest of its sentence and evidence. None in a log of version 1."""
    quote: str | None = None
    """The digest of its quote with the signs. None also in an export."""
    loose_tie: str | None = None
    """Like `tie`, whatever the cited work is called. None in a log before version 3."""

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | ({"tier": None} if self.tier == "unresolved" else {})


class Basis(NamedTuple):
    """All that a review is about."""

    records: Sequence[Subject]
    quotes_digest: str | None
    """None for an export, which does not hold the whole quotes."""
    work_digest: str | None


class Status(NamedTuple):
    review: Review
    judgement: Judgement
    logged: Logged
    round: int
    failing_rounds: int
    changes: tuple[str, ...]
    """What is no longer as it was reviewed; nothing if the review is current."""
    is_second_opinion: bool
    """Whether it passed exactly what the review before it had failed."""
    unrecorded: int
    """How many cited works have no record."""
    unsettled: int = 0
    """How many citations are open or disputed now. Only `workflows.review.status.status_of` can tell."""

    @property
    def must_stop(self) -> bool:
        return self.failing_rounds >= protocol.MOST_ROUNDS

    def notes(self) -> list[str]:
        notes = []
        if own := self.review["own_records"]:
            who = "reviewing model" if self.review["reviewer"]["by_type"] == "agent" else "reviewer"
            notes.append(f"Not independent: the {who} also wrote {count(own, 'record')}.")
        if self.is_second_opinion:
            notes.append("The review before this one failed, and nothing was changed in between.")
        if others := self._judged_by_others():
            notes.append(f"The judgement of {count(others, 'record')} is that of an earlier reviewer.")
        if not self.judgement.fails and self.judgement.grade in "DF":
            notes.append("Several criteria are rated poor, though no fault that fails a review is named.")
        if self.unrecorded:
            works = count(self.unrecorded, "cited work")
            notes.append(f"Not complete: the review leaves out {works} with no record.")
        if self.unsettled and self.judgement.verdict == "PASS" and not self.changes:
            citations = count(self.unsettled, "citation")
            notes.append(f"With {citations} open or disputed, a new review could not give PASS.")
        if self.review["work_digest"] is None:
            notes.append("The ledger names no manuscript file, so changes to the text go unnoticed.")
        return notes

    def _judged_by_others(self) -> int:
        carried = (record["carried"] for record in self.review["records"] if "carried" in record)
        return sum(one["reviewer"] != self.review["reviewer"] for one in carried)

    def to_json(self) -> dict[str, Any]:
        review, judgement = self.review, self.judgement
        return {
            "verdict": judgement.verdict,
            "grade": judgement.grade,
            "round": self.round,
            "date": review["date"],
            "reviewer": review["reviewer"],
            "current": not self.changes,
            "changed": list(self.changes),
            "open": [point._asdict() for point in judgement.open],
            "tiers": {one["id"]: tier_after_review(one["tier"], one["support"]) for one in review["records"]},
            "notes": self.notes(),
        }


def basis_of(review: Review) -> Basis:
    records = [Subject(*map(record.get, Subject._fields)) for record in review["records"]]
    return Basis(records, review["quotes_digest"], review["work_digest"])


def with_current_ids(review: Review, now: Basis) -> Review:
    """The review under today's ids, since a merge may have renumbered its records."""
    kept = {(one.id, one.digest) for one in now.records}
    ids = {one.digest: one.id for one in now.records if one.id}
    moved = {
        one["id"]: ids[one["digest"]]
        for one in review["records"]
        if one["digest"] in ids and (one["id"], one["digest"]) not in kept
    }

    def renamed(items: Sequence[dict[str, Any]], key: str) -> list[dict[str, Any]]:
        return [item | {key: moved[item[key]]} if item.get(key) in moved else item for item in items]

    return {
        **review,
        "records": renamed(review["records"], "id"),
        "findings": renamed(review["findings"], "record"),
        "retractions_accepted": [moved.get(id, id) for id in review["retractions_accepted"]],
    }


def is_about(review: Review, now: Basis, manuscript: str | None) -> bool:
    """Whether the review is of this manuscript, or at least half of its records are among these."""
    if (manuscript and review.get("manuscript") == manuscript) or (
        now.work_digest and review["work_digest"] == now.work_digest
    ):
        return True
    known = {mark for one in now.records for mark in (one.digest, one.tie, one.loose_tie) if mark}
    shared = [not known.isdisjoint((one.digest, one.tie, one.loose_tie)) for one in basis_of(review).records]
    return any(shared) and 2 * sum(shared) >= len(shared)


def has_same_records(then: Basis, now: Basis) -> bool:
    same_records = Counter(one.digest for one in then.records) == Counter(one.digest for one in now.records)
    return same_records and now.quotes_digest in (None, then.quotes_digest)


def changes_between(then: Basis, now: Basis) -> tuple[str, ...]:
    faults = {one.digest: _faults(one) for one in then.records}
    changed: Mapping[str, bool] = {
        "the records": not has_same_records(then, now),
        "the manuscript": now.work_digest != then.work_digest,
        # A corrected bibliography changes neither of the above. A missing look-up says nothing new.
        "the look-up results": any(
            one.tier not in (None, "unresolved") and faults.get(one.digest, _faults(one)) != _faults(one)
            for one in now.records
        ),
    }
    return tuple(what for what, has_changed in changed.items() if has_changed)


def _faults(record: Subject) -> tuple[str | None, bool]:
    return record.tier if record.tier in ("T3", "T4") else None, record.retracted
