"""Tool arguments whose schemas spell out the format, taken from the bundled schema.

The schemas only describe. Judging is left to the ledger rules, whose refusals say how to mend a record.
They are terse because Codex drops every description from a tool's input schema that is over 5,000 bytes.
"""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field, WithJsonSchema

from ledger_lint.ledger import schema
from ledger_lint.own_files import Schema

_SOURCE = schema.load("ledger-0.5.0")
# Several model providers reject a tool whose schema has references or conditions.
_PORTABLE = ("type", "enum", "required")
_ASSIGNED = ("id", "withdrawn", "quote_hash", "provenance")
_NEEDS = (
    "A contestable claim needs `locator`, `quote` and `justification`. "
    "Unless the bibliography has one, give `doi`, `isbn`, `url` or `no_identifier_reason`."
)
_ADVICE = {
    "claim_id": "Only for a recorded claim, whose `claim` and `importance` you repeat.",
    "claim": "What the work asserts.",
    "contestable": "True by default. If false, give `contestable_reason`.",
    "anchor": "`exact`: words of the manuscript. Add `prefix` or `suffix` if they recur.",
    "key": "The citation key.",
    "doi": "Bare: 10.1234/abc.",
    "locator": "The place in the source. `page` is the printed one.",
    "quote": "Verbatim from the source.",
    "quote_focus": "Its decisive words, 25 at most.",
    "relation": "`contrasts` if it conflicts with the claim.",
    "justification": "Why it bears on the claim, in your own words.",
    "retrieved_via": "`memory` means not read.",
    "analysis": "The work's own result: `report`, and maybe `script`. Each is like `source_code`.",
    "source_code": "A file: `path`, or `url` and `sha256`, and a `locator` text.",
    "derived_from": "Ids of the records that an analysis builds on.",
}
_IN_WORDS_ONLY = ("analysis", "source_code", "chunk")


def portable(part: Schema, advice: Mapping[str, str] = {}) -> Schema:
    """The names, types and choices in a schema. `advice` describes its fields."""
    base = portable(_SOURCE["$defs"][part["$ref"].rpartition("/")[2]]) if "$ref" in part else {}
    flat = base | {key: part[key] for key in _PORTABLE if key in part}
    if "enum" in flat:
        flat["type"] = "string"
    if isinstance(flat.get("type"), list):
        flat["anyOf"] = [{"type": name} for name in flat.pop("type")]
    if "items" in part:
        flat["items"] = portable(part["items"])
    for name, child in part.get("properties", {}).items():
        field = {"type": "object"} if name in _IN_WORDS_ONLY else portable(child)
        described = {"description": advice[name]} if name in advice else {}
        flat["properties"] = {**flat.get("properties", {}), name: field | described}
    return flat


def _draft(advice: Mapping[str, str]) -> Schema:
    whole = portable(_SOURCE, advice)
    fields = {name: field for name, field in whole["properties"].items() if name not in _ASSIGNED}
    needed = [name for name in whole["required"] if name in fields.keys() - {"claim_id", "contestable"}]
    return {"type": "object", "description": _NEEDS, "properties": fields, "required": needed}


def _provenance() -> Schema:
    whole = portable(_SOURCE["properties"]["provenance"], {"model": "An agent must give it."})
    del whole["properties"]["date"]
    return whole | {"required": ["by_type", "by"]}


def _changes(description: str) -> Schema:
    how = "A value replaces the whole field, null removes it, and a dotted key changes one part of it."
    return {"type": "object", "description": f"{description} {how}", "additionalProperties": True}


_RECORD_CHANGES = 'Fields as in `add_record`, such as {"relation": "contrasts", "locator.page": 12}.'
_HEADER_CHANGES = (
    "Of `work` (`title`, `type`, `location`), `description`, `notes`, `created` and `schema_version`, "
    'such as {"work.location": "main.tex"}.'
)
_WHOLE = (
    "A record as a ledger stores it: the fields of `add_record` with `id`, `quote_hash` and `provenance`."
)

_UPDATE = {
    "type": "object",
    "properties": {"id": {"type": "string"}, "changes": {"type": "object", "additionalProperties": True}},
    "required": ["id", "changes"],
}

Draft = Annotated[dict[str, Any], WithJsonSchema(_draft(_ADVICE))]
OneOfSeveralDrafts = Annotated[dict[str, Any], WithJsonSchema(_draft({"quote": _ADVICE["quote"]}))]
WholeRecord = Annotated[dict[str, Any], Field(description=_WHOLE)]
Provenance = Annotated[dict[str, Any], WithJsonSchema(_provenance())]
Work = Annotated[dict[str, Any], WithJsonSchema(portable(_SOURCE["$defs"]["header"]["properties"]["work"]))]
RecordChanges = Annotated[dict[str, Any], WithJsonSchema(_changes(_RECORD_CHANGES))]
HeaderChanges = Annotated[dict[str, Any], WithJsonSchema(_changes(_HEADER_CHANGES))]
Update = Annotated[dict[str, Any], WithJsonSchema(_UPDATE)]
LedgerPath = Annotated[str, Field(description="The ledger.")]
NewFile = Annotated[str, Field(description="A new file.")]
RecordId = Annotated[str, Field(description="Such as R-0001.")]
Related = Annotated[list[str] | None, Field(description="Ledgers that share its ids and claims.")]
SkipSourceCheck = Annotated[bool, Field(description="Do not compare the quote with the source.")]
Offset = Annotated[int, Field(ge=0)]
Limit = Annotated[int, Field(ge=1)] | None
