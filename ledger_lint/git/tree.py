"""Git's index or a commit, seen as the files that a fresh clone of it would have."""

import io
import os
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from ledger_lint import files, git
from ledger_lint.errors import LedgerLintError
from ledger_lint.git import revisions
from ledger_lint.git.objects import Content, ObjectReader
from ledger_lint.tree import FileList, Tree, Walk

_MOST_DETOURS = 100
# For a file under Git LFS or git-crypt, git holds one of these in place of the text.
_PLACEHOLDERS = (b"version https://git-lfs", b"\0GITCRYPT\0")


class GitTree(Tree):
    """With no `commit`, the index. What lies outside the repository is read from disk."""

    is_disk = False

    def __init__(self, objects: ObjectReader, commit: str | None = None) -> None:
        super().__init__()
        self.objects, self.commit, self._root = objects, commit, objects.root

    @cached_property
    def items(self) -> dict[str, revisions.Tracked]:
        """By name from the root, with forward slashes."""
        items = (
            revisions.items_at(self._root, self.commit) if self.commit else revisions.staged_items(self._root)
        )
        if items is None:
            raise LedgerLintError("git is missing or did not answer, so what it holds cannot be read.")
        return items

    @cached_property
    def _submodules(self) -> dict[str, "GitTree"]:
        """Those that are checked out, each at the commit that this tree records for it."""
        linked = ((name, item.id) for name, item in self.items.items() if item.mode == revisions.SUBMODULE)
        return {
            name: GitTree(ObjectReader(folder), commit)
            for name, commit in linked
            if git.top_level(folder := self._root / name) == folder and git.commit_of(folder, commit)
        }

    @cached_property
    def _all_items(self) -> dict[str, revisions.Tracked]:
        below = self._submodules.items()
        inner = {f"{top}/{name}": item for top, tree in below for name, item in tree._all_items.items()}
        return self.items | inner if inner else self.items

    @cached_property
    def _names(self) -> list[str]:
        return sorted(self._all_items)

    def _name(self, path: Path) -> str | None:
        """None outside the repository."""
        depth = len(self._root.parts)
        is_inside = path.parts[:depth] == self._root.parts or path.is_relative_to(self._root)
        return "/".join(path.parts[depth:]) if is_inside else None

    def _mode(self, name: str) -> str:
        return item.mode if (item := self._all_items.get(name)) else ""

    def _below(self, folder: str) -> list[str]:
        if not folder:
            return self._names
        # "0" is the character after "/".
        return self._names[bisect_left(self._names, f"{folder}/") : bisect_left(self._names, f"{folder}0")]

    def has(self, path: Path) -> bool:
        name = self._name(self.resolved(path.parent) / path.name)
        return super().has(path) if name is None else name in self._all_items or self.is_dir(path)

    def is_file(self, path: Path) -> bool:
        name = self._name(target := self.resolved(path))
        return super().is_file(target) if name is None else self._mode(name).startswith("100")

    def is_dir(self, path: Path) -> bool:
        if (name := self._name(target := self.resolved(path))) is None:
            return super().is_dir(target)
        return not name or self._mode(name) == revisions.SUBMODULE or bool(self._below(name))

    def size(self, file: Path) -> int:
        name = self._name(target := self.resolved(file))
        return super().size(target) if name is None else self._content(name, 0).size

    def read_bytes(self, file: Path, limit: int = -1) -> bytes:
        self.files_read.add(file)
        if (name := self._name(target := self.resolved(file))) is None:
            return super().read_bytes(target, limit)
        data = self._content(name, limit).data
        if (
            data.startswith(_PLACEHOLDERS)
            and revisions.id_on_disk(self._root, name) == self._all_items[name].id
        ):
            return super().read_bytes(target, limit)
        return data[: limit if limit >= 0 else None]

    def digest(self, file: Path, limit: int) -> str:
        """Git's own id, which spares unpacking a large file."""
        name = self._name(self.resolved(file))
        if name is None or self._content(name, len(_PLACEHOLDERS[0])).data.startswith(_PLACEHOLDERS):
            return super().digest(file, limit)
        self.files_read.add(file)
        return self._all_items[name].id

    def open(self, file: Path) -> io.BytesIO:
        return io.BytesIO(self.read_bytes(file))

    def _content(self, name: str, limit: int = -1) -> Content:
        for top, submodule in self._submodules.items():
            if name.startswith(f"{top}/"):
                return submodule._content(name.removeprefix(f"{top}/"), limit)
        if self._mode(name) in ("", revisions.SUBMODULE):
            raise files.CannotRead(self._root / name, "git has no such file")
        if (content := self.objects.read(self.items[name].id, limit)) is None:
            raise files.CannotRead(self._root / name, "git did not give its content")
        return content

    def resolved(self, path: Path) -> Path:
        for _ in range(_MOST_DETOURS):
            if self._name(path) is None:
                path = files.resolved(path)
            if (name := self._name(path)) is None or (further := self._past_first_detour(name)) is None:
                break
            path = further
        return path

    def _past_first_detour(self, name: str) -> Path | None:
        """The same path with its first link or `..` followed; None if it has neither."""
        parts = name.split("/")
        for end, part in enumerate(parts):
            if part == "..":
                return self._root.joinpath(*parts[:end]).parent.joinpath(*parts[end + 1 :])
            if self._mode(link := "/".join(parts[: end + 1])) == revisions.LINK:
                target = os.fsdecode(self._content(link).data)
                return self._root.joinpath(*parts[:end], target, *parts[end + 1 :])
        return None

    def walk(self, folder: Path) -> Walk:
        if (top := self._name(self.resolved(folder))) is None:
            yield from super().walk(folder)
            return
        steps = [name.removeprefix(f"{top}/").partition("/") for name in self._below(top)]
        subfolders = list(dict.fromkeys(first for first, slash, _ in steps if slash))
        yield (
            folder,
            subfolders,
            [first for first, slash, _ in steps if not slash and first not in subfolders],
        )
        for subfolder in subfolders:
            yield from self.walk(folder / subfolder)

    def git_files(self, suffixes: Sequence[str]) -> FileList:
        endings = tuple(suffixes)
        return FileList(frozenset(name for name in self.items if name.lower().endswith(endings)), frozenset())


def tree_of_repository(root: Path, ref: str | None) -> GitTree:
    """The commit that a user names, or with None the index."""
    if git.top_level(root) != root:
        raise LedgerLintError(
            f"{files.display_name(root)} is not in a git repository, so it has no index or commit."
        )
    commit = None if ref is None else git.commit_of(root, ref)
    if ref is not None and commit is None:
        raise LedgerLintError(
            f"--rev: git knows no branch, tag or commit `{ref}`. Check the name, or fetch it."
        )
    return GitTree(ObjectReader(root), commit)
