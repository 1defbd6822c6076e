"""`.ledger-lint/sentences`: each record's sentence as it stood when the record was made or last accepted."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.ledger.signature import SIGNATURE, Signature
from ledger_lint.manuscript.claims.statements import Statement
from ledger_lint.memo import computed_once
from ledger_lint.own_files import TEXT, OwnFormat, as_record, list_of
from ledger_lint.project.exports import original_name
from ledger_lint.project.model import Project
from ledger_lint.project.own_folder import SENTENCES, own_lines
from ledger_lint.review.basis import digest

FORMAT = OwnFormat(
    1,
    dict.fromkeys(("ledger", "record", "evidence", "anchor"), TEXT),
    {
        **dict.fromkeys(("sentence", "citing", "remark", "doi", "title"), TEXT),
        **dict.fromkeys(("order", "notation", "formulas"), list_of(TEXT)),
        "accepted": SIGNATURE,
        "requoted": SIGNATURE,
    },
)


class Identity(NamedTuple):
    """Digests that know a record in every export, and under any id, key or ledger."""

    evidence: str
    anchor: str

    @classmethod
    def of(cls, record: Entry) -> "Identity":
        return cls(digest(record.get("quote_hash") or record.get("key")), digest(record.get("anchor")))


class Remembered(NamedTuple):
    ledger: str
    record: str
    identity: Identity
    statement: Statement | None
    """None if the record had no sentence, as in a ledger without a manuscript."""
    accepted: Signature | None = None
    """Who last accepted a changed sentence."""
    requoted: Signature | None = None
    """Who last changed the quote."""

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> "Remembered":
        stated = {name: fields[name] for name in Statement._fields if name in fields}
        return cls(
            fields["ledger"],
            fields["record"],
            Identity(fields["evidence"], fields["anchor"]),
            as_record(Statement, stated) if "sentence" in stated else None,
            *(Signature(**fields[name]) if name in fields else None for name in ("accepted", "requoted")),
        )

    def to_json(self) -> dict[str, Any]:
        stated = self.statement._asdict() if self.statement else {}
        signed = {"accepted": self.accepted, "requoted": self.requoted}
        return {
            "ledger": self.ledger,
            "record": self.record,
            **self.identity._asdict(),
            **{name: value for name, value in stated.items() if value},
            **{name: one.to_json() for name, one in signed.items() if one},
        }


@computed_once
def all_remembered(project: Project) -> list[Remembered]:
    return list(map(Remembered.of, own_lines(project, SENTENCES, FORMAT).entries))


@computed_once
def remembered_of(project: Project, ledger: Ledger) -> dict[Entry, list[Remembered]]:
    return matched(all_remembered(project), ledger.records, original_name(project, ledger))


def matched(
    lines: Sequence[Remembered], records: Iterable[Entry], ledger: str = ""
) -> dict[Entry, list[Remembered]]:
    """The lines of each record that has any. Those under its ledger's name outrank another paper's.

    A record whose quote or anchor was edited by hand keeps the line that has its id and the other of the two.
    """
    if not lines:
        return {}
    by_identity: dict[Identity, list[Remembered]] = {}
    for line in lines:
        by_identity.setdefault(line.identity, []).append(line)
    identities = {record: Identity.of(record) for record in records}
    left_over: dict[str | None, list[Remembered]] = {}
    for identity in by_identity.keys() - identities.values():
        for line in by_identity[identity]:
            left_over.setdefault(line.record, []).append(line)

    def lines_of(record: Entry, identity: Identity) -> list[Remembered]:
        if exact := by_identity.get(identity):
            exact = [one for one in exact if one.ledger == ledger] or exact
            # Two records may share quote and anchor, and only one of them have been accepted anew.
            return [one for one in exact if one.record == record.id] or exact
        namesakes = left_over.get(record.id, ())
        return [one for one in namesakes if not set(one.identity).isdisjoint(identity)]

    found = {record: lines_of(record, identity) for record, identity in identities.items()}
    return {record: own for record, own in found.items() if own}
