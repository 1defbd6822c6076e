"""Replaces several files as one, so that a writer who is killed leaves all of them changed or none.

No file system renames two files in one step. So the writer first puts a note beside each file that lists
them all, then stages the new contents, and only then renames them, the first file first. Whoever next opens
one of the files finds its note. While the first file is still staged nothing has changed, and the write is
dropped; after that, it is finished.
"""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from ledger_lint import files
from ledger_lint.errors import LedgerLintError
from ledger_lint.own_files import TEXT, OwnFormat, map_of

_FORMAT = OwnFormat(1, {"files": map_of(TEXT)})


class Replacement(NamedTuple):
    file: Path
    old: bytes
    new: bytes


class _Member(NamedTuple):
    file: Path
    old_digest: str


@contextmanager
def locked(paths: Iterable[Path]) -> Iterator[None]:
    """Always in the same order, so that two writers cannot wait for each other."""
    with ExitStack() as stack:
        for path in sorted(map(files.resolved, paths), key=lambda path: path.parent):
            stack.enter_context(files.locked(path))
        yield


def replace_together(replacements: Sequence[Replacement]) -> bool:
    """False, with nothing changed, if a file no longer holds its `old` bytes."""
    wanted = [one._replace(file=files.resolved(one.file)) for one in replacements]
    if len(wanted) < 2:
        return all(files.replace_atomically(one.file, one.new, if_still=one.old) for one in wanted)
    members = [_Member(one.file, sha256(one.old).hexdigest()) for one in wanted]
    with locked(one.file for one in wanted):
        try:
            _stage(wanted, members)
            if is_unchanged := all(files.read_bytes(one.file) == one.old for one in wanted):
                _rename_all(wanted)
        except LedgerLintError:
            _drop(members)
            raise
        _drop(members)
    return is_unchanged


def _stage(wanted: Sequence[Replacement], members: Sequence[_Member]) -> None:
    for one in wanted:
        listed = {files.relative_name(file, one.file.parent): digest for file, digest in members}
        with _writing(one.file):
            note = json.dumps({"version": _FORMAT.version, "files": listed}).encode()
            files.write_like(_note(one.file), _note(one.file), note)
    for one in wanted:
        with _writing(one.file):
            files.write_like(one.file, _staged(one.file), one.new)


def _rename_all(wanted: Sequence[Replacement]) -> None:
    """Windows refuses to replace a file that another program has open. Then the earlier ones are put back."""
    for index, one in enumerate(wanted):
        try:
            with _writing(one.file):
                files.rename_over(_staged(one.file), one.file)
        except LedgerLintError:
            for done in wanted[:index]:
                _put_back(done, one.file)
            raise


def _put_back(done: Replacement, failed: Path) -> None:
    try:
        files.replace_atomically(done.file, done.old, if_still=done.new)
    except LedgerLintError:
        raise LedgerLintError(
            f"{done.file.name} was changed, but {failed.name} could not be written. "
            f"`ledger-lint restore {files.display_name(done.file)}` brings back its earlier version."
        ) from None


@contextmanager
def _writing(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise files.CannotWrite(file, error) from None


def settle(file: Path) -> bool:
    """Finish or drop the write that a killed writer left at this file. False if there was none."""
    target = files.resolved(file)
    if not os.path.lexists(_note(target)):
        return False
    with locked([target, *(one.file for one in _members(target))]), _writing(target):
        # Read the note again: a writer who was still at work has removed it while we waited for the locks.
        members = _members(target)
        if members and not os.path.lexists(_staged(members[0].file)):
            for one in filter(_is_due, members):
                files.rename_over(_staged(one.file), one.file)
        _drop(members)
        _note(target).unlink(missing_ok=True)
    return True


def _members(target: Path) -> list[_Member]:
    """Empty if the note is damaged. Anyone can plant a note, so only files that have one themselves count."""
    try:
        listed = _FORMAT.load(files.read_bytes(_note(target)))["files"].items()
        local = ((name, digest) for name, digest in listed if not name.startswith(("//", "\\")))
        members = [_Member(files.resolved(target.parent / name), digest) for name, digest in local]
        return [one for one in members if os.path.lexists(_note(one.file))]
    except (LedgerLintError, ValueError):
        return []


def _is_due(member: _Member) -> bool:
    """What somebody has saved in the file since then is never overwritten."""
    staged = _staged(member.file)
    if not (member.file.is_file() and staged.is_file()) or staged.is_symlink():
        return False
    return sha256(files.read_bytes(member.file)).hexdigest() == member.old_digest


def _drop(members: Sequence[_Member]) -> None:
    """The first file's staged content goes last, since its absence says that the write counts."""
    for one in reversed(members):
        _staged(one.file).unlink(missing_ok=True)
    for one in members:
        _note(one.file).unlink(missing_ok=True)


def _note(file: Path) -> Path:
    return file.with_name(f".{file.name[:200]}.ledger-lint-pending")


def _staged(file: Path) -> Path:
    return file.with_name(f".{file.name[:200]}.ledger-lint-next")
