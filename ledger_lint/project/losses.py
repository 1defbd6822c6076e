"""Compares a ledger with its kept versions, to find the records that it has lost."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ledger_lint.git import revisions
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.project import kept, loading
from ledger_lint.project.model import Project


class Loss(NamedTuple):
    version: kept.Version
    ledger: Ledger
    """The kept version, parsed."""
    records: list[Entry]


def watched_files(project: Project) -> list[Path]:
    """The private ledgers that this clone has had, unless an old commit tracks a file of that name."""
    listing, guarded = project.candidates.listing, project.candidates.private_anywhere
    names = (name for name in kept.names_kept(project.root) if name in guarded)
    found = (project.root / name for name in names if not (listing and name in listing.tracked))
    return [file for file in found if file.is_relative_to(project.boundary)]


def working_ledger(project: Project, file: Path) -> Ledger | None:
    """None if the file is gone, emptied, or replaced by an export or by something else."""
    subject = project.load(file)
    if not isinstance(subject, Ledger) or subject.is_redacted:
        return None
    return subject if subject.is_whole or subject.document.text.strip() else None


def losses_of(project: Project, file: Path) -> list[Loss]:
    """Newest first. Our own writes lose nothing, so only the last version and those marked can tell."""
    store, current = kept.Kept(project.root, project.name(file)), working_ledger(project, file)
    if file in project.unreadable or (current and not current.is_whole) or not (versions := store.watched()):
        return []
    is_unchanged = current is not None and kept.digest_of(current.document.to_bytes()) == versions[-1].digest
    is_private = store.name in project.candidates.private_anywhere
    losses: list[Loss] = []
    for version in reversed(versions):
        is_last = version is versions[-1]
        may_hold_more = not is_unchanged if is_last else bool(version.lost)
        if may_hold_more and (old := _parsed(project, store, version, is_private)):
            if is_last:
                gone = _not_in(old, current, allows_rewrite=is_private)
            else:
                gone = _not_among(
                    [old.records[index] for index in version.lost], current.records if current else []
                )
            found_before = [record for loss in losses for record in loss.records]
            if gone and (records := _not_elsewhere(project, file, gone, found_before)):
                losses.append(Loss(version, old, records))
    return losses


def _parsed(project: Project, store: kept.Kept, version: kept.Version, is_private: bool) -> Ledger | None:
    """A version that git holds too is no loss when a tracked ledger changes with the branch."""
    data = store.content_of(version)
    if data is None or (not is_private and revisions.was_committed(project.root, store.name, data)):
        return None
    return loading.as_ledger(project.root / store.name, data, is_declared=True)


def _not_in(old: Ledger, current: Ledger | None, allows_rewrite: bool) -> list[Entry]:
    """With `allows_rewrite`, a record lives on even if both its claim and its quote were edited by hand."""
    from ledger_lint.ledger.matching import match_records

    matches = match_records(old.records, current.records) if current else {}

    def lives_on(record: Entry) -> bool:
        if (new := matches.get(record)) is None:
            return False
        return allows_rewrite or any(record.get(field) == new.get(field) for field in ("claim", "quote"))

    return [record for record in old.records if not lives_on(record)]


def _not_elsewhere(project: Project, file: Path, gone: list[Entry], found_before: list[Entry]) -> list[Entry]:
    """A record that moved to another ledger is not lost. For a private one, a tracked ledger is no home."""
    is_private = project.name(file) in project.candidates.private_anywhere
    ledgers = on_disk_only(project) if is_private else [one for one in project.visible if one.level is None]
    homes = (one for one in ledgers if one.file != file and not one.is_redacted)
    return _not_among(gone, [*found_before, *(record for home in homes for record in home.records)])


def _not_among(records: list[Entry], others: list[Entry]) -> list[Entry]:
    """By content alone, since the id of a record that is gone may have been given again."""
    from ledger_lint.ledger.matching import match_moved

    found = match_moved(records, others)
    return [record for record in records if record not in found]


def on_disk_only(project: Project) -> list[Ledger]:
    return [ledger for ledger in project.private_ledgers if not project.is_tracked(ledger)]


def absent_ledgers(project: Project) -> Iterator[Ledger]:
    """The last version of each private ledger that the clone has had and this worktree lacks."""
    for file in watched_files(project):
        store = kept.Kept(project.root, project.name(file))
        watched = [version for version in store.versions() if version.is_watched]
        if (
            watched
            and project.load(file) is None
            and (ledger := _parsed(project, store, watched[-1], is_private=True))
        ):
            yield ledger
