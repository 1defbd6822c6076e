"""Runs git, and gives names to the questions that several modules ask of it."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ledger_lint.tree import FileList

COMMAND = ("git", "-c", "core.fsmonitor=false")
# Hooks inherit these. They are right for the repository that the hook runs in, and wrong for any other.
_REPOSITORY_VARIABLES = frozenset(
    f"GIT_{name}"
    for name in (
        "DIR",
        "WORK_TREE",
        "INDEX_FILE",
        "COMMON_DIR",
        "OBJECT_DIRECTORY",
        "ALTERNATE_OBJECT_DIRECTORIES",
        "IMPLICIT_WORK_TREE",
        "GRAFT_FILE",
        "SHALLOW_FILE",
        "PREFIX",
    )
)


def top_level(folder: Path) -> Path | None:
    """Found without running git, which misjudges it from a subfolder inside a worktree's hook."""
    for candidate in (folder, *folder.parents):
        marker = candidate / ".git"
        if os.path.isfile(marker) or os.path.isfile(marker / "HEAD"):
            return candidate
    return None


def run(root: Path, *arguments: str, stdin: bytes = b"") -> bytes | None:
    """What git prints, or None if it is missing or fails."""
    status, output = run_with_status(root, *arguments, stdin=stdin)
    return output if status == 0 else None


def run_with_status(root: Path, *arguments: str, stdin: bytes = b"") -> tuple[int, bytes]:
    """Git's exit status, -1 if it is missing, and what it prints."""
    import subprocess

    try:
        done = subprocess.run(
            [*COMMAND, *arguments],
            cwd=root,
            env=environment(root),
            input=stdin,
            capture_output=True,
            check=False,
        )
    except OSError:
        return -1, b""
    return done.returncode, done.stdout


def environment(root: Path) -> dict[str, str]:
    is_right = _REPOSITORY_VARIABLES.isdisjoint(os.environ) or top_level(Path.cwd()) == root
    kept = {
        name: value for name, value in os.environ.items() if is_right or name not in _REPOSITORY_VARIABLES
    }
    # Some git clients set these for their own calls, and they would change what our patterns match.
    kept = {name: value for name, value in kept.items() if not name.endswith("_PATHSPECS")}
    return {**kept, "GIT_TERMINAL_PROMPT": "0"}


def ending_in(suffixes: Iterable[str]) -> list[str]:
    return [f":(icase)*{suffix}" for suffix in suffixes]


def list_files(root: Path, suffixes: Sequence[str]) -> FileList | None:
    """The files with these endings that git tracks or would track."""
    patterns = ending_in(suffixes)
    output = run(root, "ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard", "--", *patterns)
    if output is None:
        return None
    entries = nul_separated(output)
    return FileList(
        tracked=frozenset(entry[2:] for entry in entries if entry[0] != "?"),
        untracked=frozenset(entry[2:] for entry in entries if entry[0] == "?"),
        sparse=frozenset(entry[2:] for entry in entries if entry[0] == "S"),
    )


def untracked_matching(root: Path, patterns: Sequence[str]) -> list[str]:
    """Untracked files that match gitignore-style patterns, whether or not git ignores them."""
    # Names are UTF-8 on disk even where the locale knows only ASCII.
    excludes = [os.fsdecode(f"--exclude={pattern}".encode()) for pattern in patterns]
    return nul_separated(run(root, "ls-files", "-z", "--others", "--ignored", *excludes) or b"")


def is_ignored(root: Path, name: str) -> bool:
    return run(root, "check-ignore", "-q", "--", name) is not None


def user_name(root: Path) -> str | None:
    return answer(root, "config", "user.name")


def answer(root: Path, *arguments: str) -> str | None:
    """What git prints, as trimmed text; None if that is nothing."""
    return (run(root, *arguments) or b"").decode("utf-8", "replace").strip() or None


def commit_of(root: Path, ref: str) -> str | None:
    if ref.startswith("-") or "\0" in ref:
        return None
    return answer(root, "rev-parse", "-q", "--verify", f"{ref}^{{commit}}")


def is_shallow(root: Path) -> bool:
    return answer(root, "rev-parse", "--is-shallow-repository") == "true"


def own_folder(root: Path) -> Path:
    """This worktree's git folder, found without running git."""
    marker = root / ".git"
    try:
        return root / os.fsdecode(marker.read_bytes()).removeprefix("gitdir:").strip()
    except OSError:  # in the main worktree, it is the folder itself
        return marker


def common_folder(root: Path) -> Path:
    """The git folder that all worktrees of the repository share."""
    return own_folder(root) / state(root, "commondir").strip()


def store_folder(root: Path) -> Path:
    """Where we keep versions of ledgers. It is not a worktree's own, which git deletes with the worktree."""
    return common_folder(root) / "ledger-lint"


def state(root: Path, name: str) -> str:
    """A file of this worktree's git folder, such as MERGE_HEAD; or ""."""
    try:
        return os.fsdecode((own_folder(root) / name).read_bytes())
    except (OSError, ValueError):
        return ""


def incoming_commits(root: Path) -> list[str]:
    """Those being merged. While a merge driver or pre-merge-commit runs, only the environment names them."""
    announced = [name.removeprefix("GITHEAD_").lower() for name in os.environ if name.startswith("GITHEAD_")]
    return [id for id in announced or state(root, "MERGE_HEAD").split() if is_commit_id(id)]


def is_commit_id(text: str) -> bool:
    return len(text) in (40, 64) and not text.strip("0123456789abcdef")


def literal(names: Iterable[str]) -> list[str]:
    return [f":(literal){name}" for name in names]


def unstaged_names(root: Path) -> list[str]:
    """The files that `git add` would stage."""
    return sorted(
        set(nul_separated(run(root, "ls-files", "-z", "--modified", "--others", "--exclude-standard") or b""))
    )


def conflict_stages(root: Path, resolved: bool = False) -> dict[str, dict[int, str]]:
    """The blobs of each conflicted file: 1 is the ancestor, 2 ours and 3 theirs.

    With `resolved`, those of the files whose conflict `git add` has since closed.
    """
    stages: dict[str, dict[int, str]] = {}
    which = "--resolve-undo" if resolved else "--unmerged"
    for (mode, id, stage), name in tabbed(run(root, "ls-files", "-z", which)):
        if mode.startswith("100"):
            stages.setdefault(name, {})[int(stage)] = id
    return stages


def tabbed(output: bytes | None) -> Iterator[tuple[list[str], str]]:
    for entry in nul_separated(output or b""):
        fields, _, name = entry.partition("\t")
        yield fields.split(), name


def nul_separated(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]
