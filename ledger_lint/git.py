"""Everything that we ask of git."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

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


class Listing(NamedTuple):
    tracked: frozenset[str]
    untracked: frozenset[str]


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
            ["git", "-c", "core.fsmonitor=false", *arguments],
            cwd=root,
            env=_environment(root),
            input=stdin,
            capture_output=True,
            check=False,
        )
    except OSError:
        return -1, b""
    return done.returncode, done.stdout


def _environment(root: Path) -> dict[str, str] | None:
    if _REPOSITORY_VARIABLES.isdisjoint(os.environ) or top_level(Path.cwd()) == root:
        return None
    return {name: value for name, value in os.environ.items() if name not in _REPOSITORY_VARIABLES}


def list_files(root: Path, suffixes: Sequence[str]) -> Listing | None:
    """The files with these endings that git tracks or would track."""
    patterns = [f":(icase)*{suffix}" for suffix in suffixes]
    output = run(root, "ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard", "--", *patterns)
    if output is None:
        return None
    entries = _names(output)
    return Listing(
        tracked=frozenset(entry[2:] for entry in entries if entry[0] != "?"),
        untracked=frozenset(entry[2:] for entry in entries if entry[0] == "?"),
    )


def untracked_matching(root: Path, patterns: Sequence[str]) -> list[str]:
    """Untracked files that match gitignore-style patterns, whether or not git ignores them."""
    excludes = [f"--exclude={pattern}" for pattern in patterns]
    return _names(run(root, "ls-files", "-z", "--others", "--ignored", *excludes) or b"")


def is_ignored(root: Path, name: str) -> bool:
    return run(root, "check-ignore", "-q", "--", name) is not None


def user_name(root: Path) -> str | None:
    return (run(root, "config", "user.name") or b"").decode("utf-8", "replace").strip() or None


def _names(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]
