"""The judgement of each record, which stands until its sentence or its evidence changes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ledger_lint.review import protocol
from ledger_lint.review.log import Logged, in_order
from ledger_lint.review.status import Basis, Subject, basis_of, has_same_records
from ledger_lint.review.verdict import OpenPoint, Review, point_of_support
from ledger_lint.text.messages import listing


class RecordJudgement(NamedTuple):
    support: str
    note: str | None
    date: str
    reviewer: Mapping[str, str]
    overrules: bool
    """Whether it lifted a "misused" with nothing changed."""
    logged: Logged
    """The latest entry that holds it."""

    def carried(self) -> dict[str, Any]:
        """As a later review holds it."""
        optional = {"note": self.note, "overrules": self.overrules}
        return {
            "support": self.support,
            **{name: value for name, value in optional.items() if value},
            "carried": {"date": self.date, "reviewer": self.reviewer},
        }


class Judgements(NamedTuple):
    standing: Mapping[str, RecordJudgement]
    """By record id."""
    total: int
    lapsed: Mapping[str, str]
    """By id, in a few words, how a record was judged when it had another sentence or other evidence."""

    @property
    def misused(self) -> list[str]:
        return [id for id, one in self.standing.items() if one.support == "misused"]

    def is_settled(self, id: str) -> bool:
        """What a reviewer could not check is asked about again."""
        return id in self.standing and self.standing[id].support != "unchecked"

    def open(self) -> list[OpenPoint]:
        faults = ((id, one) for id, one in self.standing.items() if one.support != "faithful")
        points = (point_of_support(id, one.support, one.note) for id, one in faults)
        return sorted(points, key=lambda point: protocol.VERDICTS.index(point.verdict))

    def notes(self) -> Iterator[str]:
        if ids := [id for id, one in self.standing.items() if one.overrules]:
            yield f"Judged misused before, with the same sentence and evidence: {listing(ids)}."

    def to_json(self) -> dict[str, Any]:
        points = [point._asdict() for point in self.open()]
        return {"judged": len(self.standing), "total": self.total, "open": points}


def judgements_in(own: Sequence[Logged], elsewhere: Sequence[Logged], now: Basis) -> Judgements:
    """The latest judgement of each record. Of the entries `elsewhere`, only the lasting answers count."""
    found: dict[str, RecordJudgement] = {}
    foreign = {one.identity for one in elsewhere}
    for logged in reversed(in_order([*elsewhere, *own])):
        answers = _answers_about(logged.entry, now, only_lasting=logged.identity in foreign)
        for record in now.records if answers else ():
            if record.id and record.id not in found and (answer := _meant(record, answers)):
                origin = answer.get("carried", logged.entry)
                found[record.id] = RecordJudgement(
                    answer["support"],
                    answer.get("note"),
                    origin["date"],
                    origin["reviewer"],
                    "overrules" in answer,
                    logged,
                )
    latest = {answer["id"]: answer for one in own for answer in one.entry.get("records", ())}
    ids = [record.id for record in now.records if record.id]
    standing = {id: found[id] for id in ids if id in found}
    lapsed = {id: _in_words(latest[id]) for id in ids if id in latest and id not in found}
    return Judgements(standing, len(now.records), lapsed)


def is_lasting(answer: Review) -> bool:
    """Whether the answer follows its record to another ledger or key."""
    return answer["support"] == "misused" or "overrules" in answer


def _in_words(answer: Review) -> str:
    return ": ".join(filter(None, [answer["support"], answer.get("note")]))


def _answers_about(entry: Review, now: Basis, only_lasting: bool) -> dict[str | None, list[Review]]:
    """The entry's answers by their tie, or by their loose tie if they last and no record has the other."""
    answers = entry.get("records", ())
    if entry["version"] == 1 and answers:
        # It does not say which sentence each record had, so it holds only while nothing at all has changed.
        then, ties = basis_of(entry), {record.digest: record.tie for record in now.records}
        is_current = has_same_records(then, now) and then.work_digest == now.work_digest
        answers = [answer | {"tie": ties[answer["digest"]]} for answer in answers] if is_current else []
    current = {record.tie for record in now.records}
    by_tie: dict[str | None, list[Review]] = {}
    for answer in filter(is_lasting, answers) if only_lasting else answers:
        is_loose = is_lasting(answer) and answer.get("tie") not in current
        by_tie.setdefault(answer.get("loose_tie" if is_loose else "tie"), []).append(answer)
    return by_tie


def _meant(record: Subject, answers: Mapping[str | None, Sequence[Review]]) -> Review | None:
    """Of several answers about one sentence and quote, the record's own counts, or else the worst."""

    def rank(answer: Review) -> tuple[bool, bool, int]:
        severity = protocol.VERDICTS.index(protocol.SUPPORT[answer["support"]])
        return answer["digest"] != record.digest, answer["id"] != record.id, severity

    alike = answers.get(record.tie) or answers.get(record.loose_tie, ())
    same_signs = (one for one in alike if record.quote is None or one.get("quote") in (None, record.quote))
    return min(same_signs, key=rank, default=None)
