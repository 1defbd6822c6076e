"""The commits that git is merging, or has just merged."""

import re
from pathlib import Path

from ledger_lint import git
from ledger_lint.merge.renumbering import Sides

Commits = Sides[str | None]


def under_way(root: Path) -> Commits:
    """Of the merge, rebase or cherry-pick that git is in. What cannot be told is None."""
    # While a driver runs, git has not yet written REBASE_HEAD.
    last_step = git.state(root, "rebase-merge/done").strip().rpartition("\n")[2]
    ours = git.commit_of(root, "HEAD")
    if theirs := _first_commit(*git.incoming_commits(root)):
        return Sides(git.answer(root, "merge-base", "HEAD", theirs), ours, theirs)
    theirs = _first_commit(git.state(root, "CHERRY_PICK_HEAD"), last_step)
    return Sides(theirs and git.commit_of(root, f"{theirs}^"), ours, theirs)


def just_merged(root: Path) -> Commits | None:
    """If the last commit is a merge."""
    if (theirs := git.commit_of(root, "HEAD^2")) is None:
        return None
    return Sides(git.answer(root, "merge-base", "HEAD^1", theirs), git.commit_of(root, "HEAD^1"), theirs)


def _first_commit(*texts: str) -> str | None:
    found = re.search(r"\b[0-9a-f]{40,64}\b", " ".join(texts))
    return found[0] if found else None
