"""Which record and claim numbers are taken."""

import re
from collections.abc import Iterable, Sequence

from ledger_lint.ledger.model import Ledger, Record
from ledger_lint.project import kept, losses
from ledger_lint.project.model import Project

_NUMBERED = re.compile(r"[RC]-([0-9]{1,18})\Z")


def highest_number(ledger: Ledger, field: str) -> int:
    return highest(record.data.get(field) for record in ledger.records)


def highest(ids: Iterable[object]) -> int:
    matches = (_NUMBERED.match(id) for id in ids if isinstance(id, str))
    return max((int(match[1]) for match in matches if match), default=0)


def last_numbers(ledger: Ledger, others: Sequence[Record]) -> tuple[int, int]:
    """Of the records and of the claims, in the ledger and in these records outside it."""
    last_id, last_claim = (
        max(highest_number(ledger, field), highest(record.get(field) for record in others))
        for field in ("id", "claim_id")
    )
    # A new record with the id of one that moved away would take its place in `derived_from`.
    built_on = (id for record in ledger.records for id in record.dependencies.values())
    return max(last_id, highest(built_on)), last_claim


def lost_records(project: Project, ledger: Ledger) -> list[Record]:
    """Of a private ledger, whose export may have published their ids."""
    if not (project.candidates.in_git and kept.Kept(project.root, project.name(ledger.file)).is_private()):
        return []
    return [record.data for loss in losses.losses_of(project, ledger.file) for record in loss.records]
