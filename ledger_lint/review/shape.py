"""The JSON Schemas of a submitted review and of an entry in the log."""

from collections.abc import Iterable, Mapping
from typing import Any

from ledger_lint.ledger.schema import Schema
from ledger_lint.review import protocol

LOG_VERSION = 1
RECORD_ID = "^[A-Za-z]{0,3}[-_]?[0-9]{1,20}$"
_TEXT: Schema = {"type": "string", "pattern": r"\S", "maxLength": 4000}
_DATE: Schema = {"type": "string", "pattern": "^[0-9]{4}-[0-9]{2}-[0-9]{2}$"}
_DIGEST: Schema = {"type": "string", "pattern": "^[0-9a-f]{16}$"}
_ID: Schema = {"type": "string", "pattern": RECORD_ID}


def _object(required: Mapping[str, Schema], optional: Mapping[str, Schema] | None = None) -> Schema:
    return {
        "type": "object",
        "properties": {**required, **(optional or {})},
        "required": list(required),
        "additionalProperties": False,
    }


def _one_of(values: Iterable[str]) -> Schema:
    return {"type": "string", "enum": list(values)}


def _needing(field: str, when: str, values: list[str]) -> Schema:
    return {"if": {"required": [when], "properties": {when: {"enum": values}}}, "then": {"required": [field]}}


def _answers(record_facts: Mapping[str, Schema]) -> dict[str, Schema]:
    note = {"note": _TEXT}
    reviewer = _object({"by_type": _one_of(["agent", "human"]), "by": _TEXT}, {"model": _TEXT})
    record = _object({"id": _ID, "support": _one_of(protocol.SUPPORT), **record_facts}, note)
    record |= _needing("note", "support", [name for name in protocol.SUPPORT if name != "faithful"])
    rating = _object({"rating": _one_of(protocol.RATINGS)}, note)
    rating |= _needing("note", "rating", ["fair", "poor"])
    answer = _object({"answer": _one_of(protocol.ANSWERS)}, note) | _needing("note", "answer", ["fail"])
    finding = _object({"kind": _one_of(protocol.FINDING_KINDS), **note}, {"record": _ID})
    return {
        "reviewer": reviewer | _needing("model", "by_type", ["agent"]),
        "records": {"type": "array", "items": record},
        "criteria": _object(dict.fromkeys(protocol.CRITERIA, rating)),
        "lenses": _object(dict.fromkeys(protocol.LENSES, _TEXT)),
        "strongest_case_survives": {"type": "boolean"},
        "checklist": _object(dict.fromkeys(protocol.CHECKLIST, answer)),
        "findings": {"type": "array", "items": finding},
    }


def submission() -> Schema:
    fingerprint = {"type": "string", "description": "From the packet, unchanged."}
    return _object({"fingerprint": fingerprint, **_answers({})})


def logged_review() -> Schema:
    """A submission, with what the code knew at the time and what it derived."""
    facts: dict[str, Any] = {
        "tier": {"enum": ["T1", "T2", "T3", "T4", None]},
        "retracted": {"type": "boolean"},
        "digest": _DIGEST,
    }
    return _object(
        {
            "version": {"const": LOG_VERSION},
            "date": _DATE,
            "verdict": _one_of(protocol.VERDICTS),
            "grade": _one_of("ABCDF"),
            **_answers(facts),
            "own_records": {"type": "integer", "minimum": 0},
            "retractions_accepted": {"type": "array", "items": _ID},
            "quotes_digest": _DIGEST,
            "work_digest": {"anyOf": [_DIGEST, {"type": "null"}]},
        }
    )


def logged_restart() -> Schema:
    return _object({"version": {"const": LOG_VERSION}, "date": _DATE, "restart": {"const": True}})
