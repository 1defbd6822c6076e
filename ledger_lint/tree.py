"""The files that a lint reads: those on disk, or the same with some replaced in memory.

`git/tree.py` shows git's index or a commit in the same way. Paths are absolute, whatever the tree.
"""

import io
import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatch
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from unicodedata import normalize

from ledger_lint import files

Walk = Iterator[tuple[Path, list[str], list[str]]]


class FileList(NamedTuple):
    tracked: frozenset[str]
    untracked: frozenset[str]
    sparse: frozenset[str] = frozenset()
    """Tracked, but left out of this checkout."""


class Tree:
    """The files on disk."""

    is_disk = True

    def __init__(self) -> None:
        self.files_read: set[Path] = set()

    def has(self, path: Path) -> bool:
        """Whether anything has this name, be it a link that leads nowhere."""
        return os.path.lexists(path)

    def is_file(self, path: Path) -> bool:
        return os.path.isfile(path)

    def is_dir(self, path: Path) -> bool:
        return os.path.isdir(path)

    def size(self, file: Path) -> int:
        return os.path.getsize(file)

    def read_bytes(self, file: Path, limit: int = -1) -> bytes:
        """The first `limit` bytes; all of them by default. Raises `files.CannotRead`."""
        self.files_read.add(file)
        return files.read_bytes(file, limit)

    def digest(self, file: Path, limit: int) -> str:
        """Differs whenever the first `limit` bytes do. Raises `files.CannotRead`."""
        return sha256(self.read_bytes(file, limit)).hexdigest()

    def open(self, file: Path) -> io.BufferedReader | io.BytesIO:
        """For a file that may be too large to read at once. Raises OSError too."""
        self.files_read.add(file)
        return open(file, "rb")

    def resolved(self, path: Path) -> Path:
        return files.resolved(path)

    def walk(self, folder: Path) -> Walk:
        """As `os.walk` does it: a subfolder that the caller takes off the list is not entered."""
        return ((Path(parent), subfolders, names) for parent, subfolders, names in os.walk(folder))

    def git_files(self, suffixes: Sequence[str]) -> FileList | None:
        """The files with these endings, if the tree is one that git holds. None for the disk."""
        return None

    def exists(self, path: Path) -> bool:
        return self.is_file(path) or self.is_dir(path)

    def names_in(self, folder: Path) -> list[str]:
        _, subfolders, names = next(self.walk(folder), (folder, [], []))
        return sorted([*subfolders, *names])

    def glob(self, folder: Path, pattern: str) -> list[Path]:
        found = [folder]
        for part in PurePosixPath(_composed(pattern)).parts:
            if part == "**":
                found = [below for one in found for below, _, _ in self.walk(one)]
            else:
                listed = (one / name for one in found for name in self.names_in(one))
                found = [path for path in listed if fnmatch(_composed(path.name), part)]
        return list(dict.fromkeys(found))

    def confined(self, written: str, base: Path, allowed: Iterable[Path]) -> Path | None:
        return files.confined(written, base, allowed, lambda path: self.resolved(self._as_stored(path)))

    def _as_stored(self, path: Path) -> Path:
        """`é` may be one character or two. Macs take the two spellings for one name, and so do we."""
        if str(path).isascii() or self.has(path):
            return path
        stored = Path(path.anchor)
        for part in path.relative_to(stored).parts:
            others = [] if part.isascii() or self.has(stored / part) else self.names_in(stored)
            stored /= next((name for name in others if _composed(name) == _composed(part)), part)
        return stored

    def replacing(self, contents: Mapping[Path, bytes]) -> "Tree":
        return _Overlay(self, contents)


def _composed(name: str) -> str:
    return normalize("NFC", name)


class _Overlay(Tree):
    def __init__(self, below: Tree, contents: Mapping[Path, bytes]) -> None:
        self._below, self._contents = below, contents
        self.is_disk, self.files_read = below.is_disk, below.files_read

    def has(self, path: Path) -> bool:
        return path in self._contents or self._below.has(path)

    def is_file(self, path: Path) -> bool:
        return path in self._contents or self._below.is_file(path)

    def is_dir(self, path: Path) -> bool:
        return self._below.is_dir(path)

    def size(self, file: Path) -> int:
        return len(self._contents[file]) if file in self._contents else self._below.size(file)

    def read_bytes(self, file: Path, limit: int = -1) -> bytes:
        if file in self._contents:
            return self._contents[file][: limit if limit >= 0 else None]
        return self._below.read_bytes(file, limit)

    def replacing(self, contents: Mapping[Path, bytes]) -> Tree:
        return _Overlay(self._below, {**self._contents, **contents})

    def open(self, file: Path) -> io.BufferedReader | io.BytesIO:
        return io.BytesIO(self._contents[file]) if file in self._contents else self._below.open(file)

    def resolved(self, path: Path) -> Path:
        return self._below.resolved(path)

    def walk(self, folder: Path) -> Walk:
        for parent, subfolders, names in self._below.walk(folder):
            yield parent, subfolders, [*names, *self._new_in(parent, names)]

    def _new_in(self, folder: Path, names: Collection[str]) -> list[str]:
        return [file.name for file in self._contents if file.parent == folder and file.name not in names]

    def git_files(self, suffixes: Sequence[str]) -> FileList | None:
        return self._below.git_files(suffixes)
