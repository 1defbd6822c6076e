"""Finds the manuscripts and projects that should have a ledger and have none, so that nothing is checked."""

from collections.abc import Iterator
from pathlib import Path

from ledger_lint.checks.manuscript.rules.anchors import LEDGER_MISSING, argument
from ledger_lint.document.model import format_of
from ledger_lint.findings import Point, Problem
from ledger_lint.project import own_folder
from ledger_lint.project.change import bases_of
from ledger_lint.project.model import Project
from ledger_lint.project.remembered import Identity, Remembered, all_remembered
from ledger_lint.project.works import is_named_like_a_document


def check_ledgers_exist(project: Project) -> Iterator[Problem]:
    for path in project.paths:
        is_manuscript = is_named_like_a_document(path) and project.tree_of(path).is_file(path)
        if is_manuscript and not any(project.works.covers(ledger, path) for ledger in project.visible):
            yield _uncovered(project, path)
    if project.root not in project.paths:
        return
    gone = list(_remembered_and_gone(project))
    is_emptied = own_folder.is_set_up(project) and not (project.subjects or _may_be_unseen(project))
    if (gone or is_emptied) and not _is_deleted_by_this_change(project) and not _is_waived(project, gone):
        yield from map(_gone, [project.root / name for name in gone] or [project.root / own_folder.FOLDER])


def _uncovered(project: Project, manuscript: Path) -> Problem:
    name = argument(project.name(manuscript))
    help = f"`ledger-lint init {name}` starts one."
    if project.visible:
        help = (
            f"If it replaces another file, run `ledger-lint update --header work.location={name}`. "
            "If it is a paper of its own, start a ledger for it."
        )
    message = "No ledger covers this manuscript, so none of its citations was checked."
    return Problem(LEDGER_MISSING, Point(manuscript), message, help)


def _gone(file: Path) -> Problem:
    message = "This ledger is gone" if format_of(file) else "This project was set up, but its ledger is gone"
    help = (
        "Bring it back from git, or with `ledger-lint restore`. If it is meant to go, set "
        '`ignore = { ledger = ["record-deleted"] }` under its table in ledger-lint.toml.'
    )
    return Problem(
        LEDGER_MISSING, Point(file), f"{message}, so nothing checks its paper.", help, key="ledger"
    )


def _remembered_and_gone(project: Project) -> Iterator[str]:
    """The ledgers that sentences are remembered for, and whose records are nowhere, not even in an export."""
    by_ledger: dict[str, list[Remembered]] = {}
    for line in all_remembered(project):
        by_ledger.setdefault(line.ledger, []).append(line)
    for name, lines in by_ledger.items():
        file = project.tree.confined(name, project.root, [project.boundary])
        if file and not project.tree_of(file).has(file) and not _may_be_elsewhere(project, name):
            present = {
                Identity.of(record).evidence for ledger in project.visible for record in ledger.records
            }
            if present.isdisjoint(line.identity.evidence for line in lines):
                yield name


def _may_be_elsewhere(project: Project, name: str) -> bool:
    """Whether a clone can lack this ledger through nobody's fault. `private-missing` guards such a one."""
    candidates = project.candidates
    is_sparse = candidates.listing is not None and name in candidates.listing.sparse
    return is_sparse or name in candidates.private_anywhere or candidates.is_in_gitignore(name)


def _may_be_unseen(project: Project) -> bool:
    """Whether another finding or note says why no ledger was read."""
    return bool(
        project.unreadable or project.absent or project.misshapen or project.candidates.private_anywhere
    )


def _is_deleted_by_this_change(project: Project) -> bool:
    """Then `record-deleted` says so."""
    bases = bases_of(project).bases if project.options.since else ()
    deleted = (one.name for base in bases for one in base.changed if one.old.is_file and format_of(one.name))
    return any(not project.tree.has(project.root / name) for name in deleted)


def _is_waived(project: Project, gone: list[str]) -> bool:
    waived = {
        name
        for name, own in project.settings.ledgers.items()
        if "record-deleted" in own.ignore.get("ledger", ())
    }
    return bool(waived) and waived.issuperset(gone)
