"""A ledger: the header and records of a document, however broken they are."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from ledger_lint.document.model import Document, Format, ValuePlace
from ledger_lint.document.values import dig
from ledger_lint.findings import Fix, KeyPath, Problem, Rule
from ledger_lint.ledger import headers
from ledger_lint.ledger.hashes import normal_form
from ledger_lint.ledger.levels import Level

Record = dict[str, Any]
QUOTE_FIELDS = ("quote", "quote_prefix", "quote_suffix", "quote_focus")
IDENTIFIER_FIELDS = ("doi", "isbn", "url", "no_identifier_reason")
OWN_WORK = ("analysis_output", "source_code")
DEFAULT_VERSION = "0.4.0"
SCHEMA_VERSIONS = ("0.4.0", "0.5.0")
"""Those with a schema of their own. 0.5.1 and 0.5.2 validate as 0.5.0 does."""
_RECORD_ID = re.compile(r"R-[0-9]{4,20}\Z")
_PRINTABLE_ID = re.compile(r"[A-Za-z]{0,3}[-_]?[0-9]{1,20}\Z")


def dotted(path: KeyPath) -> str | None:
    return ".".join(map(str, path)) or None


def quote_fields_of(record: Record) -> Record:
    return {field: record[field] for field in QUOTE_FIELDS if field in record}


def page_value(typed: str) -> int | str:
    """A page as a record holds it: a number if it is one, and otherwise text such as `xii`."""
    return int(typed) if re.fullmatch(r"0|[1-9][0-9]{0,8}", typed) else typed


class Entry:
    """A record or a header. It may break the schema, so read it with `get` and `text`."""

    __slots__ = ("data", "document", "id", "path")

    def __init__(self, document: Document, path: KeyPath, data: dict[str, Any]) -> None:
        self.document, self.path, self.data = document, path, data
        id = data.get("id")
        self.id = id if isinstance(id, str) and _PRINTABLE_ID.match(id) else None
        """The id, if it is enough like one to be printed."""

    @property
    def withdrawn(self) -> bool:
        return "withdrawn" in self.data and self.text("withdrawn") is not None

    @property
    def is_header(self) -> bool:
        return self.path[-1:] == ("ledger",)

    @property
    def cites_a_work(self) -> bool:
        """False for the author's own analysis or code, which has a key too but is no publication."""
        kind = self.data.get("evidence_type") or self.data.get("evidence_kind")
        return kind not in OWN_WORK

    @property
    def dependencies(self) -> dict[int, str]:
        """The ids in `derived_from`, by their place there. Anything else there is left to the schema."""
        named = self.data.get("derived_from")
        if not (isinstance(named, list) and self.data.get("evidence_type") == "analysis_output"):
            return {}
        return {index: id for index, id in enumerate(named) if isinstance(id, str) and _RECORD_ID.match(id)}

    @property
    def page(self) -> str | None:
        number = self.get("locator", "page")
        return str(number) if type(number) is int else self.text("locator", "page")

    def get(self, *path: str | int) -> Any:
        return dig(self.data, *path)

    def text(self, *path: str) -> str | None:
        """The value at `path`, if it is a string with something in it."""
        value = self.data.get(path[0]) if len(path) == 1 else dig(self.data, *path)
        return value if isinstance(value, str) and value and not value.isspace() else None

    def place(self, *path: str | int, on_key: bool = False) -> ValuePlace:
        return ValuePlace(self.document, (*self.path, *path), on_key)

    def problem(self, rule: Rule, field: str | KeyPath, message: str, help: str, **more: Any) -> Problem:
        """A problem at a field: a key, a key path, or `()` for the entry itself."""
        path = (field,) if isinstance(field, str) else field
        return Problem(rule, self.place(*path), message, help, self.id, dotted(path), **more)

    def fix(self, field: str | KeyPath, value: Any, **more: Any) -> Fix:
        path = (field,) if isinstance(field, str) else field
        return Fix(self.document.file, (*self.path, *path), value, self.id, dotted(path) or "", **more)


