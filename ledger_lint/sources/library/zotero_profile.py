"""Where Zotero keeps a user's library, by the preferences in its profiles."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ledger_lint import files
from ledger_lint.errors import LedgerLintError
from ledger_lint.text.decoding import decode_exactly

DATABASE = "zotero.sqlite"
_PREFERENCE = re.compile(r'(?m)^user_pref\("extensions\.zotero\.(\w+)",\s*(.+)\);\s*$')


def find_library() -> Path | None:
    """The first data folder that holds a database."""
    folders = [*map(_data_folder, _profiles()), Path.home() / "Zotero"]
    return next((folder for folder in folders if os.path.isfile(folder / DATABASE)), None)


def chosen_library(given: Path | None) -> Path:
    """The data folder that a user names, or else the one that is found."""
    folder = files.resolved(given.expanduser()) if given else find_library()
    folder = folder.parent if folder and folder.name == DATABASE else folder
    if folder is None or not os.path.isfile(folder / DATABASE):
        raise LedgerLintError(
            f"found no {DATABASE}{f' in {given}' if given else ''}. Name Zotero's data folder, which its "
            "settings show under Advanced: `ledger-lint source zotero FOLDER`."
        )
    return folder


def linked_files_folder(library: Path) -> Path | None:
    """The base of the links that Zotero stores as relative paths."""
    own = (one for one in _profiles() if files.resolved(_data_folder(one)) == files.resolved(library))
    return next((Path(base) for one in own if isinstance(base := one.get("baseAttachmentPath"), str)), None)


def _data_folder(preferences: dict[str, object]) -> Path:
    chosen = preferences.get("dataDir") if preferences.get("useDataDir") else None
    return Path(chosen) if isinstance(chosen, str) else Path.home() / "Zotero"


def _profiles() -> Iterator[dict[str, object]]:
    home = Path.home()
    roaming = Path(os.environ.get("APPDATA") or home / "AppData" / "Roaming")
    for folder in (
        home / ".zotero" / "zotero",
        home / "Library" / "Application Support" / "Zotero" / "Profiles",
        roaming / "Zotero" / "Zotero" / "Profiles",
    ):
        for file in sorted(folder.glob("*/prefs.js")):
            with suppress(files.CannotRead):
                yield dict(_preferences(decode_exactly(files.read_bytes(file), "replace")))


def _preferences(text: str) -> Iterator[tuple[str, object]]:
    for name, value in _PREFERENCE.findall(text):
        with suppress(ValueError):
            yield name, json.loads(value)
