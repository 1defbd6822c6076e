"""Who made a change, as git tells it. This is for what nobody has signed."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ledger_lint import git
from ledger_lint.errors import LedgerLintError
from ledger_lint.project.change import tips_of
from ledger_lint.project.model import Project

_MOST_COMMITS_READ = 20
_MOST_NAMED = 5
Test = Callable[[Project], bool]
"""Whether a version of the project has the change."""


class _Commit(NamedTuple):
    id: str
    parent: str
    author: str


class Authors:
    def __init__(self, project: Project, since: str) -> None:
        self._project, self._since = project, since
        self._commits = cache(self._commits_to)

    def of(self, files: Iterable[Path], has_change: Test | None = None) -> str:
        """The author of the commit that brought the change. If that is not known, all who may have."""
        commits = self._commits(frozenset(files))
        names = list(dict.fromkeys(commit.author for commit in commits))
        if len(names) > 1 and has_change:
            latest = commits[:_MOST_COMMITS_READ]
            names = next(([one.author] for one in latest if self._brought(one, has_change)), names)
        if len(names) > _MOST_NAMED:
            return f"one of {len(names):,} authors (git)"
        return f"{' or '.join(names)} (git)" if names else "not known"

    def _brought(self, commit: _Commit, has_change: Test) -> bool:
        try:
            return has_change(self._project.at(commit.id)) and not has_change(self._project.at(commit.parent))
        except LedgerLintError:
            return False

    def _commits_to(self, files: frozenset[Path]) -> list[_Commit]:
        """Newest first. The commit at which a shallow clone ends seems to add every file, and is left out."""
        project = self._project
        names = git.literal(project.name(file) for file in files if file.is_relative_to(project.root))
        request = "\n".join([tips_of(project)[0], f"^{self._since}", "--", *names, ""])
        arguments = ("rev-list", "--no-merges", "--min-parents=1", "--format=%H%x00%P%x00%aN", "--stdin")
        listed = git.run(project.root, *arguments, stdin=request.encode(errors="surrogateescape")) or b""
        rows = (line.split("\0") for line in listed.decode(errors="replace").split("\n"))
        return [_Commit(*row) for row in rows if len(row) == len(_Commit._fields)]
