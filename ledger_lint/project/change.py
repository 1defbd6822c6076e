"""The change that a run judges: the commits that it starts from, and those that it brings."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger_lint import git
from ledger_lint.document.model import FORMATS
from ledger_lint.errors import LedgerLintError
from ledger_lint.git import revisions
from ledger_lint.memo import computed_once
from ledger_lint.project.model import Project
from ledger_lint.project.options import Push
from ledger_lint.project.own_folder import FOLDER

NO_ANSWER = "git is missing or did not answer"
_NO_RANGE = (
    "CI named no commit to compare with; give pre-commit `--from-ref` and `--to-ref`, or use the Action"
)
OUR_SUFFIXES = (*FORMATS, ".toml", ".lock", ".reviews")


class Base(NamedTuple):
    commit: str
    label: str
    """What messages call it."""
    changed: tuple[revisions.Difference, ...]
    """Files changed since this commit. For the work tree, possibly only ledgers, settings and logs."""


class Bases(NamedTuple):
    bases: tuple[Base, ...] = ()
    """Empty on a first commit, and several during a merge."""
    failure: str | None = None
    """What could not be compared, and why."""


def tips_of(project: Project) -> list[str]:
    """The commit that is linted, or else the parents that the next commit will have."""
    return [project.options.rev] if project.options.rev else ["HEAD", *git.incoming_commits(project.root)]


@computed_once
def bases_of(project: Project) -> Bases:
    """For the hook at a commit, finding them takes one call to git."""
    options = project.options
    if not project.candidates.in_git:
        return Bases(failure="this folder is not in a git repository")
    if (ref := options.since) is None:
        return Bases(failure="no `--since` names a commit to compare with")
    labels, failure = _before_push(project, options.push) if options.push else _since(project, ref)
    bases = []
    for commit, label in labels.items():
        if (changed := differences_from(project, commit)) is None:
            return Bases(failure=None if has_no_commit(project) else NO_ANSWER)
        bases.append(Base(commit, label, tuple(changed)))
    if options.is_checkout and ref == "HEAD":
        return Bases(tuple(base for base in bases if base.changed), _NO_RANGE)
    return Bases(tuple(bases), failure)


def common_ancestor(project: Project, bases: Sequence[Base]) -> Base | None:
    commit = git.answer(project.root, "merge-base", "--octopus", *(base.commit for base in bases))
    changed = differences_from(project, commit) if commit else None
    return Base(commit, commit[:7], tuple(changed)) if commit and changed is not None else None


def has_no_commit(project: Project) -> bool:
    return git.run_with_status(project.root, "rev-parse", "-q", "--verify", "HEAD")[0] == 1


@computed_once
def differences_from(project: Project, commit: str) -> list[revisions.Difference] | None:
    root, options = project.root, project.options
    if options.rev:
        return revisions.differences(root, "diff-tree", commit, options.rev, "--")
    if options.staged:
        return revisions.differences(root, "diff-index", "--cached", "--ita-invisible-in-index", commit, "--")
    # Git must look at each working copy, so it is asked about all only where any could leak a quote.
    wanted = [] if project.candidates.private_anywhere else [*git.ending_in(OUR_SUFFIXES), FOLDER]
    return revisions.differences(root, "diff-index", commit, "--", *wanted)


def _since(project: Project, ref: str) -> tuple[dict[str, str], str | None]:
    root, tips = project.root, tips_of(project)
    if ref == tips[0] == "HEAD":
        return {"HEAD": "HEAD"} | {commit: f"the incoming commit {commit[:7]}" for commit in tips[1:]}, None
    if (commit := git.commit_of(root, ref)) is None:
        return {}, _why_unknown(project, ref)
    if fork := git.answer(root, "merge-base", commit, *tips):
        label = _short(ref) if fork == commit else f"{fork[:7]} (the merge base with {_short(ref)})"
        return {fork: label}, None
    if git.is_shallow(root):
        return {}, f"this clone is too shallow to show where it parted from {_short(ref)}"
    return {}, f"this branch shares no history with {_short(ref)}"


def _before_push(project: Project, push: Push) -> tuple[dict[str, str], str | None]:
    """The branch's last commit on the remote, and what it has merged of the default branch since.

    For a new or rewritten branch, the commits where it leaves what the remote has.
    """
    root, tip = project.root, tips_of(project)[0]
    before = push.before and git.commit_of(root, push.before)
    if before and git.answer(root, "merge-base", before, tip) == before:
        labels = {before: before[:7]}
        merged_in = push.main and git.answer(root, "merge-base", push.main, tip)
        if merged_in and git.answer(root, "merge-base", merged_in, before) != merged_in:
            labels[merged_in] = merged_in[:7]
        return labels, None
    listed = (git.answer(root, "rev-list", "--boundary", *_range(project)) or "").split()
    forks = [line[1:] for line in listed if line.startswith("-")] if listed else [tip]
    if len(forks) > 1:
        forks = (git.answer(root, "merge-base", "--independent", *forks) or "").split()
    failure = None
    if push.before:
        failure = (
            f"this push replaces commit {push.before[:7]}, and records that only it had were not compared"
        )
        if not before:
            failure += ", as it is not in this clone"
    return {fork: fork[:7] for fork in forks}, failure


def new_commits(project: Project) -> list[str] | None:
    """Those that the change brings, oldest first. None if git cannot tell."""
    options = project.options
    if not (options.push or options.rev) and options.since in (None, "HEAD"):
        return []
    listed = git.run(project.root, "rev-list", "--reverse", "--topo-order", *_range(project))
    return None if listed is None else listed.decode().split()


def _range(project: Project) -> list[str]:
    options, tip = project.options, tips_of(project)[0]
    if push := options.push:
        before = push.before and git.commit_of(project.root, push.before)
        return [tip, "--not", *filter(None, [before]), *push.elsewhere, "--"]
    if options.since is None:
        return [f"{tip}^!", "--"]
    if not options.since.strip("0"):  # git's name for a branch that the remote does not have yet
        return [tip, *(["--not", "--remotes"] if options.rev else []), "--"]
    return [tip, f"^{options.since}", "--"]


def _why_unknown(project: Project, ref: str) -> str:
    """A commit can be out of reach through nobody's fault, but a name that a whole clone lacks is a typo."""
    if git.run(project.root, "rev-parse", "--git-dir") is None:
        return NO_ANSWER
    if git.is_commit_id(ref) and not ref.strip("0"):
        return "a new branch has no earlier commit to compare with"
    if git.is_shallow(project.root):
        return f"{_short(ref)} is not in this shallow clone"
    if git.is_commit_id(ref):
        return f"commit {_short(ref)} is not in this clone"
    raise LedgerLintError(
        f"--since: git knows no branch, tag or commit `{ref}`. Check the name, or fetch it."
    )


def _short(ref: str) -> str:
    return ref[:7] if git.is_commit_id(ref) else ref
