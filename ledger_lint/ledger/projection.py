"""What an export holds of a record or header. Exporting and `stale-export` both go by this."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint import files
from ledger_lint.document import values
from ledger_lint.ledger import levels
from ledger_lint.ledger.model import QUOTE_FIELDS, Entry, Ledger

_ARTIFACT_PATHS = (("analysis", "report", "path"), ("analysis", "script", "path"), ("source_code", "path"))
_NOT_RELATIVE = r"[A-Za-z][A-Za-z0-9+.-]*:|[/\\~]|[^/\\]+@[^/\\]+:"
_DOCUMENT = r"(?i).*\.(?:tex|ltx|rnw|md|markdown|qmd|rmd|typ|txt|docx|odt|pdf)"


class Projection(NamedTuple):
    level: str
    max_words: int | None
    origin: Path
    """The original's folder."""
    destination: Path
    """The export's folder."""
    is_masked_already: bool = False

    def record(self, record: Entry) -> dict[str, Any]:
        """Raises ValueError with the reason if the quote has no masked form."""
        data = self.rebased(record)
        if self.level != "full":
            kept = "quote" if self.level == "masked" and record.text("quote") else None
            data = {key: value for key, value in data.items() if key == kept or key not in QUOTE_FIELDS}
            if kept and not self.is_masked_already:
                data[kept] = levels.mask(data[kept], self.max_words, record.text("quote_focus"))
        if isinstance(locator := data.get("locator"), dict) and "chunk" in locator:
            data["locator"] = {key: value for key, value in locator.items() if key != "chunk"}
        return data

    def rebased(self, record: Entry) -> dict[str, Any]:
        """A copy whose relative paths lead from the destination to the same files."""
        data = dict(record.data)
        if "analysis" in data or "source_code" in data:
            written = ((path, record.text(*path)) for path in _ARTIFACT_PATHS)
            moved = [(path, self._rebased(name, self.origin)) for path, name in written if name]
            data = values.with_values(data, moved)
        return data

    def header(self, header: dict[str, Any], root: Path) -> dict[str, Any]:
        return {**self.relocated(header, root), "level": self.level, "max_words": self.max_words}

    def relocated(self, header: dict[str, Any], root: Path) -> dict[str, Any]:
        work = header.get("work")
        if isinstance(work, dict) and isinstance(location := work.get("location"), str):
            header = {**header, "work": {**work, "location": self._location(location, [self.origin, root])}}
        return header

    def _location(self, written: str, bases: Iterable[Path]) -> str:
        """A location may also be a repository's name or any other text, which stays."""
        if re.match(_NOT_RELATIVE, written):
            return written
        for base in bases:
            if os.path.exists(base / written.replace("\\", "/")):
                return self._rebased(written, base)
        return self._rebased(written, self.origin) if re.fullmatch(_DOCUMENT, written) else written

    def _rebased(self, written: str, base: Path) -> str:
        if self.origin == self.destination or "\0" in written or re.match(_NOT_RELATIVE, written):
            return written
        return files.relative_name(base / written.replace("\\", "/"), self.destination)


def budget_of(export: Ledger) -> int | None:
    """The word budget that a masked export declares, if it is a usable one."""
    budget = export.header.get("max_words") if export.header and export.level == "masked" else None
    return budget if type(budget) is int and 1 <= budget <= levels.MAX_FOCUS_WORDS else None


def is_exported_as(record: Entry, export: Ledger) -> bool:
    """Whether the export holds just what exporting this record of its original would give."""
    if (exported := export.by_id.get(record.id or "")) is None:
        return False
    projection = _projection_for(export, record.document.file)
    try:
        if exported.data == projection.record(record):
            return True
        # Other tools export without rebasing paths.
        return exported.data == projection._replace(destination=projection.origin).record(record)
    except ValueError:
        return False


def _projection_for(export: Ledger, original: Path) -> Projection:
    return Projection(str(export.level), budget_of(export), original.parent, export.file.parent)
