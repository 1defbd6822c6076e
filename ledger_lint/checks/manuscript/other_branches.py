"""A private ledger stays as it is when the branch changes, so some of its records are for other branches."""

from collections.abc import Iterator
from pathlib import Path

from ledger_lint import git
from ledger_lint.findings import Outcome, Problem, Skipped
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.ledger.projection import is_exported_as
from ledger_lint.manuscript.claims.anchors import Anchor, Finder
from ledger_lint.manuscript.readers.read import read_manuscript
from ledger_lint.memo import computed_once
from ledger_lint.project.change import tips_of
from ledger_lint.project.exports import is_outside_the_commit, tracked_exports, until_exported
from ledger_lint.project.model import Project

_MOST_BRANCHES = 20


def without_false_blame(project: Project, ledger: Ledger, problem: Problem) -> Outcome:
    """For a fault in a ledger that git does not have, which no tracked export shares."""
    record, main = ledger.by_id.get(problem.record or ""), project.works.file_of(ledger)
    if record is None:
        is_renamed_here = not main and any(map(project.works.file_of, tracked_exports(project, ledger)))
        return until_exported(problem) if is_renamed_here and not project.tree.is_disk else problem
    if main and (branch := _branch_of(project, main, record)):
        return Skipped(
            problem.rule, ledger.file, f"the claim stands only on the branch {branch}", [record.id]
        )
    return until_exported(problem) if is_outside_the_commit(project, ledger, record) else problem


def records_of_other_branches(project: Project, ledger: Ledger, export: Ledger | None) -> dict[str, str]:
    """By id, the branch of each private record that would fail this one if it were exported as it is now."""
    if (
        not project.candidates.in_git
        or project.is_shared(ledger)
        or not (main := project.works.file_of(ledger))
    ):
        return {}
    due = [one for one in ledger.live if one.id and not (export and is_exported_as(one, export))]
    if not (due and _unmerged_branches(project)):
        return {}
    return {str(one.id): branch for one in due if (branch := _branch_of(project, main, one))}


def _branch_of(project: Project, main: Path, record: Entry) -> str | None:
    """A branch that brought the record's sentence in. One that merely still has an old wording did not."""
    anchor = Anchor.of(record.get("anchor"))
    if anchor is None or _finder(project, main, None).find(anchor).places:
        return None
    for branch, tip, fork in _unmerged_branches(project):
        if (
            _finder(project, main, tip).find(anchor).places
            and not _finder(project, main, fork).find(anchor).places
        ):
            return branch
    return None


@computed_once
def _finder(project: Project, main: Path, commit: str | None) -> Finder:
    if commit is None:
        return project.works.finder_at(main)
    return Finder(read_manuscript(project.tree_at(commit), main, [project.boundary]))


@computed_once
def _unmerged_branches(project: Project) -> list[tuple[str, str, str]]:
    """The most recent ones, each with its last commit and the one where it left this branch."""
    return list(_list_unmerged(project.root, tips_of(project)))


def _list_unmerged(root: Path, tips: list[str]) -> Iterator[tuple[str, str, str]]:
    options = (
        f"--count={_MOST_BRANCHES}",
        "--sort=-committerdate",
        "--format=%(objectname) %(refname:short)",
    )
    unmerged = (f"--no-merged={tip}" for tip in tips)
    for line in (
        git.answer(root, "for-each-ref", *options, *unmerged, "refs/heads", "refs/remotes") or ""
    ).splitlines():
        tip, _, branch = line.partition(" ")
        if fork := git.answer(root, "merge-base", tip, *tips):
            yield branch, tip, fork
