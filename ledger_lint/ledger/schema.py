"""The bundled JSON Schemas, and validation against them."""

import json
import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from ledger_lint.own_files import Schema

if TYPE_CHECKING:
    from jsonschema import ValidationError

_Test = Callable[[Any], bool]
_Explainer = Callable[[Any], Iterator["ValidationError"]]


@cache
def load(name: str) -> Schema:
    """A bundled schema, such as `ledger-0.4.0`. Treat it as read-only."""
    package = Path(__file__).parents[1]
    folder = package / "schema" if (package / "schema").is_dir() else package.parent / "schema"
    loaded: Schema = json.loads((folder / f"{name}.schema.json").read_bytes())
    return loaded


class Validator:
    """jsonschema decides and explains; jsonschema-rs lets valid values, and valid fields, skip it.

    Both libraries print the value in their messages, so never show those.
    """

    def __init__(self, schema: Schema, check_formats: bool = False) -> None:
        self.schema, self._check_formats = schema, check_formats
        self._fast_paths_of_fields: dict[int, _Test] = {}

    @cached_property
    def fast_path(self) -> _Test:
        return self._compiled(self.schema)

    @cached_property
    def decider(self) -> _Explainer:
        return self._with_keywords(pattern=_pattern)

    def errors(self, value: Any) -> list["ValidationError"]:
        return [] if self.fast_path(value) else list(self._decider_of_invalid_fields(value))

    @cached_property
    def _decider_of_invalid_fields(self) -> _Explainer:
        return self._with_keywords(pattern=_pattern, properties=self._invalid_fields)

    def _invalid_fields(
        self, validator: Any, fields: dict[str, Any], value: Any, _schema: Schema
    ) -> Iterator["ValidationError"]:
        for name, part in fields.items() if isinstance(value, dict) else ():
            if name in value and not self._fast_path_of(part)(value[name]):
                yield from validator.descend(value[name], part, path=name, schema_path=name)

    def _fast_path_of(self, part: Schema) -> _Test:
        if id(part) not in self._fast_paths_of_fields:
            whole = {"allOf": [part], "$defs": self.schema.get("$defs", {})}
            self._fast_paths_of_fields[id(part)] = self._compiled(whole)
        return self._fast_paths_of_fields[id(part)]

    def _compiled(self, schema: Schema) -> _Test:
        import jsonschema_rs

        return jsonschema_rs.Draft202012Validator(schema, validate_formats=self._check_formats).is_valid

    def _with_keywords(self, **keywords: object) -> _Explainer:
        from jsonschema import Draft202012Validator, validators

        exact = validators.extend(Draft202012Validator, keywords)  # type: ignore[no-untyped-call]
        formats = Draft202012Validator.FORMAT_CHECKER if self._check_formats else None
        # With `$schema` in place, jsonschema would switch back to its stock validator at each `$ref`.
        schema = {key: value for key, value in self.schema.items() if key != "$schema"}
        return exact(schema, format_checker=formats).iter_errors  # type: ignore[no-any-return]


def _pattern(_validator: object, pattern: str, value: Any, _schema: Schema) -> Iterator["ValidationError"]:
    """Python's `$` would accept a final newline, which JSON Schema's does not."""
    from jsonschema import ValidationError

    if isinstance(value, str) and not re.search(re.sub(r"\$$", r"\\Z", pattern), value):
        yield ValidationError("no match")


@cache
def validator(version: str, part: Literal["record", "header"]) -> Validator:
    """Leaves out the schema's titled clauses: the rules of those names check them, and say more."""
    schema = load(f"ledger-{version}")
    if part == "header":
        return Validator({**schema["$defs"]["header"], "$defs": schema["$defs"]})
    return Validator({**schema, "allOf": [part for part in schema["allOf"] if "title" not in part] or [{}]})


def field_order(version: str) -> list[str]:
    return list(load(f"ledger-{version}")["properties"])


@cache
def known_keys(*names: str) -> frozenset[str]:
    """Every key that the named schemas allow anywhere."""

    def keys(schema: Any) -> Iterator[str]:
        if isinstance(schema, dict):
            yield from schema.get("properties", ())
            for child in schema.values():
                yield from keys(child)

    return frozenset(key for name in names for key in keys(load(name)))


def ledger_keys() -> frozenset[str]:
    """Every key that a ledger of any version may have."""
    return known_keys("ledger-0.4.0", "ledger-0.5.0")
