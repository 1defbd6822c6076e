"""Finds the manuscripts and projects that should have a ledger and have none, so that nothing is checked."""

from collections.abc import Iterator
from pathlib import Path

from ledger_lint.checks.manuscript.rules.anchors import LEDGER_MISSING, argument
from ledger_lint.findings import Point, Problem
from ledger_lint.project import own_folder
from ledger_lint.project.change import bases_of
from ledger_lint.project.model import Project
from ledger_lint.project.set_up import Charge, charges_of
from ledger_lint.project.works import is_named_like_a_document


def check_ledgers_exist(project: Project) -> Iterator[Problem]:
    for path in project.paths:
        is_manuscript = is_named_like_a_document(path) and project.tree_of(path).is_file(path)
        if is_manuscript and not any(project.works.covers(ledger, path) for ledger in project.visible):
            yield _uncovered(project, path)
    if project.root not in project.paths:
        return
    waived = {
        name
        for name, own in project.settings.ledgers.items()
        if "record-deleted" in own.ignore.get("ledger", ())
    }
    dropped = {one.work: one for one in charges_of(project) if _is_dropped(project, one)}
    problems = [_dropped(project, one) for one in dropped.values() if one.ledger not in waived]
    is_emptied = own_folder.is_set_up(project) and not (project.subjects or _may_be_unseen(project))
    if is_emptied and not (dropped or waived):
        problems.append(
            _gone(project, project.root / own_folder.FOLDER, "This project was set up, but its ledger")
        )
    if problems and not _is_deleted_by_this_change(project):
        yield from problems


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


def _is_dropped(project: Project, charge: Charge) -> bool:
    """Whether the manuscript is still here, and nothing checks it. A ledger may move on to another file."""
    file, work = (project.tree.confined(name, project.root, [project.boundary]) for name in charge)
    if not (file and work and project.tree_of(work).exists(work)):
        return False
    if project.tree_of(file).has(file):
        ledger = next((one for one in project.visible if one.file == file), None)
        if ledger is None or not (ledger.version and ledger.is_whole):
            return False  # another rule says why it cannot be read
        located = project.works.locate(ledger)
        if located.file or located.missing:
            return False
    elif _may_be_elsewhere(project, charge.ledger):
        return False
    return not any(project.is_shared(one) and project.works.covers(one, work) for one in project.visible)


def _dropped(project: Project, charge: Charge) -> Problem:
    file = project.root / charge.ledger
    if not project.tree_of(file).has(file):
        return _gone(project, file, "This ledger")
    message = f"This ledger no longer names its manuscript, so nothing checks {charge.work}."
    help = (
        f"Run `ledger-lint update {argument(charge.ledger)} --header work.location={argument(charge.work)}`."
    )
    return Problem(LEDGER_MISSING, Point(file), message, help, key="ledger")


def _gone(project: Project, file: Path, what: str) -> Problem:
    how = "from git, or with `ledger-lint restore`" if project.candidates.in_git else "from a backup"
    help = (
        f"Bring it back {how}. If it is meant to go, set "
        '`ignore = { ledger = ["record-deleted"] }` under its table in ledger-lint.toml.'
    )
    message = f"{what} is gone, so nothing checks its paper."
    return Problem(LEDGER_MISSING, Point(file), message, help, key="ledger")


def _may_be_elsewhere(project: Project, name: str) -> bool:
    """Whether a clone can lack this ledger through nobody's fault. `private-missing` guards such a one."""
    candidates = project.candidates
    is_sparse = candidates.listing is not None and name in candidates.listing.sparse
    is_hidden = name in candidates.private_anywhere or candidates.is_in_gitignore(name)
    return candidates.in_git and (is_sparse or is_hidden)


def _may_be_unseen(project: Project) -> bool:
    """Whether another finding or note says why no ledger was read."""
    return bool(
        project.unreadable or project.absent or project.misshapen or project.candidates.private_anywhere
    )


def _is_deleted_by_this_change(project: Project) -> bool:
    """Then `record-deleted` says so, unless the ledger had no record."""
    bases = bases_of(project).bases if project.options.since else ()
    for earlier in (project.at(base.commit) for base in bases):
        files = (ledger.file for ledger in earlier.visible if ledger.records)
        if any(earlier.tree.has(file) and not project.tree.has(file) for file in files):
            return True
    return False
