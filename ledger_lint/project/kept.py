"""Recent versions of ledgers, in git's own folder, where no commit, push or checkout touches them."""

import json
from contextlib import AbstractContextManager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint import files, git
from ledger_lint.errors import LedgerLintError
from ledger_lint.own_files import (
    COUNT,
    FLAG,
    TEXT,
    Damaged,
    OwnFormat,
    TooNew,
    as_record,
    list_of,
    object_of,
)

MOST_VERSIONS = 20
MOST_BYTES = 50_000_000
_KEPT = object_of(
    {"digest": TEXT, "time": TEXT, "size": COUNT, "records": COUNT, "worktree": TEXT, "lost": list_of(COUNT)},
    {"is_watched": FLAG},
)
_FORMAT = OwnFormat(1, {"ledger": TEXT, "private": FLAG, "kept": list_of(_KEPT)})
_INDEX = "index.json"


class Version(NamedTuple):
    digest: str
    time: str
    size: int
    records: int
    worktree: str
    """The linked worktree that had it, or "" for the main one."""
    lost: tuple[int, ...] = ()
    """The positions of its records that went missing from the next version by no write of ours."""
    is_watched: bool = True
    """Whether a lint reports records that only this version has. False after `restore --forget`."""


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()[:24]


def _read_index(file: Path) -> dict[str, Any]:
    """The index's fields; none if it is absent or damaged."""
    try:
        return _FORMAT.load(file.read_bytes())
    except TooNew as error:
        raise LedgerLintError(f"{files.display_name(file)} {error}; upgrade this one.") from None
    except (OSError, Damaged):
        return {}


def names_kept(root: Path) -> dict[str, bool]:
    """Each with whether the settings have called it private, on whichever branch."""
    indexes = (_read_index(file) for file in sorted(git.store_folder(root).glob(f"*/{_INDEX}")))
    return {name: one.get("private") is True for one in indexes if _is_inside(name := one.get("ledger", ""))}


def _is_inside(name: str) -> bool:
    return bool(name) and not Path(name).anchor and ".." not in Path(name).parts


class Kept:
    """The versions of one ledger, which is named from the project's root."""

    def __init__(self, root: Path, name: str) -> None:
        self.name = name
        self._folder = git.store_folder(root) / digest_of(name.encode("utf-8", "surrogateescape"))
        self.worktree = git.own_folder(root).name if git.state(root, "commondir") else ""

    def versions(self) -> list[Version]:
        """Oldest first, of all worktrees."""
        stored = _read_index(self._folder / _INDEX).get("kept", ())
        return [as_record(Version, one) for one in stored]

    def is_private(self) -> bool:
        return _read_index(self._folder / _INDEX).get("private") is True

    def watched(self) -> list[Version]:
        return [one for one in self.versions() if one.worktree == self.worktree and one.is_watched]

    def file_of(self, digest: str) -> Path:
        return self._folder / f"{digest}{Path(self.name).suffix}"

    def file_named(self, name: str) -> Path:
        return self._folder / name

    def content_of(self, version: Version) -> bytes | None:
        """None if its file is gone or damaged."""
        with suppress(files.CannotRead):
            data = files.read_bytes(self.file_of(version.digest))
            return data if digest_of(data) == version.digest else None
        return None

    def locked(self) -> AbstractContextManager[None]:
        """Hold this from reading the versions until saving them."""
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise LedgerLintError(f"cannot write in git's own folder: {error.strerror}") from None
        return files.locked(self._folder / _INDEX)

    def save(self, versions: list[Version], new: bytes | None = None, is_private: bool | None = None) -> None:
        """`new` is the content of the last version, if that was not kept before."""
        is_private = self.is_private() if is_private is None else is_private
        if new is not None:
            files.replace_atomically(self.file_of(versions[-1].digest), new)
        kept = _within_bounds(versions)
        index = {
            "version": _FORMAT.version,
            "ledger": self.name,
            "private": is_private,
            "kept": [one._asdict() for one in kept],
        }
        files.replace_atomically(self._folder / _INDEX, json.dumps(index, indent=1).encode())
        for digest in {one.digest for one in versions} - {one.digest for one in kept}:
            with suppress(OSError):
                self.file_of(digest).unlink()


def _within_bounds(versions: list[Version]) -> list[Version]:
    """The oldest go first. Each worktree's latest, and those that alone hold a lost record, go last."""
    latest = {one.worktree: one for one in versions if one.is_watched}.values()
    kept = list(versions)
    for version in sorted(versions[:-1], key=lambda one: one in latest or bool(one.lost)):
        is_too_large = sum(one.size for one in kept) > MOST_BYTES and not (version.lost or version in latest)
        if len(kept) > MOST_VERSIONS or is_too_large:
            kept.remove(version)
    return kept
