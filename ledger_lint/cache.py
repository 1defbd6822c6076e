"""The user's cache folder. It lies outside every project, and losing it costs only time.

Once it outgrows `MOST_BYTES`, the entries that were used longest ago are deleted. The user may choose a
folder that holds other files too, so every file of ours says in its name that it is ours.
"""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

MOST_BYTES = 500_000_000
_BLOCK = 4096
"""The room that the smallest file takes on a disk."""
_SWEEPS_PER_FILLING = 20
_TALLY = "written.ledger-lint"
"""Grows by a byte for each block that is saved, so that a save need not measure the whole folder."""
_OWN_NAME = r"[0-9a-f]{64}\.ledger-lint\.(?:json|[0-9a-f]{12})"


def folder() -> Path:
    if chosen := os.environ.get("LEDGER_LINT_CACHE_DIR"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("ledger-lint", appauthor=False)


def load(section: str, key: str) -> Any:
    """The stored JSON value, or None. Name the layout's version in `section`, as in `pdf-v1`."""
    try:
        return json.loads(load_bytes(section, key) or b"null")
    except ValueError:
        return None


def load_bytes(section: str, key: str) -> bytes | None:
    entry = _entry(section, key)
    try:
        data = entry.read_bytes()
    except OSError:
        return None
    with suppress(OSError):
        os.utime(entry)
    return data


def save(section: str, key: str, value: Any) -> None:
    save_bytes(section, key, json.dumps(value, separators=(",", ":")).encode())


def save_bytes(section: str, key: str, data: bytes) -> None:
    entry = _entry(section, key)
    scratch = entry.with_suffix(f".{os.urandom(6).hex()}")
    try:
        entry.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        scratch.write_bytes(data)
        scratch.replace(entry)
        _keep_within_bound(len(data))
    except OSError:
        with suppress(OSError):
            scratch.unlink()


def _entry(section: str, key: str) -> Path:
    name = sha256(key.encode("utf-8", "surrogatepass")).hexdigest()
    return folder() / section / f"{name}.ledger-lint.json"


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
