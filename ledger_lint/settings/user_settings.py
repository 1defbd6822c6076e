"""The choices that belong to one person and not to a project, so that no tracked file can make them."""

import json
import os
from pathlib import Path

from ledger_lint import files
from ledger_lint.errors import LedgerLintError
from ledger_lint.text.decoding import decode_exactly

_VERSION = 1


def settings_file() -> Path:
    """In the same place on every system, as git's own is. Each lint looks there, so no library is asked."""
    return (
        Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"))
        / "ledger-lint"
        / "user.json"
    )


def zotero_library() -> Path | None:
    """The data folder that this user has allowed us to read."""
    if not os.path.isfile(file := settings_file()):
        return None
    try:
        stored = json.loads(decode_exactly(files.read_bytes(file), "replace"))
        if stored["version"] != _VERSION:
            raise LedgerLintError(f"{file} was written by a newer ledger-lint; upgrade this one.")
        return Path(stored["zotero"]) if stored.get("zotero") else None
    except (ValueError, KeyError, TypeError):
        raise LedgerLintError(
            f"{file} is damaged. Run `ledger-lint source zotero` to write it anew."
        ) from None


def set_zotero_library(folder: Path | None) -> None:
    stored = {"version": _VERSION, "zotero": folder and str(folder)}
    files.replace_atomically(settings_file(), f"{json.dumps(stored, indent=2)}\n".encode())
