"""Which record of a private ledger is which record of its export, and which of the two is the newer.

Git carries only the export. A pull, a merge or another branch changes it while the private ledger stays.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ledger_lint import git
from ledger_lint.ledger.matching import match_records
from ledger_lint.ledger.model import Entry, Ledger, Record
from ledger_lint.ledger.projection import Projection, budget_of
from ledger_lint.memo import computed_once
from ledger_lint.project import loading
from ledger_lint.project.exports import tracked_exports
from ledger_lint.project.model import Project


class Pairing(NamedTuple):
    """A header counts as a record here."""

    twins: dict[Entry, Entry]
    """From the original's record to the export's."""
    differing: dict[Entry, Entry]
    """Those of the twins that do not say the same."""
    newer: dict[Entry, set[str]]
    """For a record of the original, the fields in which git has brought the export a later value."""
    only_exported: list[Entry]


def stand_in(project: Project, ledger: Ledger) -> Ledger | None:
    """The export by which git carries a ledger that it does not have. A locator export comes first."""
    if not (project.candidates.in_git and ledger.level is None and ledger.is_whole):
        return None
    usable = (one for one in tracked_exports(project, ledger) if one.is_redacted and one.is_whole)
    return min(usable, key=lambda one: one.level != "locator", default=None)


def shown_in(project: Project, export: Ledger, entry: Entry) -> Record:
    """What the export would hold of a record or header of its original; nothing if it has no such form."""
    projection = Projection(
        export.level or "full", budget_of(export), entry.document.file.parent, export.file.parent
    )
    try:
        return projection.header(entry.data, project.root) if entry.is_header else projection.record(entry)
    except ValueError:
        return {}


@computed_once
def pairing_of(project: Project, original: Ledger, export: Ledger) -> Pairing:
    twins = twins_of(original, export)
    differing = {own: twin for own, twin in twins.items() if shown_in(project, export, own) != twin.data}
    is_carried = project.candidates.in_git and export in tracked_exports(project, original)
    newer = dict(_newer(project, original, export, differing)) if differing and is_carried else {}
    paired = set(twins.values())
    return Pairing(twins, differing, newer, [record for record in export.records if record not in paired])


def only_in_export(project: Project, ledger: Ledger) -> tuple[Ledger | None, list[Entry]]:
    """A private ledger's locator export, and the records that only it has. None if there are none."""
    export = stand_in(project, ledger)
    records = (
        pairing_of(project, ledger, export).only_exported if export and export.level == "locator" else []
    )
    return (export if records else None), records


def twins_of(one: Ledger, other: Ledger) -> dict[Entry, Entry]:
    """Between two versions of a ledger at any levels. A merge may have given a record another id."""
    twins = {one.header: other.header} if one.header and other.header else {}
    twins |= match_records(one.records, other.records)
    left = set(other.records).difference(twins.values())
    for record in (record for record in one.records if record not in twins):
        namesake = other.by_id.get(record.id or "")
        if namesake in left and namesake and namesake.get("provenance") == record.get("provenance"):
            twins[record] = namesake
            left.remove(namesake)
    return twins


def _newer(
    project: Project, original: Ledger, export: Ledger, differing: dict[Entry, Entry]
) -> Iterator[tuple[Entry, set[str]]]:
    """The export is the newer if git once had what the original last gave it. Edits by hand since stay."""
    last = _last_exported(project, original)
    earlier = twins_of(original, last) if last else {}
    olds = {own: earlier.get(own, own) for own in differing}
    committed = ever_committed(project, export, olds.values())
    for own, old in olds.items():
        twin = differing[own]
        if old in committed or own.id != twin.id:
            # A withdrawn record may show less of itself, and that is no change to take over.
            alike = Entry(old.document, old.path, {**old.data, "withdrawn": twin.get("withdrawn")})
            theirs = _fields_changed(shown_in(project, export, alike), twin.data)
            theirs |= {"withdrawn"} if old.get("withdrawn") != twin.get("withdrawn") else set()
            if fields := theirs - _fields_changed(old.data, own.data):
                yield own, fields


def _fields_changed(old: Record, new: Record) -> set[str]:
    return {field for field in (*old, *new) if old.get(field) != new.get(field)}


def _last_exported(project: Project, original: Ledger) -> Ledger | None:
    from ledger_lint.project import kept, losses

    store = kept.Kept(project.root, project.name(original.file))
    versions = [one for one in store.versions() if one.is_exported and one.worktree == store.worktree]
    return losses.parsed(project, store, versions[-1], is_private=True) if versions else None


def ever_committed(project: Project, export: Ledger, entries: Iterable[Entry]) -> set[Entry]:
    """Those of the original's entries that some commit of this clone shows in the export just as they are."""
    sought = {entry: shown_in(project, export, entry) for entry in entries}
    found: set[Entry] = set()
    for version in _committed_versions(project, export) if sought else ():
        for entry, data in sought.items():
            then = version.by_id.get(entry.id) if entry.id else version.header
            found.update([entry] if then and then.data == data else ())
        if len(found) == len(sought):
            break
    return found


def _committed_versions(project: Project, export: Ledger) -> Iterator[Ledger]:
    """Newest first. Of JSON Lines, each has only the lines that no newer one had, which saves the parsing."""
    name, seen = project.name(export.file), set[bytes]()
    search = ("rev-list", "--objects", "--all", "--reflog", "--full-history", "--", *git.literal([name]))
    objects = (line.partition(" ") for line in (git.answer(project.root, *search) or "").splitlines())
    for blob in (id for id, _, path in objects if path == name):
        data = project.objects.data(blob) or b""
        if export.document.format == "jsonl":
            lines = [line for line in data.splitlines() if line not in seen]
            seen.update(lines)
            data = b"\n".join(lines)
        if version := loading.as_ledger(export.file, data, is_declared=True):
            yield version
