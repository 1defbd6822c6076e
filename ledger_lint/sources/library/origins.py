"""The note of where each downloaded source came from: one JSON object a line, beside the files."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit, urlunsplit

from ledger_lint import files
from ledger_lint.own_files import TEXT, TEXT_OR_NULL, OwnFormat

FILE_NAME = "fetched.jsonl"
_FORMAT = OwnFormat(
    1,
    {
        **dict.fromkeys(("file", "sha256", "service", "url", "text_version", "date"), TEXT),
        "licence": TEXT_OR_NULL,
    },
)
_NAMING_PARAMETERS = ("id", "p", "page", "doi", "title", "article", "oldid", "lang")
DRAFTS = {
    "preprint": "a preprint",
    "accepted": "an accepted manuscript",
    "unknown": "a copy of unknown version",
}


class Origin(NamedTuple):
    """The hash ties it to a file, so that it still holds once the file is renamed."""

    file: str
    sha256: str
    service: str
    url: str
    text_version: str
    """`published`, or one of `DRAFTS`."""
    licence: str | None
    date: str

    @property
    def summary(self) -> str:
        what = DRAFTS.get(self.text_version, "the published text")
        return f"{what}, from {self.service}, {self.licence or 'licence unknown'}"

    def to_json(self) -> dict[str, str | None]:
        return {
            "service": self.service,
            "url": self.url,
            "version": self.text_version,
            "licence": self.licence,
        }

    def to_line(self) -> str:
        return json.dumps({"version": _FORMAT.version, **self._asdict()})


def without_secrets(url: str) -> str:
    """The address without what may be a token, a signature or a session. What names the page stays."""
    parts = urlsplit(url)
    query = urlencode([pair for pair in parse_qsl(parts.query) if pair[0].lower() in _NAMING_PARAMETERS])
    path = re.sub(r";[^/]*|/\(S\(\w+\)\)", "", parts.path)
    return urlunsplit((parts.scheme, parts.netloc.rpartition("@")[2], path, query, ""))


def origins_in(folder: Path) -> Iterator[Origin]:
    """The notes in this folder. A line that cannot be read costs only its own note."""
    with suppress(files.CannotRead):
        yield from (
            Origin(**entry) for entry in _FORMAT.load_lines(files.read_bytes(folder / FILE_NAME)).entries
        )
