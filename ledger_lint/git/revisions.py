"""What git records: the entries of the index and of commits, and the differences between them."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ledger_lint import git


class Tracked(NamedTuple):
    """What a commit or the index holds under one name."""

    mode: str
    id: str

    @property
    def is_file(self) -> bool:
        return self.mode.startswith("100")


class Difference(NamedTuple):
    """A name whose content was added, changed or removed. A working copy's `new` id is all zeros."""

    name: str
    old: Tracked
    new: Tracked
    commit: str | None = None


LINK, SUBMODULE = "120000", "160000"
_EMPTY_FILE = (
    "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391",
    "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813",
)


def shallow_commits(root: Path) -> set[str]:
    """Those whose parents this clone lacks."""
    try:
        return set((git.common_folder(root) / "shallow").read_text("ascii").split())
    except OSError:
        return set()


def differences(root: Path, command: str, *arguments: str, stdin: bytes = b"") -> list[Difference] | None:
    """What `diff-index` or `diff-tree` finds. For a merge, `old` is the first parent's."""
    if (output := git.run(root, command, "-z", "-r", "--no-renames", *arguments, stdin=stdin)) is None:
        return None
    found, commit, fields = [], None, iter(git.nul_separated(output))
    for field in fields:
        if parents := len(field) - len(field.lstrip(":")):
            words = field[parents:].split()
            old, new = Tracked(words[0], words[parents + 1]), Tracked(words[parents], words[2 * parents + 1])
            found.append(Difference(next(fields), old, new, commit))
        else:
            commit = field.strip()
    return found


def ever_tracked(root: Path, tips: Sequence[str], names: Iterable[str]) -> set[str]:
    """Those of the names that the history of these commits has had."""
    request = "".join(f"{line}\n" for line in (*tips, "--", *git.literal(names)) if "\n" not in line)
    options = (
        "-z",
        "--format=",
        "--name-only",
        "--no-renames",
        "--no-follow",
        "--no-show-signature",
        "--root",
    )
    output = git.run(root, "log", *options, "--stdin", stdin=os.fsencode(request))
    return {name.strip("\n") for name in git.nul_separated(output or b"")}


def was_committed(root: Path, name: str, data: bytes) -> bool:
    """Whether some branch or tag has had these bytes under this name, so that git can bring them back."""
    id = (git.run(root, "hash-object", "--stdin", f"--path={name}", stdin=data) or b"").decode().strip()
    if not id or git.run(root, "cat-file", "-e", id) is None:
        return False
    search = ("-1", "--format=%H", "--no-patch", "-m", "--full-history", "--no-follow", f"--find-object={id}")
    return (
        git.answer(root, "log", *search, "--branches", "--tags", "--remotes", "--", *git.literal([name]))
        is not None
    )


def items_at(root: Path, commit: str) -> dict[str, Tracked] | None:
    if (output := git.run(root, "ls-tree", "-r", "-z", commit)) is None:
        return None
    return {name: Tracked(mode, id) for (mode, _, id), name in git.tabbed(output)}


def staged_items(root: Path) -> dict[str, Tracked] | None:
    """What the next commit would hold. Of a file that is still in conflict, our side."""
    if (output := git.run(root, "ls-files", "-z", "--stage")) is None:
        return None
    items = {name: Tracked(mode, id) for (mode, id, stage), name in git.tabbed(output) if stage in "02"}
    if any(item.id in _EMPTY_FILE for item in items.values()):
        # After `git add -N` the index lists a file as empty, but a commit leaves it out.
        options = ("-z", "--name-only", "--diff-filter=A", "--ita-invisible-in-index")
        for name in git.nul_separated(git.run(root, "diff-files", *options) or b""):
            items.pop(name, None)
    return items


def id_on_disk(root: Path, name: str) -> str | None:
    """The id that the working copy would have once it is added."""
    return git.answer(root, "hash-object", "--", name)
