"""Fetches the commit that the Action compares with."""

from pathlib import Path

from ledger_lint import git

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
