"""Which record and claim numbers are taken."""

from collections.abc import Sequence
from contextlib import suppress

from ledger_lint.errors import LedgerLintError
from ledger_lint.ledger.ids import highest
from ledger_lint.ledger.model import Ledger, Record
from ledger_lint.own_files import TEXT, OwnFormat
from ledger_lint.project import baseline, kept, losses
from ledger_lint.project.exports import tracked_exports
from ledger_lint.project.model import Project
from ledger_lint.project.own_folder import USED_IDS, own_lines
from ledger_lint.project.remembered import all_remembered
from ledger_lint.store.own_folder import rewrite

_USED_IDS = OwnFormat(1, {"ledger": TEXT, "id": TEXT})


def highest_number(ledger: Ledger, field: str) -> int:
    return highest(record.data.get(field) for record in ledger.records)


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


def used_elsewhere(project: Project, ledger: Ledger) -> list[Record]:
    """Ids that the ledger gave out and may no longer hold, as records with nothing else.

    Those moved away, and those that its export, a waiver, the baseline or a remembered sentence names.
    """
    name = project.name(ledger.file)
    moved = own_lines(project, USED_IDS, _USED_IDS).entries
    ids = [
        *(one["id"] for one in moved if one["ledger"] == name),
        *project.settings_for(ledger).ignore,
        *(one.record for one in all_remembered(project) if one.ledger == name),
    ]
    exported = (record for export in tracked_exports(project, ledger) for record in export.records)
    ids += filter(None, (record.text(field) for record in exported for field in ("id", "claim_id")))
    with suppress(LedgerLintError):  # a damaged baseline excuses nothing
        ids += (id for path, _, id in baseline.read(project.tree, project.root) if path == name)
    return [{"id" if id.startswith("R") else "claim_id": id} for id in ids]


def note_as_used(project: Project, ledger: Ledger, record: Record) -> None:
    """For a record that leaves the ledger, so that its ids are not given again."""
    ids = (record.get(field) for field in ("id", "claim_id"))
    lines = [{"ledger": project.name(ledger.file), "id": id} for id in ids if isinstance(id, str)]
    rewrite(project, USED_IDS, _USED_IDS, lambda entries: [*entries, *lines])
