"""The versions of files that a change puts into git. The rest of the repository is not looked at."""

from typing import NamedTuple

from ledger_lint import files
from ledger_lint.git import revisions
from ledger_lint.project import change
from ledger_lint.project.model import Project


class Addition(NamedTuple):
    name: str
    blob: str | None
    """None for a working copy."""
    commit: str | None = None
    """None if it is not committed yet."""
    replaces: str | None = None
    """The blob that was there before."""

    def read(self, project: Project, limit: int) -> bytes | None:
        """At least its first `limit` bytes; None if they cannot be had."""
        if self.blob:
            return content.data if (content := project.objects.read(self.blob, limit)) else None
        try:
            return files.read_bytes(project.root / self.name, limit)
        except files.CannotRead:
            return None

    def is_real(self, project: Project) -> bool:
        """Git also lists a working copy that was merely touched."""
        return (self.blob or revisions.id_on_disk(project.root, self.name)) != self.replaces


def additions_of(project: Project) -> tuple[list[Addition], str | None]:
    """Oldest first, and why some may be missing."""
    commits = change.new_commits(project)
    request = "".join(f"{commit}\n" for commit in commits or ()).encode()
    committed = (
        revisions.differences(project.root, "diff-tree", "--stdin", "--root", "-c", stdin=request)
        if commits
        else []
    )
    pending = [] if project.options.rev else _uncommitted(project)
    found: dict[tuple[str, str], Addition] = {}
    for one in (one for one in (*(committed or ()), *(pending or ())) if one.new.is_file):
        blob = None if project.tree.is_disk and one.commit is None else one.new.id
        found.setdefault((one.name, one.new.id), Addition(one.name, blob, one.commit, one.old.id))
    gap = None
    if commits is None or committed is None or pending is None:
        gap = "git could not list the commits of this change"
    elif commits and not revisions.shallow_commits(project.root).isdisjoint(commits):
        gap = "this clone is too shallow to show every commit of the change"
    return list(found.values()), gap


def _uncommitted(project: Project) -> list[revisions.Difference] | None:
    """During a merge, what neither parent has."""
    first, *others = (change.differences_from(project, tip) for tip in change.tips_of(project))
    if first is None and change.has_no_commit(project):
        items = revisions.staged_items(project.root) or {}
        return [revisions.Difference(name, revisions.Tracked("", ""), item) for name, item in items.items()]
    for other in (one for one in others if one is not None):
        names = {one.name for one in other}
        first = first and [one for one in first if one.name in names]
    return first
