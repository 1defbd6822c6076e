"""A link map: the reader's own list of which file holds each cited work."""

import re
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from ledger_lint import files
from ledger_lint.document.model import parse_bytes
from ledger_lint.errors import Refused

PRIVATE_ENDING = ".private.json"
_VERSION = "0.1.0"
_LIBRARY_LINK = re.compile(r"(?i)(?!(?:javascript|data|vbscript):)[a-z][a-z0-9+.-]*:[^\x00-\x1f\x7f]+")


class Mapped(NamedTuple):
    file: Path | None
    """None if it lies outside the folder that may be read."""
    open: str | None


def require_private_name(file: Path) -> None:
    if not file.name.lower().endswith(PRIVATE_ENDING):
        raise Refused(f"{file.name} holds paths of your computer, so its name must end in {PRIVATE_ENDING}.")


def read_link_map(file: Path, limit: Path | None) -> dict[str, Mapped]:
    """The keys have composed accents (NFC), since one that was copied from a file name on macOS has not."""
    require_private_name(file)
    document = parse_bytes(file, files.read_bytes(file))
    reasons = [fault.message for fault in document.faults] or _faults(document.value)
    if reasons:
        raise Refused(f"{file.name} is not a link map:", reasons)
    return {
        normalize("NFC", key): Mapped(_located(entry["file"], file.parent, limit), entry.get("open"))
        for key, entry in document.value["sources"].items()
    }


def _located(written: str, base: Path, limit: Path | None) -> Path | None:
    """Without a limit it may be on any drive, but on no other computer, which opening it would contact."""
    forward = written.replace("\\", "/")
    if limit is None:
        is_remote = forward.startswith("//")
        limit = base if is_remote else Path((base / forward).anchor)
    return files.confined(written, base, [limit])


def _faults(value: Any) -> list[str]:
    if not isinstance(value, dict) or not isinstance(value.get("sources"), dict):
        return ["It must be an object with `link_map_version` and `sources`."]
    faults = _unknown_keys(value, ("link_map_version", "sources", "private"), "It")
    if value.get("link_map_version") != _VERSION:
        faults.append(f"`link_map_version` must be {_VERSION}.")
    for key, entry in value["sources"].items():
        where = f"The source `{key[:40]}`"
        if not (isinstance(entry, dict) and isinstance(entry.get("file"), str) and entry["file"].strip()):
            faults.append(f"{where} needs a `file`.")
            continue
        faults += _unknown_keys(entry, ("file", "open", "library"), where)
        if "open" in entry and not (
            isinstance(entry["open"], str) and _LIBRARY_LINK.fullmatch(entry["open"])
        ):
            faults.append(
                f"{where} needs a library's link under `open`, such as zotero://..., and no script."
            )
    return faults


def _unknown_keys(value: dict[str, Any], known: tuple[str, ...], where: str) -> list[str]:
    return [f"{where} has the unknown key `{key[:40]}`." for key in value if key not in known]
