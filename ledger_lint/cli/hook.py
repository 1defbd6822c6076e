"""Tells from the environment which git hook is running, and so what git is about to record."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from ledger_lint import files, git
from ledger_lint.cli import console
from ledger_lint.engine import run
from ledger_lint.errors import LedgerLintError
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options, Push, Sent

_IN_A_HOOK = "In a git hook, this checks what git is about to record, as `ledger-lint hook` does."
_NO_HOOK = (
    "No commit or push was seen, so the files on disk are checked. "
    'A pre-push script of your own needs `--pre-push "$1"`.'
)
_SET_IN_CI = ("CI", "TF_BUILD", "JENKINS_URL")


def open_projects(paths: Sequence[Path], options: Options, is_hook: bool) -> list[Project]:
    """The projects that `check` or `hook` judges, where it runs."""
    judges_the_disk = options.since == "HEAD" and not (is_hook or options.staged or options.rev)
    if judges_the_disk and _for_running_hook(options):
        console.warn(_IN_A_HOOK)  # by the files on disk, it could pass a commit or push that it never saw
        is_hook = True
    projects = _as_git_records_them(paths, options) if is_hook else run.open_projects(paths, options)
    if os.environ.get("GITLAB_CI"):
        from ledger_lint.workflows.lint.gitlab import in_pipeline

        return [in_pipeline(project, os.environ) for project in projects]
    return projects


def _as_git_records_them(paths: Sequence[Path], options: Options) -> list[Project]:
    """The projects as git is about to record them. Those of other repositories are read from disk."""
    options = options._replace(since=options.since or "HEAD")
    if options.staged or options.rev:
        return run.open_projects(paths, options)
    if (hooked := _for_running_hook(options)) is None:
        if not os.environ.get("PRE_COMMIT"):
            console.warn(_NO_HOOK)
        is_in_ci = any(os.environ.get(name, "").lower() not in ("", "0", "false") for name in _SET_IN_CI)
        return run.open_projects(paths, options._replace(is_checkout=is_in_ci))
    root = git.top_level(files.resolved(Path.cwd()))
    own = [path for path in paths or [Path()] if root and git.top_level(files.absolute(path)) == root]
    others = [path for path in paths or [Path()] if path not in own]
    groups = ((own, hooked), (others, options))
    return [project for group, chosen in groups if group for project in run.open_projects(group, chosen)]


def _for_running_hook(options: Options) -> Options | None:
    """The options that judge the commit, push or range that the environment shows, or None."""
    variable = os.environ.get
    # pre-commit and prek name the two commits, or for a repository's first push only the branch.
    pushed = variable("PRE_COMMIT_TO_REF") or variable("PRE_COMMIT_LOCAL_BRANCH")
    if pushed and (remote := variable("PRE_COMMIT_REMOTE_NAME")):
        ref, before = variable("PRE_COMMIT_REMOTE_BRANCH", ""), variable("PRE_COMMIT_FROM_REF", "")
        # For a forced push, prek names only the commit where the two histories part.
        known = _last_seen(remote, ref)
        if known and git.answer(Path.cwd(), "merge-base", known, pushed) != known:
            before = known
        from ledger_lint.git import pushing

        refs, is_certain = pushing.refs_under_way(Path.cwd(), remote)
        options = options._replace(sent=Sent(remote, (pushed, *refs), is_certain))
        judged = _for_push(options, remote, ref, pushed, before)
        # A ref that the user named outranks what the remote has.
        return judged if options.since == "HEAD" else options._replace(rev=pushed)
    if pushed and (before := variable("PRE_COMMIT_FROM_REF", "")):  # `run --from-ref A --to-ref B`
        return options._replace(since=before if options.since == "HEAD" else options.since, rev=pushed)
    # Git names the index only for the hooks of a commit, so `pre-commit run` judges the working copies.
    return options._replace(staged=True) if variable("GIT_INDEX_FILE") else None


def pushes(options: Options, remote: str, request: str) -> Iterator[tuple[str, Options]]:
    """For each ref that git names to a pre-push hook, the options that judge it. A deletion needs none."""
    for line in filter(str.strip, request.splitlines()):
        if len(words := line.rsplit(maxsplit=3)) != 4 or not all(map(git.is_commit_id, words[1::2])):
            raise LedgerLintError(
                "--pre-push reads the lines that git gives a pre-push hook, and these are not."
            )
        _, pushed, ref, before = words
        # A tag may point at a file instead of a commit.
        if pushed.strip("0") and git.commit_of(Path.cwd(), pushed):
            yield ref, _for_push(options._replace(sent=Sent(remote, (pushed,))), remote, ref, pushed, before)


def _for_push(options: Options, remote: str, ref: str, pushed: str, before: str) -> Options:
    is_new = not before.strip("0")
    if is_new and _last_seen(remote, ref):
        # The remote lacks a branch that it was seen to have, so it may be another repository by now.
        push = Push(None)
    else:
        push = Push(None if is_new else before, (f"--remotes={remote}",), _default_branch(remote, ref))
    return options._replace(since="HEAD", rev=pushed, push=push)


def _last_seen(remote: str, ref: str) -> str | None:
    """The commit that a branch of the remote had at the last fetch or push."""
    return git.commit_of(Path.cwd(), f"refs/remotes/{remote}/{ref.removeprefix('refs/heads/')}")


def _default_branch(remote: str, pushed_ref: str) -> str | None:
    named = git.answer(Path.cwd(), "symbolic-ref", "-q", f"refs/remotes/{remote}/HEAD")
    for branch in [named.removeprefix(f"refs/remotes/{remote}/")] if named else ["main", "master"]:
        if pushed_ref == f"refs/heads/{branch}":
            break
        if commit := _last_seen(remote, branch):
            return commit
    return None
