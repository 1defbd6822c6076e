"""The JSON Schemas of a submitted review and of an entry in the log."""

from collections.abc import Iterable, Mapping
from typing import Any

from ledger_lint.own_files import COUNT, TEXT, TEXT_OR_NULL, Schema, list_of, object_of
from ledger_lint.review import protocol
from ledger_lint.review.location import LOG_VERSION

WHOLE_TEXT = ("criteria", "lenses", "strongest_case_survives", "checklist", "findings")
"""The answers that a review of records alone leaves out."""
RECORD_ID = "^[A-Za-z]{0,3}[-_]?[0-9]{1,20}$"
_TEXT: Schema = {"type": "string", "pattern": r"\S", "maxLength": 4000}
_DATE: Schema = {"type": "string", "pattern": "^[0-9]{4}-[0-9]{2}-[0-9]{2}$"}
_DIGEST: Schema = {"type": "string", "pattern": "^[0-9a-f]{16}$"}
_ID: Schema = {"type": "string", "pattern": RECORD_ID}
_DIGEST_OR_NULL: Schema = {"anyOf": [_DIGEST, {"type": "null"}]}
_HEADING: dict[str, Schema] = {"version": {"enum": [1, 2, LOG_VERSION]}, "date": _DATE}
_TIME: dict[str, Schema] = {"time": COUNT}
"""In milliseconds since 1970, and later than that of every entry which the project had by then."""


def _one_of(values: Iterable[str]) -> Schema:
    return {"type": "string", "enum": list(values)}


def _needing(field: str, when: str, values: list[str]) -> Schema:
    return {"if": {"required": [when], "properties": {when: {"enum": values}}}, "then": {"required": [field]}}


def _reviewer() -> Schema:
    reviewer = object_of({"by_type": _one_of(["agent", "human"]), "by": _TEXT}, {"model": _TEXT})
    return reviewer | _needing("model", "by_type", ["agent"])


def _on_records(facts: Mapping[str, Schema], optional: Mapping[str, Schema]) -> dict[str, Schema]:
    record = object_of(
        {"id": _ID, "support": _one_of(protocol.SUPPORT), **facts}, {"note": _TEXT, **optional}
    )
    record |= _needing("note", "support", [name for name in protocol.SUPPORT if name != "faithful"])
    return {"reviewer": _reviewer(), "records": {"type": "array", "items": record}}


def _on_whole_text() -> dict[str, Schema]:
    note = {"note": _TEXT}
    rating = object_of({"rating": _one_of(protocol.RATINGS)}, note)
    rating |= _needing("note", "rating", ["fair", "poor"])
    answer = object_of({"answer": _one_of(protocol.ANSWERS)}, note) | _needing("note", "answer", ["fail"])
    finding = object_of({"kind": _one_of(protocol.FINDING_KINDS), **note}, {"record": _ID})
    return {
        "criteria": object_of(dict.fromkeys(protocol.CRITERIA, rating)),
        "lenses": object_of(dict.fromkeys(protocol.LENSES, _TEXT)),
        "strongest_case_survives": {"type": "boolean"},
        "checklist": object_of(dict.fromkeys(protocol.CHECKLIST, answer)),
        "findings": {"type": "array", "items": finding},
    }


def submission(records_only: bool) -> Schema:
    whole_text = {} if records_only else _on_whole_text()
    return object_of({"fingerprint": {"type": "string"}, **_on_records({}, {}), **whole_text})


def either_submission() -> Schema:
    return submission(records_only=False) | {"required": submission(records_only=True)["required"]}


def _logged_answers() -> dict[str, Schema]:
    """The judgements of records, with what the code knew at the time."""
    facts: dict[str, Any] = {
        "tier": {"enum": ["T1", "T2", "T3", "T4", None]},
        "retracted": {"type": "boolean"},
        "digest": _DIGEST,
    }
    in_later_versions: dict[str, Any] = {
        "tie": _DIGEST,
        "loose_tie": _DIGEST,
        "quote": _DIGEST_OR_NULL,
        "carried": object_of({"date": _DATE, "reviewer": _reviewer()}),
        "overrules": {"const": True},
    }
    own_records = {"type": "integer", "minimum": 0}
    return {**_HEADING, **_on_records(facts, in_later_versions), "own_records": own_records}


def logged_records() -> Schema:
    return object_of(
        {**_logged_answers(), "version": {"enum": [2, LOG_VERSION]}, "records_only": {"const": True}}, _TIME
    )


def logged_review() -> Schema:
    unsettled = object_of(
        {"state": _one_of(["open", "disputed"]), "reason": TEXT, "citations": list_of(TEXT)}
    )
    return object_of(
        {
            **_logged_answers(),
            **_on_whole_text(),
            "verdict": _one_of(protocol.VERDICTS),
            "grade": _one_of("ABCDF"),
            "retractions_accepted": {"type": "array", "items": _ID},
            "quotes_digest": _DIGEST,
            "work_digest": _DIGEST_OR_NULL,
        },
        {**_TIME, "manuscript": TEXT_OR_NULL, "unsettled": list_of(unsettled)},
    )


def logged_restart() -> Schema:
    return object_of({**_HEADING, "restart": {"const": True}}, _TIME)
