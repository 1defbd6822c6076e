"""The note of where each downloaded source came from: one JSON object a line, beside the files."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ledger_lint import files
from ledger_lint.text import decode_leniently

FILE_NAME = "fetched.jsonl"
_VERSION = 1
PUBLISHED = "published"
DRAFTS = {"preprint": "a preprint", "accepted": "an accepted manuscript", "unknown": "of an unknown version"}


class Origin(NamedTuple):
    """The hash ties it to a file, so that it still holds once the file is renamed."""

    file: str
    sha256: str
    service: str
    url: str
    text_version: str
    """`PUBLISHED`, or one of `DRAFTS`."""
    licence: str | None
    date: str

    def to_line(self) -> str:
        return json.dumps({"version": _VERSION, **self._asdict()})


def origins_in(folder: Path) -> Iterator[Origin]:
    """A line that cannot be read costs only its own note."""
    with suppress(files.CannotRead):
        for line in decode_leniently(files.read_bytes(folder / FILE_NAME)).splitlines():
            with suppress(ValueError, KeyError, TypeError, RecursionError):
                stored = json.loads(line)
                origin = Origin(*(stored[field] and str(stored[field]) for field in Origin._fields))
                yield origin
