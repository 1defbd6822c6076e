"""Who had a hand in a record: its writer, and whoever accepted its changed sentence or changed its quote."""

from collections.abc import Iterator, Sequence

from ledger_lint.checks.review import review_status
from ledger_lint.ledger.hashes import normal_form
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.ledger.signature import Signature
from ledger_lint.project.model import Project
from ledger_lint.project.remembered import remembered_of


def editors_of(project: Project, ledger: Ledger, record: Entry) -> tuple[Signature | None, Signature | None]:
    """Who last accepted a changed sentence for the record, and who last changed its quote."""
    lines = remembered_of(project, ledger).get(record, ())
    accepted = max((one.accepted for one in lines if one.accepted), key=_date_of, default=None)
    return accepted, max((one.requoted for one in lines if one.requoted), key=_date_of, default=None)


def writer_of(record: Entry) -> Signature:
    return Signature(*(record.text("provenance", field) or "" for field in Signature._fields))


def is_unseen(project: Project, ledger: Ledger, record: Entry) -> bool:
    """Whether an agent had the last hand in it, and no person has judged it since."""
    editors = filter(None, editors_of(project, ledger, record))
    last = max([*editors, writer_of(record)], key=_date_of)
    if last.by_type == "human":
        return False
    judged = review_status.judgements_of(project, ledger).standing.get(record.id or "")
    return not (judged and judged.reviewer["by_type"] == "human")


def _date_of(signature: Signature) -> str:
    return signature.date


def written_by(project: Project, ledger: Ledger, reviewer: Sequence[Signature]) -> set[str | None]:
    """The ids of the live records that the reviewer, who may go by several names, had a hand in."""
    return {
        record.id
        for record in ledger.live
        if any(_is_same(one, name) for one in _authors(project, ledger, record) for name in reviewer)
    }


def _authors(project: Project, ledger: Ledger, record: Entry) -> Iterator[Signature]:
    yield writer_of(record)
    for line in remembered_of(project, ledger).get(record, ()):
        yield from filter(None, [line.accepted, line.requoted])


def _is_same(author: Signature, reviewer: Signature) -> bool:
    """An author goes by its model if it named one, and else by its name."""
    if author.model:
        return _is_alike(author.model.rpartition("/")[2], reviewer.model.rpartition("/")[2])
    return author.by_type == reviewer.by_type and _is_alike(author.by, reviewer.by)


def _is_alike(name: str, other: str) -> bool:
    return bool(name and other) and (normal_form(name) or name) == (normal_form(other) or other)
