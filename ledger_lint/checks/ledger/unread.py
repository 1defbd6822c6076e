"""The ledgers that git lists and that a run did not read."""

from collections.abc import Iterator
from pathlib import Path

from ledger_lint import files, git
from ledger_lint.errors import LedgerLintError
from ledger_lint.git import revisions
from ledger_lint.git.tree import GitTree
from ledger_lint.project import loading
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options


def unread_ledgers(project: Project) -> Iterator[tuple[Path, str]]:
    """Each with the reason."""
    for file in filter(project.is_in_run, project.misshapen):
        yield file, "it holds records, but not under the key `records`"
    listing, index = project.candidates.listing, GitTree(project.objects)
    for file in filter(project.is_in_run, project.absent):
        if project.tree.has(file) and not project.tree.is_dir(file):
            yield file, "it is a link to a file that is not here"
        elif listing and project.name(file) in listing.sparse and _may_be_ledger(project, index, file):
            yield file, "it lies outside this sparse checkout"
    if listing and project.tree.has(project.root / ".gitmodules"):
        items = project.tree.items if isinstance(project.tree, GitTree) else index.items
        for name in (name for name, item in items.items() if item.mode == revisions.SUBMODULE):
            yield from _in_submodule(project, project.root / name)


def _may_be_ledger(project: Project, index: GitTree, file: Path) -> bool:
    try:
        return project.is_declared(file) or loading.load(index, file, forced=False) is not None
    except files.CannotRead:  # a partial clone does not have it
        return False


def _in_submodule(project: Project, folder: Path) -> Iterator[tuple[Path, str]]:
    if not project.is_in_run(folder) or project.candidates.is_excluded(f"{project.name(folder)}/"):
        return
    if git.top_level(folder) != folder:
        yield folder, "this submodule is not checked out, so any ledger in it was not read"
        return
    try:
        found = [subject.file for subject in Project(folder, Options(), [folder]).subjects]
    except LedgerLintError:
        found = [folder]
    reason = f"it is in a submodule; name {project.name(folder)} as a path to lint it"
    yield from ((file, reason) for file in filter(project.is_in_run, found))
