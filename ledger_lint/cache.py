"""The user's cache folder. It lies outside every project, and losing it costs only time."""

import json
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any


def folder() -> Path:
    if chosen := os.environ.get("LEDGER_LINT_CACHE_DIR"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("ledger-lint", appauthor=False)


def load(section: str, key: str) -> Any:
    """The stored JSON value, or None. Name the layout's version in `section`, as in `pdf-v1`."""
    try:
        return json.loads(_entry(section, key).read_bytes())
    except (OSError, ValueError):
        return None


def save(section: str, key: str, value: Any) -> None:
    entry = _entry(section, key)
    scratch = entry.with_suffix(f".{os.urandom(6).hex()}")
    try:
        entry.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        scratch.write_bytes(json.dumps(value, separators=(",", ":")).encode())
        scratch.replace(entry)
    except OSError:
        with suppress(OSError):
            scratch.unlink()


def _entry(section: str, key: str) -> Path:
    return folder() / section / f"{sha256(key.encode('utf-8', 'surrogatepass')).hexdigest()}.json"
