"""The file system: confined paths, the write lock and atomic replacement."""

import os
import stat
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ledger_lint.errors import LedgerLintError, describe_os_error

_LOCK_WAIT_SECONDS = 300
_LONGEST_PATH = 32_000  # Windows takes 32,767 UTF-16 units, its own prefixes included
_this_thread = threading.local()


class CannotRead(LedgerLintError):
    def __init__(self, path: Path, reason: str | None) -> None:
        super().__init__(f"cannot read {display_name(path)}: {reason}")
        self.reason = str(reason)


class CannotWrite(LedgerLintError):
    def __init__(self, path: Path, error: OSError) -> None:
        super().__init__(
            f"cannot write {display_name(path)}: {describe_os_error(error)}. Nothing was changed."
        )


def resolved(path: Path) -> Path:
    return Path(os.path.realpath(path))


def absolute(path: Path) -> Path:
    """Resolves the folders but not a file's own symlink: a linked ledger belongs where the link is."""
    if os.path.isdir(path):
        return resolved(path)
    return resolved(path.parent) / path.name


def confined(
    written: str, base: Path, allowed: Iterable[Path], resolve: Callable[[Path], Path] = resolved
) -> Path | None:
    """Where a path found in a file leads from `base`, or None if that is outside `allowed`.

    Symlinks are resolved and backslashes separate folders. The result need not exist.
    """
    forward = written.replace("\\", "/")
    if not _can_be_a_path(base / forward):
        return None
    folders = [resolve(folder) for folder in allowed]
    # On Windows, merely resolving //host/share contacts that host.
    if forward.startswith("//") and not any(Path(forward).is_relative_to(folder) for folder in folders):
        return None
    try:
        target = resolve(base / forward)
    except (OSError, ValueError):
        return None
    return target if any(target.is_relative_to(folder) for folder in folders) else None


def _can_be_a_path(path: Path) -> bool:
    """Windows resolves the others without complaint, and raises ValueError only when they are used."""
    name = str(path)
    return "\0" not in name and len(name.encode("utf-16", "surrogatepass")) // 2 <= _LONGEST_PATH


def relative_name(path: Path, base: Path) -> str:
    """`path` as seen from `base`, with forward slashes."""
    try:
        return Path(os.path.relpath(path, base)).as_posix()
    except ValueError:  # another Windows drive
        return path.as_posix()


def name_within(path: Path, root: Path) -> str:
    """Relative if it lies in `root`, and otherwise whole."""
    return relative_name(path, root) if path.is_relative_to(root) else path.as_posix()


def display_name(path: Path) -> str:
    """`path` as the user would type it from the current folder."""
    here = Path.cwd()
    return relative_name(path, here) if path.is_relative_to(here.parent) else path.as_posix()


def fingerprint(file: Path) -> str:
    """Changes whenever the file does."""
    try:
        status = os.stat(file)
    except OSError:
        return f"{file} unreadable"
    return f"{file} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def read_bytes(path: Path, limit: int = -1) -> bytes:
    """The first `limit` bytes of a regular file; all of them by default."""
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            raise CannotRead(path, "it is not a regular file")
        with open(path, "rb", buffering=0) as file:
            return file.read(limit if 0 <= limit < status.st_size else -1)
    except OSError as error:
        raise CannotRead(path, describe_os_error(error)) from None


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other threads and processes from writing in `path`'s folder. A thread may nest it."""
    folder = resolved(path).parent
    held: set[Path] = _this_thread.__dict__.setdefault("folders", set())
    with ExitStack() as stack:
        if folder not in held:
            if not _lock_folder_itself(folder, stack):
                _lock_in_user_folder(folder, stack)
            held.add(folder)
            stack.callback(held.discard, folder)
        yield


def _lock_folder_itself(folder: Path, stack: ExitStack) -> bool:
    """Needs no lock file, so writers agree on it whatever their user or environment."""
    if sys.platform == "win32":
        return False
    import fcntl

    try:
        descriptor = os.open(folder, os.O_RDONLY)
        stack.callback(os.close, descriptor)
        deadline = time.monotonic() + _LOCK_WAIT_SECONDS
        while time.monotonic() < deadline:
            with suppress(BlockingIOError):
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return True
            time.sleep(0.005)
    except OSError:  # some network file systems cannot lock a folder
        return False
    raise _busy(folder)


def _lock_in_user_folder(folder: Path, stack: ExitStack) -> None:
    from hashlib import sha256

    import filelock
    import platformdirs

    locks = platformdirs.user_cache_path("ledger-lint", appauthor=False) / "locks"
    name = sha256(os.fsencode(os.path.normcase(folder))).hexdigest()
    try:
        locks.mkdir(parents=True, exist_ok=True)
        stack.enter_context(filelock.FileLock(locks / name, timeout=_LOCK_WAIT_SECONDS))
    except filelock.Timeout:
        raise _busy(folder) from None
    except OSError as error:
        raise LedgerLintError(f"cannot take the write lock in {locks}: {error.strerror}") from None


def _busy(folder: Path) -> LedgerLintError:
    return LedgerLintError(f"another ledger-lint is still writing in {display_name(folder)}; try again")


def replace_atomically(path: Path, data: bytes, *, if_still: bytes | None = None) -> bool:
    """Write `data` so that a crash leaves the old file or the new one. Keeps mode and symlinks.

    Editors take no lock, so with `if_still` the file is replaced only if it still holds those bytes.
    """
    target = resolved(path)
    # One fixed name, so that the next write sweeps up after a writer that was killed.
    scratch = target.with_name(f".{target.name[:200]}.ledger-lint-tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with locked(target):
            try:
                write_like(target, scratch, data)
                if if_still is not None and target.read_bytes() != if_still:
                    return False
                rename_over(scratch, target)
            finally:
                with suppress(OSError):
                    scratch.unlink()
    except OSError as error:
        raise CannotWrite(path, error) from None
    return True


def write_like(target: Path, scratch: Path, data: bytes) -> None:
    old = target.stat() if target.exists() else None
    if old and not (old.st_mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError(0, "the file is read-only")
    scratch.unlink(missing_ok=True)
    with open(scratch, "xb") as file:
        if old:
            if sys.platform != "win32":
                with suppress(OSError):
                    os.chown(scratch, old.st_uid, old.st_gid)
            scratch.chmod(stat.S_IMODE(old.st_mode))
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def rename_over(scratch: Path, target: Path) -> None:
    # Windows refuses while a reader, such as a virus scanner, has the file open.
    for pause in (0.02, 0.1, 0.3, 1.0, None):
        try:
            os.replace(scratch, target)
            break
        except PermissionError:
            if pause is None:
                raise
            time.sleep(pause)
    with suppress(OSError):  # not every system can sync a folder
        descriptor = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
