"""AI Evidence objects, wherever they stand in a document and however broken they are."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from ledger_lint.document.model import Document
from ledger_lint.findings import KeyPath
from ledger_lint.ledger import schema
from ledger_lint.ledger.model import Entry

SCHEMA_NAME = "ai-evidence-0.1"
CONTENT_HASH = ("verification", "content_hash")
SIGNATURE = ("verification", "signature")
_TELLING_KEYS = ("evidence_version", "evidence_id", "claim_text", "synthesis_role")
_PARTS = ("span", "retrieval", "verification")


def with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def content_hash(span: str) -> str:
    return "sha256:" + sha256(with_lf(span).removesuffix("\n").encode()).hexdigest()


@cache
def validator() -> schema.Validator:
    return schema.Validator(schema.load(SCHEMA_NAME), check_formats=True)


class EvidenceObject(Entry):
    __slots__ = ()

    def __init__(self, document: Document, path: KeyPath, data: dict[str, Any]) -> None:
        super().__init__(document, path, data)
        # Any string is allowed as an id. One that reads like prose may be source text, so it is not used.
        id = data.get("evidence_id")
        self.id = id if isinstance(id, str) and re.fullmatch(r"[!-~]{1,100}", id) else None

    @property
    def withdrawn(self) -> bool:
        return False

    @property
    def is_signed(self) -> bool:
        return isinstance(self.get(*SIGNATURE), str)

    @property
    def exact_text(self) -> str | None:
        value = self.get("span", "exact_text")
        return value if isinstance(value, str) else None

    @property
    def contradicts_its_hash(self) -> bool:
        return self.exact_text is not None and content_hash(self.exact_text) != self.get(*CONTENT_HASH)

    def source_text_paths(self) -> list[KeyPath]:
        """The fields that hold words of the source."""
        fields = ["exact_text", "surrounding_context"]
        if self.get("span", "selector_type") == "text_quote":
            fields.append("selector_value")
        return [("span", field) for field in fields if self.get("span", field) not in (None, "")]


class EvidenceFile:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.records = [EvidenceObject(document, path, data) for path, data in _objects(document.value, ())]

    @property
    def file(self) -> Path:
        return self.document.file

    @property
    def is_whole(self) -> bool:
        return self.document.is_whole

    @cached_property
    def valid(self) -> list[EvidenceObject]:
        """The objects that the schema accepts."""
        return [record for record in self.records if not validator().errors(record.data)]

    @cached_property
    def _by_path(self) -> dict[KeyPath, EvidenceObject]:
        return {record.path: record for record in self.records}

    def entry_at(self, path: KeyPath) -> Entry | None:
        """The object that holds `path`."""
        holders = (self._by_path.get(path[:end]) for end in range(len(path) + 1))
        return next(filter(None, holders), None)


def _objects(value: Any, path: KeyPath) -> Iterator[tuple[KeyPath, dict[str, Any]]]:
    if isinstance(value, dict) and _is_like_an_object(value):
        yield path, value
    elif isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(child, dict | list):
                yield from _objects(child, (*path, key))


def _is_like_an_object(data: dict[str, Any]) -> bool:
    """Lenient, so that an object that lacks a key is faulted instead of passed over."""
    present = [data[key] for key in _TELLING_KEYS if key in data]
    # In a schema or a search index's mapping, each of these keys holds a description of the field.
    if all(isinstance(value, dict | list) for value in present):
        return False
    if all(key in data for key in ("evidence_version", "claim_text", "synthesis_role")):
        return True
    parts = sum(isinstance(data.get(key), dict) for key in _PARTS)
    return parts > 0 and len(present) + parts >= 4
