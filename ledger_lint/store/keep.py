"""Keeps versions of ledgers, so that `restore` can bring them back."""

import time
from pathlib import Path

from ledger_lint.errors import LedgerLintError
from ledger_lint.ledger.model import Ledger
from ledger_lint.project import kept, losses
from ledger_lint.project.loading import Subject
from ledger_lint.project.model import Project


def keep(
    project: Project, subject: Subject, *, is_our_write: bool = False, is_private: bool = False
) -> str | None:
    """Keep the project's present version of a ledger. A failure stops nothing, and is returned as a sentence.

    If somebody else changed the file, the records that it no longer has are marked as lost in the earlier
    versions that hold them.
    """
    if not (isinstance(subject, Ledger) and project.candidates.in_git):
        return None
    if subject.is_redacted or not subject.is_whole:
        return None
    data = subject.document.to_bytes()
    try:
        store = kept.Kept(project.root, project.name(subject.file))
        watched = store.watched()
        is_private = is_private or store.is_private() or project.is_private(subject)
        if watched and watched[-1].digest == kept.digest_of(data) and is_private == store.is_private():
            return None
        with store.locked():
            versions = store.versions() if is_our_write else _with_losses_marked(project, store, subject.file)
            store.save(_with_version(store, versions, data, len(subject.records)), data, is_private)
    except LedgerLintError as error:
        return f"No version of {project.name(subject.file)} could be kept for `restore`: {error}"
    return None


def keep_unwatched(project: Project, file: Path, data: bytes) -> None:
    """Keep whatever a file holds before it is replaced. Nothing is ever reported as lost from it."""
    store = kept.Kept(project.root, project.name(file))
    with store.locked():
        subject = project.load(file)
        records = len(subject.records) if subject else 0
        store.save(_with_version(store, store.versions(), data, records, is_watched=False), data)


def keep_private(project: Project) -> list[str]:
    """What the hook does on each run. Returns a sentence for each ledger that could not be kept."""
    failures = [failure for ledger in losses.on_disk_only(project) if (failure := keep(project, ledger))]
    for file in losses.watched_files(project):
        watched = kept.Kept(project.root, project.name(file)).watched()
        ledger = losses.working_ledger(project, file)
        was_moved = bool(watched) and not file.exists()
        had_losses = ledger is not None and ledger.is_whole and any(one.lost for one in watched)
        if (was_moved or had_losses) and not losses.losses_of(project, file):
            # All its records are found, and a later edit to one of them must not look like a loss.
            forget(project, file)
    return failures


def forget(project: Project, file: Path, is_private: bool | None = None) -> None:
    """Accept the ledger as it is now: keep the backups, but stop reporting records that only they hold."""
    store = kept.Kept(project.root, project.name(file))
    with store.locked():
        forgotten = (
            one._replace(lost=(), is_watched=False) if one.worktree == store.worktree else one
            for one in store.versions()
        )
        store.save(list(forgotten), is_private=is_private)
    if ledger := losses.working_ledger(project, file):
        keep(project, ledger)


def _with_losses_marked(project: Project, store: kept.Kept, file: Path) -> list[kept.Version]:
    marks = {}
    for version, ledger, records in losses.losses_of(project, file):
        lost = set(records)
        marks[version] = tuple(index for index, record in enumerate(ledger.records) if record in lost)
    return [
        one._replace(lost=marks.get(one, ())) if one.worktree == store.worktree else one
        for one in store.versions()
    ]


def _with_version(
    store: kept.Kept, versions: list[kept.Version], data: bytes, records: int, is_watched: bool = True
) -> list[kept.Version]:
    now = time.strftime("%Y-%m-%d %H:%M:%S")
    new = kept.Version(kept.digest_of(data), now, len(data), records, store.worktree, is_watched=is_watched)

    def is_superseded(old: kept.Version) -> bool:
        is_same = (old.digest, old.worktree) == (new.digest, new.worktree)
        return is_same and not old.lost and (is_watched or not old.is_watched)

    return [*(one for one in versions if not is_superseded(one)), new]
