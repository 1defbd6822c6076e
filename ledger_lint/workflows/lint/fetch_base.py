"""Works out from GitHub's event which change a job judges, and fetches its commits."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ledger_lint import git
from ledger_lint.checks.manuscript.removed_files import absent_files
from ledger_lint.document.values import dig
from ledger_lint.git import revisions
from ledger_lint.project.change import new_commits
from ledger_lint.project.model import Project
from ledger_lint.project.options import Push

_FETCH = (
    "-c",
    "http.lowSpeedLimit=1",
    "-c",
    "http.lowSpeedTime=60",
    "fetch",
    "--no-tags",
    "--no-recurse-submodules",
)
_DEEPER = ("--deepen=20", "--deepen=500", "--unshallow")


def with_change_of(project: Project, event: Mapping[str, Any]) -> Project:
    """The project, set to be compared with what a pull request, merge queue or push started from."""
    root, since, push = project.root, None, None
    if event.get("pull_request"):
        since = _base_of_pull_request(root, event["pull_request"])
    elif queued_on := _text(event, "merge_group", "base_sha"):
        since = fetch_base(root, queued_on)
    elif since := _text(event, "before"):
        push = _push(root, event, since)
    project = project.with_options(project.options._replace(since=since, push=push))
    if since and (project.candidates.private or project.options.public_repository):
        _fetch_every_commit(project)
    if _lacks_a_part(project) and git.is_shallow(root):
        git.run(root, *_FETCH, "--unshallow", "origin")
    return project


def _text(event: Any, *path: str) -> str | None:
    return str(dig(event, *path) or "") or None


def has_pull_request(root: Path, event: Mapping[str, Any]) -> bool:
    """Whether the checkout is the pull request's last commit, or a merge of it."""
    return _text(event, "pull_request", "head", "sha") in (git.commit_of(root, "HEAD") or "", *_parents(root))


def _parents(root: Path) -> list[str]:
    """In a shallow clone only the commit's own text still names them."""
    heading = (git.answer(root, "cat-file", "commit", "HEAD") or "").partition("\n\n")[0]
    return re.findall(r"(?m)^parent (\w+)$", heading)


def _base_of_pull_request(root: Path, pull_request: Any) -> str | None:
    """The commit to compare with. The event's `base.sha` goes stale, so it is the last resort."""
    parents = _parents(root)
    if len(parents) == 2 and _text(pull_request, "head", "sha") in (None, parents[1]):
        return fetch_base(root, parents[0])
    if (branch := _text(pull_request, "base", "ref")) and (commit := _fetched_branch(root, branch)):
        return commit
    stale = _text(pull_request, "base", "sha")
    return stale and fetch_base(root, stale)


def _push(root: Path, event: Mapping[str, Any], before: str) -> Push | None:
    """What the remote had before this push. None for a new branch with nothing to set it against."""
    default = _text(event, "repository", "default_branch")
    is_side_branch = default and _text(event, "ref") not in (None, f"refs/heads/{default}")
    main = _fetched_branch(root, default) if default and is_side_branch else None
    if before.strip("0"):
        return Push(fetch_base(root, before), (main,) if main else (), main)
    return Push(None, (main,), main) if main else None


def _fetched_branch(root: Path, branch: str) -> str | None:
    return git.commit_of(root, fetch_base(root, f"origin/{branch}"))


def _lacks_a_part(project: Project) -> bool:
    """Whether an included file is absent and not ignored. Only the history tells if it was removed."""
    mains = project.works.files_of(project.ledgers)
    absent = (wanted for main in mains for _, wanted in absent_files(project, main))
    return any(
        not any(project.candidates.is_in_gitignore(project.name(file)) for file in wanted)
        for wanted in absent
    )


def _fetch_every_commit(project: Project) -> None:
    """Deepens a shallow clone until it has all new commits, as each is searched for private quotes."""
    root = project.root
    for depth in _DEEPER:
        if revisions.shallow_commits(root).isdisjoint(new_commits(project) or ()):
            break
        if git.run(root, *_FETCH, depth, "origin", git.commit_of(root, "HEAD") or "HEAD") is None:
            break


def fetch_base(root: Path, ref: str) -> str:
    """Fetch from `origin` until the merge base with `ref` is known, and return what to compare with.

    If that fails, `ref` comes back as it is, and the run says why it was not checked.
    """
    head = git.commit_of(root, "HEAD")
    if not head or not ref.strip("0") or ref[0] in "-+" or ":" in ref or _has_merge_base(root, ref):
        return ref
    known = git.commit_of(root, ref)
    wanted = [known or ref.removeprefix("origin/")] if "~" not in ref and "^" not in ref else []
    for depth in _DEEPER:
        is_shallow = git.is_shallow(root)
        fetch = [*_FETCH, *([depth] if is_shallow else []), "origin", *wanted]
        # A pull request's merge commit is on no branch, so its own history must be asked for.
        if git.run(root, *fetch, head) is None and git.run(root, *fetch) is None:
            break
        commit = git.commit_of(root, ref) or (git.commit_of(root, "FETCH_HEAD") if wanted else None)
        if commit and _has_merge_base(root, commit):
            return ref if git.commit_of(root, ref) else commit
        if not is_shallow:
            break
    return ref


def _has_merge_base(root: Path, ref: str) -> bool:
    return git.answer(root, "merge-base", ref, "HEAD") is not None
