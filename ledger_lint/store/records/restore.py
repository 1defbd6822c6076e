"""Brings back a ledger, or the records that it lost, from its kept versions and from its export."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ledger_lint import files
from ledger_lint.document import splice
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.git import revisions
from ledger_lint.ledger.ids import with_free_ids
from ledger_lint.ledger.model import Entry, Ledger, Record
from ledger_lint.project import kept, losses
from ledger_lint.project.exports import absent_originals
from ledger_lint.project.loading import Subject
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.project.pairing import stand_in
from ledger_lint.store import keep, write
from ledger_lint.store.content import with_changes
from ledger_lint.store.private.catching_up import lost_in
from ledger_lint.store.private.renewal import renewable_exports
from ledger_lint.store.records import adding
from ledger_lint.text.messages import count, some_of


class Target(NamedTuple):
    file: Path
    store: kept.Kept


def targets(file: Path | None) -> list[Target]:
    """The ledger that is named, or else all in the current project that are private or still there."""
    project = Project.of(file or Path.cwd(), Options())
    if not project.candidates.in_git:
        raise LedgerLintError("versions are kept in git's own folder, and this is not in a git repository.")
    carried = (ledger.file for ledger in project.private_ledgers if stand_in(project, ledger))
    rebuilt = map(project.name, (*carried, *absent_originals(project).values()))
    names = list(dict.fromkeys([*kept.names_kept(project.root), *rebuilt]))
    if file is None:
        names = [
            name
            for name in names
            if name in project.candidates.private_anywhere or (project.root / name).exists()
        ]
    else:
        names = [name for name in names if name == project.name(files.absolute(file))]
    if not names:
        raise Refused(f"This clone has kept no version of {file or 'any ledger'}.")
    return [Target(project.root / name, kept.Kept(project.root, name)) for name in names]


class Restored(NamedTuple):
    done: list[str]
    """A sentence for each step."""
    left: list[str]
    """A sentence for each record of the export that could not be rebuilt."""


def restore(target: Target, options: Options) -> Restored:
    """Bring back what was lost and what co-authors have added, and keep what was added here since."""
    done = _from_kept_versions(target)
    if not (target.file.exists() or absent_originals(_project(target.file))):
        return Restored(done, [])
    is_new = not target.file.exists()
    news = write.bring_in_step(target.file, options, takes_all=True)
    started = [f"Rebuilt {files.display_name(target.file)} from its export."] if is_new else []
    left = [f"{one.id} ({one.text('key')}): {why}." for one, why in news.left.items() if not one.withdrawn]
    return Restored([*done, *started, *news.sentences], left)


def _from_kept_versions(target: Target) -> list[str]:
    file, name = target.file, files.display_name(target.file)
    project = _project(file)
    current = losses.working_ledger(project, file)
    if current and not current.is_whole:
        raise Refused(f"{name} does not parse. Mend it, or choose a whole version with `--list` and `--to`.")
    done = []
    lost = losses.losses_of(project, file)
    if lost and _holds_nothing_more(project, current, lost[0].ledger):
        version = lost[0].version
        _replace(project, target, version)
        done.append(f"Restored {name} as it was on {version.time}, with {count(version.records, 'record')}.")
        lost = losses.losses_of(_project(file), file)
    if missing := [record for loss in lost for record in loss.records]:
        done.append(
            f"Brought {count(len(missing), 'record')} back into {name}: {some_of(_add_again(file, missing))}."
        )
    if done:
        keep.forget(_project(file), file)
    return done


def restore_version(target: Target, number: int) -> str:
    """Replace the ledger with the version that has this number in the list, where 1 is the newest."""
    versions = target.store.versions()[::-1]
    if number > len(versions):
        raise Refused(f"There is no version {number}; `--list` shows the {len(versions)} that are kept.")
    version = versions[number - 1]
    _replace(_project(target.file), target, version)
    keep.forget(_project(target.file), target.file)
    name = files.display_name(target.file)
    return f"Restored {name} as it was on {version.time}. What it replaced is kept too."


def accept_losses(target: Target) -> None:
    """This is also how a ledger stops being private, once the settings no longer say so."""
    project = _project(target.file)
    ledger = losses.working_ledger(project, target.file)
    # Lost records leave the export too, or else it would go on showing them.
    for export in renewable_exports(project, ledger) if ledger else ():
        if ledger and (lost := lost_in(project, ledger, export)):
            content = splice.rewrite(export.document, with_changes(export, dict.fromkeys(lost))).to_bytes()
            write.write_new(export.file, content, export.document.to_bytes())
    keep.forget(project, target.file, is_private=target.store.name in project.candidates.private)


def _project(file: Path) -> Project:
    return Project.of(next(folder for folder in file.parents if folder.is_dir()), Options())


def _holds_nothing_more(project: Project, current: Ledger | None, version: Ledger) -> bool:
    """Whether the kept version can take the file's place whole, comments and order included."""
    if current is None:
        return True
    if project.name(current.file) in project.candidates.private_anywhere and revisions.was_committed(
        project.root, project.name(current.file), current.document.to_bytes()
    ):
        return True  # git wrote an old tracked version over it
    if current.document.format == "yaml":
        kept_lines = set(version.document.text.splitlines())
        if not kept_lines.issuperset(current.document.text.splitlines()):
            return False  # a comment may be new
    entries = [*current.records, *filter(None, [current.header])]
    known = {repr(entry.data) for entry in (*version.records, *filter(None, [version.header]))}
    return all(repr(entry.data) in known for entry in entries)


def _replace(project: Project, target: Target, version: kept.Version) -> None:
    if (data := target.store.content_of(version)) is None:
        raise Refused(f"The version of {version.time} is damaged, so nothing was replaced. Choose another.")
    replaced = files.read_bytes(target.file) if os.path.lexists(target.file) else None
    if replaced:
        keep.keep_unwatched(project, target.file, replaced)
    write.write_new(target.file, data, replaced)


def _add_again(file: Path, missing: Sequence[Entry]) -> list[str]:
    def change(project: Project, subject: Subject) -> write.Edit[list[Record]]:
        ledger = adding.editable(subject)
        added = with_free_ids(ledger.records, missing)
        return write.Edit(with_changes(ledger, {}, added), added, may_add_errors=True)

    _, added = write.edit(file, change, Options())
    pairs = zip(missing, added, strict=True)
    return [
        f"{old.id}" if old.get("id") == new.get("id") else f"{old.id} (now {new['id']})" for old, new in pairs
    ]
