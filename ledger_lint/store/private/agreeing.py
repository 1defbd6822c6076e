"""Notes in what a private ledger and its export now agree."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from ledger_lint import files
from ledger_lint.checks.publication.exports import export_command
from ledger_lint.errors import LedgerLintError
from ledger_lint.ledger.matching import NUMBERED_FIELDS
from ledger_lint.ledger.model import QUOTE_FIELDS, Entry, Ledger, Record, quote_fields_of
from ledger_lint.project import agreed, loading
from ledger_lint.project.model import Project
from ledger_lint.project.pairing import (
    bases_of,
    deleted_by_hand,
    fields_changed,
    shown_in,
    stand_in,
    twins_of,
    with_fields_from,
)
from ledger_lint.review.basis import digest


def after_writing(project: Project, ledger: Ledger, renewed: Collection[Path], is_changed: bool) -> list[str]:
    """A masked export shows words of the sources, so the author is asked to renew it."""
    if not (export := stand_in(project, ledger)):
        return []
    note_agreement(project, ledger, export)
    if export.file in renewed or not is_changed:
        return []
    names = files.display_name(ledger.file), files.display_name(export.file)
    return [f"Git has only the export. Run `{export_command(export, names)}`."]


def note_agreement(project: Project, ledger: Ledger, export: Ledger) -> None:
    """A failure stops nothing. Without the note, a later difference is left for the author to settle."""
    old, bases, twins = (
        agreed.last_agreed(project, ledger),
        bases_of(project, ledger),
        twins_of(ledger, export),
    )
    entries = {own: base.data for own, base in bases.items()}
    # A record that the export lacks may have given way. That is no change for the branch that has it.
    for own in entries.keys() - twins.keys():
        entries[own] = entries[own] | {
            field: own.data[field] for field in NUMBERED_FIELDS if field in own.data
        }
    for own, twin in twins.items():
        apart = fields_changed(shown_in(project, export, own), twin.data)
        if not apart or own in entries:
            entries[own] = _without_changes_in(own, entries.get(own, {}), apart)
    records = [data for own, data in entries.items() if not own.is_header]
    # A record that was deleted from the ledger by hand must not look like a co-author's new one.
    records += (base.data for base in deleted_by_hand(project, ledger, export, twins))
    shown: dict[str, list[str]] = {}
    for entry in _held_by_git(project, export):
        shown.setdefault(entry.id or "", []).append(digest(entry.data))
    header = entries.get(ledger.header, {}) if ledger.header else {}
    new = agreed.Agreed(header, records, shown, old.quotes | _replaced_quotes(old.records, records))
    if new != old:
        with suppress(LedgerLintError):
            agreed.save(project, ledger, new)


def _held_by_git(project: Project, export: Ledger) -> Iterator[Entry]:
    """The export's header and records in the last commit, and as they are staged."""
    name = project.name(export.file)
    for data in dict.fromkeys(project.objects.data(f"{place}:./{name}") for place in ("HEAD", ":0")):
        if version := data and loading.as_ledger(export.file, data, is_declared=True):
            yield from filter(None, (version.header, *version.records))


def _without_changes_in(own: Entry, base: Record, fields: set[str]) -> Record:
    fields = fields.union(QUOTE_FIELDS) if "quote_hash" in fields else fields
    return with_fields_from(own.data, base, fields)


def _replaced_quotes(old: list[Record], new: list[Record]) -> dict[str, Record]:
    left = {str(record.get("quote_hash")) for record in new}
    gone = (one for one in old if isinstance(one.get("quote_hash"), str) and one["quote_hash"] not in left)
    return {one["quote_hash"]: quote_fields_of(one) for one in gone}
