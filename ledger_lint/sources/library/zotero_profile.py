"""Where Zotero keeps a user's library, by the preferences in its profiles."""

import configparser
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
_SNAP = "snap/zotero-snap/common"
"""The home folder of a Zotero that was installed as a Snap."""
_PREFERENCE = re.compile(r'(?m)^user_pref\("extensions\.zotero\.(\w+)",\s*(.+)\);\s*$')


def find_library() -> Path | None:
    """The first data folder that holds a database."""
    folders = [*(folder for folder, _ in _profiles()), Path.home() / "Zotero", Path.home() / _SNAP / "Zotero"]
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
    own = (one for folder, one in _profiles() if files.resolved(folder) == files.resolved(library))
    return next((Path(base) for one in own if isinstance(base := one.get("baseAttachmentPath"), str)), None)


def _profiles() -> Iterator[tuple[Path, dict[str, object]]]:
    """The data folder and the preferences of each, with an installation's default profile first."""
    home = Path.home()
    roaming = Path(os.environ.get("APPDATA") or home / "AppData" / "Roaming")
    snap = home / _SNAP
    for own_home, folder in (
        (home, home / ".zotero" / "zotero"),
        (home, home / "Library" / "Application Support" / "Zotero"),
        (home, roaming / "Zotero" / "Zotero"),
        (snap, snap / ".zotero" / "zotero"),
    ):
        others = sorted([*folder.glob("*/prefs.js"), *folder.glob("Profiles/*/prefs.js")])
        for file in (*(one / "prefs.js" for one in _default_profile(folder)), *others):
            with suppress(files.CannotRead):
                preferences = dict(_preferences(_text_of(file)))
                chosen = preferences.get("dataDir") if preferences.get("useDataDir") else None
                yield Path(chosen) if isinstance(chosen, str) else own_home / "Zotero", preferences


def _default_profile(folder: Path) -> Iterator[Path]:
    listed = configparser.ConfigParser(interpolation=None, strict=False)
    with suppress(files.CannotRead, configparser.Error):
        listed.read_string(_text_of(folder / "profiles.ini"))
    return (folder / one["Path"] for one in listed.values() if one.get("Default") == "1" and "Path" in one)


def _text_of(file: Path) -> str:
    return decode_exactly(files.read_bytes(file), "replace")


def _preferences(text: str) -> Iterator[tuple[str, object]]:
    for name, value in _PREFERENCE.findall(text):
        with suppress(ValueError):
            yield name, json.loads(value)
