"""The choices that belong to one person and not to a project, so that no tracked file can make them."""

import json
import os
from pathlib import Path

from ledger_lint import files
from ledger_lint.errors import LedgerLintError
from ledger_lint.own_files import TEXT_OR_NULL, Damaged, OwnFormat, TooNew

_FORMAT = OwnFormat(1, {}, {"zotero": TEXT_OR_NULL})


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
        folder = _FORMAT.load(files.read_bytes(file)).get("zotero")
    except TooNew as error:
        raise LedgerLintError(f"{file} {error}; upgrade this one.") from None
    except Damaged:
        raise LedgerLintError(
            f"{file} is damaged. Run `ledger-lint source zotero` to write it anew."
        ) from None
    return Path(folder) if folder else None


def set_zotero_library(folder: Path | None) -> None:
    stored = {"version": _FORMAT.version, "zotero": folder and str(folder)}
    files.replace_atomically(settings_file(), f"{json.dumps(stored, indent=2)}\n".encode())
