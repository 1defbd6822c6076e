"""Brings back a ledger, or the records that it lost, from its kept versions."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ledger_lint import files
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.git import revisions
from ledger_lint.ledger.model import Entry, Ledger, Record
from ledger_lint.project import kept, losses
from ledger_lint.project.loading import Subject
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.store import keep, write
from ledger_lint.store.records import adding, numbering
from ledger_lint.text.messages import count, some_of


class Target(NamedTuple):
    file: Path
    store: kept.Kept


def targets(file: Path | None) -> list[Target]:
    """The ledger that is named, or else all in the current project that are private or still there."""
    project = Project.of(file or Path.cwd(), Options())
    if not project.candidates.in_git:
        raise LedgerLintError("versions are kept in git's own folder, and this is not in a git repository.")
    names = list(kept.names_kept(project.root))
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


def restore(target: Target) -> list[str]:
    """Bring back what was lost, and keep what was added since. Returns a sentence for each step."""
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
    data = files.read_bytes(target.store.file_of(version.digest))
    replaced = files.read_bytes(target.file) if os.path.lexists(target.file) else None
    if replaced:
        keep.keep_unwatched(project, target.file, replaced)
    write.write_new(target.file, data, replaced)


def _add_again(file: Path, missing: Sequence[Entry]) -> list[str]:
    def change(project: Project, subject: Subject) -> write.Edit[list[Record]]:
        ledger = adding.editable(subject)
        added = _with_free_ids(ledger, missing)
        return write.Edit(adding.with_records(ledger, added), added, may_add_errors=True)

    _, added = write.edit(file, change, Options())
    pairs = zip(missing, added, strict=True)
    return [
        f"{old.id}" if old.get("id") == new.get("id") else f"{old.id} (now {new['id']})" for old, new in pairs
    ]


def _with_free_ids(ledger: Ledger, missing: Sequence[Entry]) -> list[Record]:
    """An id or claim id that was given out again meanwhile is replaced by a new one."""
    everything = [*ledger.records, *missing]
    last_id, last_claim = (
        numbering.highest(one.get(field) for one in everything) for field in ("id", "claim_id")
    )
    taken = {record.text("id") for record in ledger.records}
    claims = {record.text("claim_id"): record.text("claim") for record in ledger.records}
    new_ids: dict[str | None, str] = {}
    new_claim_ids: dict[tuple[str | None, str | None], str] = {}
    added = []
    for record in missing:
        data, id = dict(record.data), record.text("id")
        claim_id, claim = record.text("claim_id"), record.text("claim")
        if id and id in taken:
            last_id += 1
            data["id"] = new_ids[id] = f"R-{last_id:04}"
        if claim_id and claims.setdefault(claim_id, claim) != claim:
            data["claim_id"] = new_claim_ids.setdefault(
                (claim_id, claim), f"C-{last_claim + len(new_claim_ids) + 1:04}"
            )
        if isinstance(links := data.get("derived_from"), list):
            data["derived_from"] = [
                new_ids.get(link, link) if isinstance(link, str) else link for link in links
            ]
        taken.add(id)
        added.append(data)
    return added
