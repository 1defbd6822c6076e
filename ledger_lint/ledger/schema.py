"""The bundled JSON Schemas, and validation against them."""

import json
import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from jsonschema import ValidationError

Schema = dict[str, Any]


@cache
def load(name: str) -> Schema:
    """A bundled schema, such as `ledger-0.4.0`. Treat it as read-only."""
    package = Path(__file__).parents[1]
    folder = package / "schema" if (package / "schema").is_dir() else package.parent / "schema"
    loaded: Schema = json.loads((folder / f"{name}.schema.json").read_bytes())
    return loaded


class Validator:
    """jsonschema decides and explains; jsonschema-rs lets valid values skip it.

    Both libraries print the value in their messages, so never show those.
    """

    def __init__(self, schema: Schema, check_formats: bool = False) -> None:
        self.schema, self._check_formats = schema, check_formats

    @cached_property
    def fast_path(self) -> Callable[[Any], bool]:
        import jsonschema_rs

        return jsonschema_rs.Draft202012Validator(self.schema, validate_formats=self._check_formats).is_valid

    @cached_property
    def decider(self) -> Callable[[Any], Iterator["ValidationError"]]:
        from jsonschema import Draft202012Validator, validators

        exact = validators.extend(Draft202012Validator, {"pattern": _pattern})  # type: ignore[no-untyped-call]
        formats = Draft202012Validator.FORMAT_CHECKER if self._check_formats else None
        # With `$schema` in place, jsonschema would switch back to its stock validator at each `$ref`.
        schema = {key: value for key, value in self.schema.items() if key != "$schema"}
        return exact(schema, format_checker=formats).iter_errors  # type: ignore[no-any-return]

    def errors(self, value: Any) -> list["ValidationError"]:
        return [] if self.fast_path(value) else list(self.decider(value))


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