class Ledger:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.header: Entry | None = None
        self.records: list[Entry] = []
        self.records_path: KeyPath = ()
        self.strays: list[tuple[KeyPath, Any]] = []
        """Items among the records that are not records: other values, and headers out of place."""
        items = document.value
        if isinstance(items, dict):
            self._take_header((), items)
            self.records_path, items = ("records",), items.get("records")
        for index, item in enumerate(items if isinstance(items, list) else ()):
            path = (*self.records_path, index)
            if isinstance(item, dict) and (
                "claim" in item or not ("ledger" in item or headers.unwrapped(item))
            ):
                self.records.append(Entry(document, path, item))
                continue
            # A misplaced header still tells the version and level, which keeps it to one finding.
            is_header = isinstance(item, dict) and self.header is None and self._take_header(path, item)
            if not (is_header and index == 0 and document.format == "jsonl"):
                self.strays.append((path, item))

    def _take_header(self, path: KeyPath, holder: dict[str, Any]) -> bool:
        if isinstance(holder.get("ledger"), dict):
            self.header = Entry(self.document, (*path, "ledger"), holder["ledger"])
        return self.header is not None

    @property
    def file(self) -> Path:
        return self.document.file

    @property
    def is_whole(self) -> bool:
        """Whether all of the file was read, so that a record not among `records` is truly absent."""
        return self.document.is_whole

    @cached_property
    def live(self) -> list[Entry]:
        """The records that are not withdrawn."""
        return [record for record in self.records if not record.withdrawn]

    @cached_property
    def normal_quotes(self) -> dict[Entry, str]:
        """The normal form of each record's `quote`, which several rules need."""
        return {one: normal_form(quote) for one in self.records if (quote := one.text("quote"))}

    @cached_property
    def by_id(self) -> dict[str, Entry]:
        return {id: record for record in reversed(self.records) if (id := record.id)}

    def header_text(self, *path: str) -> str | None:
        return self.header.text(*path) if self.header else None

    @cached_property
    def _declared(self) -> dict[str, Any]:
        return self.header.data if self.header else headers.salvaged(self.document)

    @cached_property
    def level(self) -> str | None:
        return headers.level_in(self._declared)

    @property
    def is_redacted(self) -> bool:
        """Whether the header says that this is a masked or locator export."""
        return self.level in ("masked", "locator")

    @property
    def own_level(self) -> Level:
        """How much of its quotes it holds, by its header. `level` is the header's word, however wrong."""
        if not self.is_redacted:
            return "full"
        return "masked" if self.level == "masked" else "locator"

    @cached_property
    def version(self) -> str | None:
        """The one of `SCHEMA_VERSIONS` that applies; None if the ledger is newer than we know."""
        declared = str(self._declared.get("schema_version"))
        if match := re.fullmatch(r"([0-9]{1,99})\.([0-9]{1,99})\.[0-9]+", declared):
            number = int(match[1]), int(match[2])
            if number > (0, 5):
                return None if self.header else SCHEMA_VERSIONS[-1]
            return "0.5.0" if number == (0, 5) else "0.4.0"
        return "0.5.0" if any("evidence_type" in record.data for record in self.records) else "0.4.0"

    @cached_property
    def _by_path(self) -> dict[KeyPath, Entry]:
        return {entry.path: entry for entry in (*self.records, *filter(None, [self.header]))}

    def entry_at(self, path: KeyPath) -> Entry | None:
        """The record or header that holds `path`."""
        return self._by_path.get(path[:2]) or self._by_path.get(path[:1])


def ledger_value(header: Record, records: Sequence[Record], format: Format | None) -> Any:
    """A whole ledger, laid out for its format."""
    return (
        [{"ledger": header}, *records] if format == "jsonl" else {"ledger": header, "records": list(records)}
    )


def strings_in(value: Any, path: KeyPath = ()) -> Iterator[tuple[KeyPath, str]]:
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from strings_in(child, (*path, key))
