"""The commits that `--since` compares with. For the hook, finding them takes one call to git."""

import re
from typing import NamedTuple

from ledger_lint import git
from ledger_lint.document.model import FORMATS
from ledger_lint.errors import LedgerLintError
from ledger_lint.project.memo import computed_once
from ledger_lint.project.model import Project

_NO_ANSWER = "git is missing or did not answer"
_COMMIT_ID = r"[0-9a-f]{40}|[0-9a-f]{64}"


class Base(NamedTuple):
    commit: str
    label: str
    """What messages call it."""
    changed: tuple[git.Blob, ...]
    """Its JSON and YAML files that are not the same today."""


class Bases(NamedTuple):
    bases: tuple[Base, ...] = ()
    """None on a first commit, and several during a merge."""
    failure: str | None = None
    """Why there is nothing to compare with, when there should be."""


@computed_once
def bases_of(project: Project) -> Bases:
    root, ref = project.root, project.options.since or ""
    if not project.candidates.in_git:
        return Bases(failure="this folder is not in a git repository")
    incoming = re.findall(rf"(?m)^(?:{_COMMIT_ID})$", git.state(root, "MERGE_HEAD"))
    if ref == "HEAD":
        labels = {"HEAD": "HEAD"} | {commit: f"the incoming commit {commit[:7]}" for commit in incoming}
    elif (commit := git.commit_of(root, ref)) is None:
        return Bases(failure=_why_unknown(project, ref))
    elif fork := git.answer(root, "merge-base", commit, "HEAD", *incoming):
        labels = {fork: _short(ref) if fork == commit else f"{fork[:7]} (the merge base with {_short(ref)})"}
    elif git.is_shallow(root):
        return Bases(failure=f"this clone is too shallow to show where it parted from {_short(ref)}")
    else:
        return Bases(failure=f"this branch shares no history with {_short(ref)}")
    bases = []
    for commit, label in labels.items():
        if (changed := git.changed_since(root, commit, FORMATS)) is None:
            is_first_commit = git.run_with_status(root, "rev-parse", "-q", "--verify", "HEAD")[0] == 1
            return Bases(failure=None if is_first_commit else _NO_ANSWER)
        bases.append(Base(commit, label, tuple(changed)))
    return Bases(tuple(bases))


def _why_unknown(project: Project, ref: str) -> str:
    """A commit can be out of reach through nobody's fault, but a name that a whole clone lacks is a typo."""
    if git.run(project.root, "rev-parse", "--git-dir") is None:
        return _NO_ANSWER
    if re.fullmatch("0{40}|0{64}", ref):
        return "a new branch has no earlier commit to compare with"
    if git.is_shallow(project.root):
        return f"{_short(ref)} is not in this shallow clone"
    if re.fullmatch(_COMMIT_ID, ref):
        return f"commit {_short(ref)} is not in this clone"
    raise LedgerLintError(
        f"--since: git knows no branch, tag or commit `{ref}`. Check the name, or fetch it."
    )


def _short(ref: str) -> str:
    return ref[:7] if re.fullmatch(_COMMIT_ID, ref) else ref
