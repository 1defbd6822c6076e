"""The user's cache folder. It lies outside every project, and losing it costs only time.

Only the code that wrote an entry ever reads it, and a damaged entry is a miss.

Once it outgrows `MOST_BYTES`, the entries that were used longest ago are deleted. The user may choose a
folder that holds other files too, so every file of ours says in its name that it is ours.
"""

import json
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from ledger_lint import files

MOST_BYTES = 500_000_000
_BLOCK = 4096
"""The room that the smallest file takes on a disk."""
_SWEEPS_PER_FILLING = 20
_TALLY = "written.ledger-lint"
"""Grows by a byte for each block that is saved, so that a save need not measure the whole folder."""
_READING_LIBRARIES = ("pypdfium2", "chardet", "markdown_it", "rapidfuzz")
_OWN_NAME = r"[0-9a-f]{64}\.ledger-lint\.(?:json|[0-9a-f]{12})"


def folder() -> Path:
    if chosen := os.environ.get("LEDGER_LINT_CACHE_DIR"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("ledger-lint", appauthor=False)


def get(section: str, key: str, compute: Callable[[], Any], version: str = "") -> Any:
    """The stored JSON value, or else the result of `compute`, which is then stored."""
    value = load(section, key, version)
    if value is None:
        value = compute()
        save(section, key, value, version)
    return value


def load(section: str, key: str, version: str = "") -> Any:
    """The JSON value that was saved for this `version` of its subject, or None."""
    return json.loads(load_bytes(section, key, version) or b"null")


def load_bytes(section: str, key: str, version: str = "") -> bytes | None:
    entry = _entry(section, key)
    try:
        checksum, _, data = entry.read_bytes().partition(b"\n")
    except OSError:
        return None
    if checksum != _checksum(data, version):
        return None
    with suppress(OSError):
        os.utime(entry)
    return data


def save(section: str, key: str, value: Any, version: str = "") -> None:
    save_bytes(section, key, json.dumps(value, separators=(",", ":")).encode(), version)


def save_bytes(section: str, key: str, data: bytes, version: str = "") -> None:
    """Takes the place of whatever other `version` was stored under the key."""
    entry = _entry(section, key)
    scratch = entry.with_suffix(f".{os.urandom(6).hex()}")
    try:
        entry.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        scratch.write_bytes(_checksum(data, version) + b"\n" + data)
        scratch.replace(entry)
        _keep_within_bound(len(data))
    except OSError:
        with suppress(OSError):
            scratch.unlink()


def _entry(section: str, key: str) -> Path:
    return folder() / section / f"{_digest(f'{_installed_code()} {key}')}.ledger-lint.json"


def _checksum(data: bytes, version: str) -> bytes:
    return f"{crc32(data)} {_digest(version)}".encode()


def _digest(text: str) -> str:
    return sha256(text.encode("utf-8", "surrogatepass")).hexdigest()


@cache
def _installed_code() -> str:
    """A name for this installation, which changes whenever one of our files or a reading library does."""
    libraries = (spec.origin for spec in map(find_spec, _READING_LIBRARIES) if spec and spec.origin)
    own = _modules_in(os.path.dirname(__file__))
    return _digest(repr([sys.version, *map(files.fingerprint, map(Path, libraries)), *sorted(own)]))


def _modules_in(package: str) -> Iterator[tuple[str, int, int]]:
    for entry in _listed(package):
        if entry.name.endswith(".py"):
            yield entry.path, entry.stat().st_size, entry.stat().st_mtime_ns
        elif entry.name != "__pycache__" and entry.is_dir():
            yield from _modules_in(entry.path)


def _blocks(size: int) -> int:
    return size // _BLOCK + 1


def _keep_within_bound(saved: int) -> None:
    """A sweep leaves room for all that may be saved before the next."""
    home, most = folder(), MOST_BYTES // _BLOCK
    between_sweeps = most // _SWEEPS_PER_FILLING
    with open(home / _TALLY, "ab") as tally:
        tally.write(b"." * _blocks(saved))
        is_due = tally.tell() > between_sweeps
    if is_due:
        _sweep(home, most - between_sweeps)
        (home / _TALLY).unlink()


class _File(NamedTuple):
    last_used: int
    blocks: int
    path: str


def _sweep(home: Path, room: int) -> None:
    for file in sorted(_own_files(home), reverse=True):
        room -= file.blocks
        if room < 0:
            with suppress(OSError):
                os.unlink(file.path)


def _own_files(home: Path) -> Iterator[_File]:
    """Of every section, whether or not it is still in use. No link is followed."""
    is_own = re.compile(_OWN_NAME).fullmatch
    sections = [one for one in _listed(home) if one.is_dir(follow_symlinks=False)]
    for file in (one for section in sections for one in _listed(section.path) if is_own(one.name)):
        with suppress(OSError):
            status = file.stat(follow_symlinks=False)
            yield _File(status.st_mtime_ns, _blocks(status.st_size), file.path)


def _listed(path: Path | str) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(path))
    except OSError:
        return []
