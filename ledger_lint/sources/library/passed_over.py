"""The note of the files that a person has said are not the cited text: one JSON object a line."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ledger_lint import files
from ledger_lint.own_files import TEXT, OwnFormat

FILE_NAME = "passed-over.jsonl"
_FORMAT = OwnFormat(1, dict.fromkeys(("key", "file", "sha256"), TEXT))


def line_for(key: str, file: Path, sha256: str) -> str:
    return json.dumps({"version": _FORMAT.version, "key": key, "file": file.name, "sha256": sha256})


def noted_in(folder: Path) -> Iterator[tuple[str, str]]:
    """Each citation key with the hash of a file that is not its work."""
    with suppress(files.CannotRead):
        entries = _FORMAT.load_lines(files.read_bytes(folder / FILE_NAME)).entries
        yield from ((entry["key"], entry["sha256"]) for entry in entries)
