"""Tool arguments whose schemas spell out the format, taken from the bundled schema.

The schemas only describe. Judging is left to the ledger rules, whose refusals say how to mend a record.
"""

from collections.abc import Collection
from typing import Annotated, Any

from pydantic import Field, WithJsonSchema

from ledger_lint.ledger import schema
from ledger_lint.ledger.schema import Schema

_SOURCE = schema.load("ledger-0.5.0")
# Several model providers reject a tool whose schema has references or conditions.
_PORTABLE = ("description", "type", "enum", "pattern", "required", "minimum", "maximum")
_ONLY_NEW = "Only in a 0.5.0 ledger."
_ADVICE = {
    "claim_id": "Leave it out for a new claim. If given, `claim` and `importance` must equal that claim's.",
    "contestable": "True by default.",
    "contestable_reason": "Needed if `contestable` is false, which also serves a source you could not open.",
    "anchor": "Give `exact` or `marker`. Add `prefix` or `suffix` if `exact` occurs more than once.",
    "locator": "Give at least one of `page`, `section`, `figure` and `table`.",
    "retrieved_via": "`analysis_output` and `source_code` need a 0.5.0 ledger.",
    "evidence_type": _ONLY_NEW,
    "analysis": f"{_ONLY_NEW} Each file has a `path` or a `url`.",
    "source_code": f"{_ONLY_NEW} It has a `path` or a `url`.",
    "derived_from": _ONLY_NEW,
}
_NEEDS = (
    "A contestable claim needs `locator`, `quote` and `justification`. "
    "Unless the bibliography has one, give `doi`, `isbn`, `url` or `no_identifier_reason`."
)


def portable(part: Schema) -> Schema:
    base = portable(_SOURCE["$defs"][part["$ref"].rpartition("/")[2]]) if "$ref" in part else {}
    flat = base | {key: part[key] for key in _PORTABLE if key in part}
    if flat.get("pattern") == r"\S":
        del flat["pattern"]
    if "enum" in flat:
        flat["type"] = "string"
    if isinstance(flat.get("type"), list):
        flat["anyOf"] = [{"type": name} for name in flat.pop("type")]
    if "items" in part:
        flat["items"] = portable(part["items"])
    if "properties" in part:
        flat["properties"] = {name: portable(child) for name, child in part["properties"].items()}
    return flat


def _record(description: str, assigned: Collection[str], optional: Collection[str] = ()) -> Schema:
    whole = portable(_SOURCE)
    fields = {name: field for name, field in whole["properties"].items() if name not in assigned}
    for name, advice in _ADVICE.items():
        fields[name]["description"] += f" {advice}"
    needed = [name for name in whole["required"] if name in fields and name not in optional]
    return {"type": "object", "description": description, "properties": fields, "required": needed}


def _provenance() -> Schema:
    whole = portable(_SOURCE["properties"]["provenance"])
    del whole["properties"]["date"]
    return whole | {"required": ["by_type", "by"]}


def _changes(description: str) -> Schema:
    how = "A value replaces the whole field, null removes it, and a dotted key changes one part of it."
    return {"type": "object", "description": f"{description} {how}", "additionalProperties": True}


_DRAFT = _record(_NEEDS, ("id", "withdrawn", "quote_hash", "provenance"), ("claim_id", "contestable"))
_RECORD_CHANGES = 'Fields as in `add_record`, such as {"relation": "contrasts", "locator.page": 12}.'
_HEADER_CHANGES = (
    "Of `work` (`title`, `type`, `location`), `description`, `notes`, `created` and `schema_version`, "
    'such as {"work.location": "main.tex"}.'
)
_WHOLE = (
    "A record as a ledger stores it: the fields of `add_record` with `id`, `quote_hash` and `provenance`."
)

Draft = Annotated[dict[str, Any], WithJsonSchema(_DRAFT)]
WholeRecord = Annotated[dict[str, Any], Field(description=_WHOLE)]
Provenance = Annotated[dict[str, Any], WithJsonSchema(_provenance())]
Work = Annotated[dict[str, Any], WithJsonSchema(portable(_SOURCE["$defs"]["header"]["properties"]["work"]))]
RecordChanges = Annotated[dict[str, Any], WithJsonSchema(_changes(_RECORD_CHANGES))]
HeaderChanges = Annotated[dict[str, Any], WithJsonSchema(_changes(_HEADER_CHANGES))]
LedgerPath = Annotated[str, Field(description="The ledger: a .jsonl, .json or .yaml file.")]
NewFile = Annotated[str, Field(description="A new file; nothing is overwritten.")]
RecordId = Annotated[str, Field(description="Such as R-0001.")]
SkipSourceCheck = Annotated[
    bool,
    Field(description="Do not compare the quote with the project's copy of the source, such as a bad scan."),
]
