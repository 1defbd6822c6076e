"""What an export holds of a record or header. Exporting and `stale-export` both go by this."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint import files
from ledger_lint.document import values
from ledger_lint.document.model import Document
from ledger_lint.findings import KeyPath
from ledger_lint.ledger import addresses, levels
from ledger_lint.ledger.model import QUOTE_FIELDS, Entry, Ledger
from ledger_lint.ledger.source_text import SourceText, claim_and_anchor
from ledger_lint.settings.config import find_root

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
        data = self._cleaned(self._for_others().rebased(record))
        if self.level != "full":
            if record.withdrawn:
                data = values.with_values(data, _quotes_cut(record))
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
            written = ((path, record.text(*path)) for path in addresses.ARTIFACT_PATHS)
            moved = [(path, self._rebased(name, self.origin)) for path, name in written if name]
            data = values.with_values(data, moved)
        return data

    def header(self, header: dict[str, Any], root: Path) -> dict[str, Any]:
        header = self._cleaned(self._for_others().relocated(header, root))
        return {**header, "level": self.level, "max_words": self.max_words}

    def relocated(self, header: dict[str, Any], root: Path) -> dict[str, Any]:
        work = header.get("work")
        if isinstance(work, dict) and isinstance(location := work.get("location"), str):
            header = {**header, "work": {**work, "location": self._location(location, [self.origin, root])}}
        return header

    def _for_others(self) -> "Projection":
        """From far away, a relative path would name the folders above the project, so use its root."""
        if self.destination == self.origin or self.destination.is_relative_to(self.origin.parent):
            return self
        root = find_root(self.origin)
        return self if self.destination.is_relative_to(root.parent) else self._replace(destination=root)

    def _cleaned(self, data: dict[str, Any]) -> dict[str, Any]:
        changes = list(addresses.cleaned(data, self._shortened))
        return values.with_values(data, changes) if changes else data

    def _shortened(self, names: list[str]) -> str:
        """A full path may come from another clone, so it also counts as inside if its end is here."""
        root = find_root(self.origin)
        top = [name for name in root.parts if name != root.anchor]
        ends = (names[start:] for start in range(len(names)))
        inside = names[len(top) :] if names[: len(top)] == top else None
        inside = inside or next((end for end in ends if os.path.isfile(root.joinpath(*end))), None)
        if not inside or ".." in inside:
            return addresses.file_name(names)
        return files.relative_name(root.joinpath(*inside), self._for_others().destination)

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


def _quotes_cut(record: Entry) -> Iterator[tuple[KeyPath, str]]:
    """A withdrawn record's sentence may have quoted a source, and may be gone from the manuscript."""
    passages = _passage_finder(record.document)
    return ((path, levels.CUT) for path, text in claim_and_anchor(record) if passages(text))


@lru_cache(maxsize=1)
def _passage_finder(document: Document) -> Callable[[str], object]:
    ledger = Ledger(document)
    return SourceText([] if ledger.is_redacted else [ledger], ()).passage_finder(ledger)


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
        # Other tools export without rebasing paths.
        ways = (projection, projection._replace(destination=projection.origin))
        return any(_is_alike(exported, way.record(record), record) for way in ways)
    except ValueError:
        return False


def _is_alike(exported: Entry, expected: dict[str, Any], original: Entry) -> bool:
    """A clone that lacks a file cannot tell which folder of the project a full path meant."""
    if exported.data == expected:
        return True
    patterns = addresses.cleaned(original.data, lambda names: f"\0{addresses.file_name(names)}")
    shortened = [
        (path, text)
        for path, pattern in patterns
        if re.fullmatch(re.escape(pattern).replace("\0", "(?:.*/)?"), text := str(exported.get(*path)))
    ]
    is_clean = not any(addresses.cleaned(exported.data))
    return is_clean and exported.data == values.with_values(expected, shortened)


def _projection_for(export: Ledger, original: Path) -> Projection:
    return Projection(str(export.level), budget_of(export), original.parent, export.file.parent)
