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
from ledger_lint.review.basis import digest

_WORDING = {"anchor", "claim", "claim_id"}


class Pairing(NamedTuple):
    """A header counts as a record here."""

    twins: dict[Entry, Entry]
    """From the original's record to the export's."""
    differing: dict[Entry, Entry]
    """Those of the twins that do not say the same."""
    newer: dict[Entry, set[str]]
    """For a record of the original, the fields in which git has brought the export a later value."""
    unclear: set[Entry]
    """Those of `differing` of which nothing tells whose change it is."""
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
    twins |= _rewritten(project, original, export, twins)
    differing = {own: twin for own, twin in twins.items() if shown_in(project, export, own) != twin.data}
    is_carried = differing and export is stand_in(project, original)
    brought = dict(_brought_by_git(project, original, export, differing)) if is_carried else {}
    paired = set(twins.values())
    return Pairing(
        twins,
        differing,
        newer={own: fields for own, fields in brought.items() if fields},
        unclear={own for own, fields in brought.items() if fields is None},
        only_exported=[record for record in export.records if record not in paired],
    )


def only_in_export(project: Project, ledger: Ledger) -> tuple[Ledger | None, list[Entry]]:
    """A private ledger's locator export, and the records that only it has. None if there are none."""
    export = stand_in(project, ledger)
    records = (
        pairing_of(project, ledger, export).only_exported if export and export.level == "locator" else []
    )
    return (export if records else None), records


def twins_of(one: Ledger, other: Ledger) -> dict[Entry, Entry]:
    """Between two versions of a ledger at any levels. A merge may have given a record another id."""
    headers = {one.header: other.header} if one.header and other.header else {}
    return headers | _same_evidence(one.records, other.records)


def _same_evidence(records: list[Entry], others: list[Entry]) -> dict[Entry, Entry]:
    """Two authors may give one id to records of the same sentence, for different works."""
    pairs = match_records(records, others).items()
    return {
        one: other
        for one, other in pairs
        if any(one.get(key) == other.get(key) for key in ("key", "quote_hash"))
    }


def _rewritten(
    project: Project, original: Ledger, export: Ledger, twins: dict[Entry, Entry]
) -> dict[Entry, Entry]:
    """Records whose claim, anchor and quote have all changed, so that only id, work and author are left.

    Two records can share those by chance. So git must have ours, and then a mistake loses nothing.
    """
    paired = set(twins.values())
    namesakes = ((own, export.by_id.get(own.id or "")) for own in original.records if own not in twins)
    alike = {
        own: twin
        for own, twin in namesakes
        if twin and twin not in paired and all(own.get(key) == twin.get(key) for key in ("key", "provenance"))
    }
    if not alike or export is not stand_in(project, original):
        return {}
    from ledger_lint.project.agreed import last_agreed

    bases, shown_before = bases_of(project, original), last_agreed(project, original).shown
    committed = _ever_committed(project, export, (bases.get(own, own) for own in alike))
    return {
        own: twin for own, twin in alike.items() if own.id in shown_before or bases.get(own, own) in committed
    }


@computed_once
def _agreed_records(project: Project, original: Ledger) -> list[Entry]:
    from ledger_lint.project.agreed import last_agreed

    return [Entry(original.document, (), data) for data in last_agreed(project, original).records]


@computed_once
def bases_of(project: Project, original: Ledger) -> dict[Entry, Entry]:
    """Each record as it was when it last agreed with the export."""
    from ledger_lint.project.agreed import last_agreed

    header, own = last_agreed(project, original).header, original.header
    headers = {own: Entry(own.document, own.path, header)} if own and header else {}
    return headers | _same_evidence(original.records, _agreed_records(project, original))


def deleted_by_hand(
    project: Project, original: Ledger, export: Ledger, twins: dict[Entry, Entry]
) -> dict[Entry, Entry]:
    """From each record that the original had and has no more, to the export's version of it."""
    taken = {*bases_of(project, original).values(), *twins.values()}
    gone, alone = (
        [one for one in records if one not in taken]
        for records in (_agreed_records(project, original), export.records)
    )
    # A record also leaves when git brings it a quote that cannot be found here.
    return {
        one: twin
        for one, twin in match_records(gone, alone).items()
        if one.get("quote_hash") == twin.get("quote_hash")
    }


def _brought_by_git(
    project: Project, original: Ledger, export: Ledger, differing: dict[Entry, Entry]
) -> Iterator[tuple[Entry, set[str] | None]]:
    """The fields that the export has changed since the two agreed, or None if that cannot be told.

    An export that has merely gone back, before our change was ever committed, brings nothing: the change may
    just be left out of this commit. A sentence's wording does go back, as it did in the manuscript.
    """
    from ledger_lint.project.agreed import last_agreed

    bases, shown_before = bases_of(project, original), last_agreed(project, original).shown
    olds = {own: bases.get(own, own) for own in differing}
    doubtful = {
        olds[own]
        for own, twin in differing.items()
        if own not in bases or digest(twin.data) in shown_before.get(twin.id or "", ())
    }
    theirs = {own: _changes(project, export, old, differing[own]) for own, old in olds.items()}
    committed = _ever_committed(
        project, export, (old for own, old in olds.items() if theirs[own] and old in doubtful)
    )
    for own, old in olds.items():
        is_wording = own in bases and theirs[own] <= _WORDING
        if old not in doubtful or old in committed or is_wording:
            yield own, theirs[own] & _changes(project, export, own, differing[own])
        elif own not in bases:
            yield own, None


def _changes(project: Project, export: Ledger, record: Entry, twin: Entry) -> set[str]:
    """A withdrawn record may show less of itself, and that is no change."""
    alike = Entry(record.document, record.path, {**record.data, "withdrawn": twin.get("withdrawn")})
    fields = fields_changed(shown_in(project, export, alike), twin.data)
    return fields | {"withdrawn"} if record.get("withdrawn") != twin.get("withdrawn") else fields


def fields_changed(old: Record, new: Record) -> set[str]:
    return {field for field in (*old, *new) if old.get(field) != new.get(field)}


def with_fields_from(record: Record, other: Record, fields: set[str]) -> Record:
    """Each of the fields is as `other` has it, or is dropped if `other` lacks it."""
    kept = {field: value for field, value in record.items() if field in other or field not in fields}
    return kept | {field: value for field, value in other.items() if field in fields}


def _ever_committed(project: Project, export: Ledger, entries: Iterable[Entry]) -> set[Entry]:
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
