"""Loads the JSON files that ledger-lint itself writes. Each has a `version` field and a small schema."""

import json
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from ledger_lint.text.decoding import decode_exactly

Schema = dict[str, Any]
Record = TypeVar("Record")
TEXT: Schema = {"type": "string"}
TEXT_OR_NULL: Schema = {"type": ["string", "null"]}
COUNT: Schema = {"type": "integer", "minimum": 0}
FLAG: Schema = {"type": "boolean"}
_CONFLICT_MARKERS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")


def list_of(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def map_of(value: Schema) -> Schema:
    return {"type": "object", "additionalProperties": value}


def object_of(required: Mapping[str, Schema], optional: Mapping[str, Schema] | None = None) -> Schema:
    return {
        "type": "object",
        "properties": {**required, **(optional or {})},
        "required": list(required),
        "additionalProperties": False,
    }


class Damaged(ValueError):
    """The message completes "The file …"."""

    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


class Conflicted(Damaged):
    pass


class TooNew(Damaged):
    pass


class Lines(NamedTuple):
    entries: list[dict[str, Any]]
    damaged: dict[str, Damaged]
    """Each line that is damaged or too new, with the cause."""


class OwnFormat:
    """One kind of file. `version` is the one that we write, and the schema fits every earlier one too."""

    def __init__(
        self, version: int, required: Mapping[str, Schema], optional: Mapping[str, Schema] | None = None
    ) -> None:
        self.version = version
        self._schema = object_of({"version": {"type": "integer", "minimum": 1}, **required}, optional)

    @cached_property
    def _fast_path(self) -> Callable[[Any], bool]:
        import jsonschema_rs

        return jsonschema_rs.Draft202012Validator(self._schema).is_valid

    def _is_valid(self, value: Any) -> bool:
        try:
            return self._fast_path(value)
        except UnicodeEncodeError:  # jsonschema-rs cannot take half a surrogate pair, as in an odd file name
            from jsonschema import Draft202012Validator

            return Draft202012Validator(self._schema).is_valid(value)

    def load(self, data: bytes | str) -> dict[str, Any]:
        """The file's fields, without `version`. Raises `Damaged`."""
        value = _parsed(data)
        version = value.get("version") if isinstance(value, dict) else None
        if isinstance(version, int) and version > self.version:
            raise TooNew("was written by a newer ledger-lint")
        if not self._is_valid(value):
            raise Damaged("does not hold what ledger-lint writes there")
        return {name: field for name, field in value.items() if name != "version"}

    def load_lines(self, data: bytes) -> Lines:
        """For a file with one object a line. Git's conflict markers are dropped, since both sides count."""
        found = Lines([], {})
        for number, line in enumerate(map(str.strip, decode_exactly(data, "replace").split("\n")), 1):
            if line and not line.startswith(_CONFLICT_MARKERS):
                try:
                    found.entries.append(self.load(line))
                except Damaged as error:
                    found.damaged[line] = Damaged(str(error), number)
        return found


def as_record(kind: Callable[..., Record], fields: Mapping[str, Any]) -> Record:
    """A frozen record of these fields, with tuples for JSON's lists."""
    return kind(
        **{name: tuple(value) if isinstance(value, list) else value for name, value in fields.items()}
    )


def _parsed(data: bytes | str) -> Any:
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        if f"\n{_CONFLICT_MARKERS[0]}" in error.doc:
            raise Conflicted("holds a merge conflict", error.lineno) from None
        raise Damaged("is not JSON", error.lineno) from None
    except UnicodeDecodeError:
        raise Damaged("is not UTF-8") from None
    except (ValueError, RecursionError):
        raise Damaged("is not JSON") from None
