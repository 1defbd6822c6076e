"""The versions of files and the messages that a change puts into git."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger_lint import files, git
from ledger_lint.git import revisions
from ledger_lint.memo import computed_once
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
    is_old: bool = False
    """No part of the change. A public repository publishes it all the same."""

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


class Message(NamedTuple):
    text: str
    commit: str | None = None
    tag: str = ""


@computed_once
def _commits(project: Project) -> list[str] | None:
    own, beside = change.new_commits(project), _commits_beside(project)
    return None if own is None or beside is None else [*own, *beside]


@computed_once
def _commits_beside(project: Project) -> list[str] | None:
    """Those that only the push's other branches and tags bring."""
    if not ((sent := project.options.sent) and sent.refs):
        return []
    request = "".join(f"{ref}\n" for ref in sent.refs).encode(errors="surrogateescape")
    known = ("--not", str(project.options.rev), f"--remotes={sent.remote}")
    listed = git.run(project.root, "rev-list", "--reverse", "--topo-order", "--stdin", *known, stdin=request)
    return None if listed is None else listed.decode().split()


def way_past(project: Project, commit: str | None, tag: str) -> str:
    """What to say first of a commit or tag that is not the one that the hook was told of."""
    sent, said = project.options.sent, ""
    if sent is None or not (tag or commit in (_commits_beside(project) or ())):
        return said
    if commit:
        holders = ("--format=%(refname:short)", "--count=1", "--contains", commit, "refs/heads", "refs/tags")
        said = f"It is on `{git.answer(project.root, 'for-each-ref', *holders) or commit[:7]}`. "
    if not sent.is_certain:
        said += (
            "The hook cannot see whether this push sends that too. If you push just one other branch, "
            "begin the command with `git -c ledger-lint.one-branch=true push`. "
        )
    return said


def messages_of(project: Project) -> Iterator[Message]:
    for commit in _commits(project) or ():
        yield Message(_body(project.objects.data(commit) or b""), commit)
    for ref in project.options.sent.refs if project.options.sent else ():
        heading = (data := project.objects.data(ref) or b"").split(b"\n", 3)
        if data.startswith(b"object ") and len(heading) == 4:
            yield Message(_body(data), tag=heading[2].removeprefix(b"tag ").decode(errors="replace"))


def _body(data: bytes) -> str:
    return data.partition(b"\n\n")[2].decode(errors="replace")


def additions_of(project: Project) -> tuple[list[Addition], str | None]:
    """Oldest first, and why some may be missing."""
    commits = _commits(project)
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
    if project.options.public_repository:
        for name, item in (revisions.staged_items(project.root) or {}).items():
            if item.is_file and not project.candidates.is_excluded(name):
                found.setdefault((name, item.id), Addition(name, item.id, is_old=True))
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
