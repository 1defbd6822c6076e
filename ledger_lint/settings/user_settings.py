"""The choices that belong to one person and not to a project, so that no tracked file can make them."""

import json
import os
from contextlib import suppress
from pathlib import Path

from ledger_lint import files
from ledger_lint.errors import LedgerLintError
from ledger_lint.own_files import TEXT_OR_NULL, Damaged, OwnFormat, TooNew

VARIABLES = (
    "LEDGER_LINT_CONTACT",
    "OPENALEX_API_KEY",
    "SEMANTIC_SCHOLAR_API_KEY",
    "NCBI_API_KEY",
    "HTTPS_PROXY",
)
"""These may stand in the file too, since most MCP clients start a server without the user's environment."""
_FORMAT = OwnFormat(2, {}, dict.fromkeys(("zotero", *VARIABLES), TEXT_OR_NULL))
"""Version 1 has only `zotero`."""


def settings_file() -> Path:
    """In the same place on every system, as git's own is. Each lint looks there, so no library is asked."""
    return (
        Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"))
        / "ledger-lint"
        / "user.json"
    )


def stored() -> dict[str, str | None]:
    if not os.path.isfile(file := settings_file()):
        return {}
    try:
        return _FORMAT.load(files.read_bytes(file))
    except TooNew as error:
        raise LedgerLintError(f"{file} {error}; upgrade this one.") from None
    except Damaged:
        raise LedgerLintError(
            f"{file} is damaged. Mend it, or delete it and make your choices again."
        ) from None


def store(name: str, value: str | None) -> None:
    """Keeps the other choices, in a file that only its owner can read."""
    file = settings_file()
    with suppress(OSError):  # the write below reports it
        file.parent.mkdir(parents=True, exist_ok=True)
        file.parent.chmod(0o700)
    with files.locked(file):
        settings = {"version": _FORMAT.version, **stored(), name: value}
        files.replace_atomically(file, f"{json.dumps(settings, indent=2)}\n".encode())
    with suppress(OSError):  # some file systems have no permissions
        file.chmod(0o600)


def variable(name: str) -> str:
    """From the environment, or else from the file. It may be a secret, so no message shows it."""
    return checked(name, os.environ.get(name, "").strip() or stored().get(name) or "")


def checked(name: str, value: str) -> str:
    if not (value.strip().isascii() and value.strip().isprintable()):
        raise LedgerLintError(f"{name} holds a character that cannot be sent; set it again.")
    return value.strip()


def zotero_library() -> Path | None:
    """The data folder that this user has allowed us to read."""
    return Path(folder) if (folder := stored().get("zotero")) else None


def set_zotero_library(folder: Path | None) -> None:
    store("zotero", str(folder) if folder else None)
