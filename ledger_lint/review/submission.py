"""What keeps a submitted review from being accepted."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from ledger_lint.ledger.schema import Validator
from ledger_lint.review import shape
from ledger_lint.text.messages import did_you_mean, listing

if TYPE_CHECKING:
    from jsonschema import ValidationError

_DERIVED = ("verdict", "grade", "tier", "retracted")
_TYPES = {"object": "a set of named fields", "array": "a list", "string": "text", "boolean": "true or false"}


def without_blanks(value: Any, depth: int = 4) -> Any:
    """Drops the fields of a form that were left empty."""
    if isinstance(value, dict) and depth:
        filled = {key: item for key, item in value.items() if item is not None and item != ""}
        return {key: _as_choice(key, without_blanks(item, depth - 1)) for key, item in filled.items()}
    return [without_blanks(item, depth - 1) for item in value] if isinstance(value, list) and depth else value


def _as_choice(key: object, value: Any) -> Any:
    """People write "Needs hedging" for `needs_hedging`."""
    is_choice = key in ("support", "rating", "answer") and isinstance(value, str)
    return re.sub("[ -]", "_", value.lower()) if is_choice else value


def as_an_agents(review: Any) -> Any:
    """The review, with an agent as its reviewer where it names a person."""
    reviewer = review.get("reviewer") if isinstance(review, dict) else None
    if not isinstance(reviewer, dict) or reviewer.get("by_type") != "human":
        return review
    return review | {
        "reviewer": reviewer | {"by_type": "agent", "model": reviewer.get("model", "model not named")}
    }


def is_of_records_alone(review: Any) -> bool:
    """Whether it has records, and not so much as an empty answer about the whole text."""
    is_shaped = isinstance(review, dict) and isinstance(review.get("records"), list)
    return is_shaped and all(review.get(name, []) == [] for name in shape.WHOLE_TEXT)


def without_unjudged(review: dict[str, Any]) -> dict[str, Any]:
    """A review of records alone may leave some of them for later."""
    judged = [one for one in review["records"] if not (isinstance(one, dict) and one.keys() == {"id"})]
    return {name: value for name, value in review.items() if name not in shape.WHOLE_TEXT} | {
        "records": judged
    }


def objections(review: Any, ids: Collection[str], needed: Collection[str]) -> list[str]:
    """How the review is incomplete or malformed. It may judge `ids`, and must judge `needed`."""
    records_only = is_of_records_alone(review)
    errors = Validator(shape.submission(records_only)).decider(review)
    places: dict[str, dict[str, None]] = {}
    for error in errors:
        places.setdefault(_complaint(error), {})[_place(error, review)] = None
    reasons = [_sentence(list(where), complaint) for complaint, where in places.items()]
    if isinstance(review, dict) and isinstance(review.get("records"), list):
        judged, mentioned = _named(review["records"], "id"), _named(review.get("findings"), "record")
        reasons += _coverage(judged, mentioned, ids, needed)
    if records_only and not review["records"]:
        reasons.append("No record is judged. Give at least one its `support`.")
    return reasons


def _named(items: Any, key: str) -> list[str]:
    names = (item.get(key) for item in items if isinstance(item, dict)) if isinstance(items, list) else ()
    return [name[:24] for name in names if isinstance(name, str)]


def _coverage(
    judged: Sequence[str], mentioned: Sequence[str], ids: Collection[str], needed: Collection[str]
) -> Iterator[str]:
    counts = Counter(judged)
    if missing := [id for id in needed if id not in counts]:
        yield f"`records` lacks {listing(missing)}."
    if repeated := [id for id, number in counts.items() if number > 1]:
        yield f"`records` judges {listing(repeated)} more than once."
    if unknown := sorted({*judged, *mentioned}.difference(ids)):
        yield f"Leave out {listing(unknown)}: only the ledger's records that are not withdrawn are reviewed."


def _place(error: "ValidationError", review: Any) -> str:
    """A record goes by its id, since nobody counts to `records[143]`."""
    path = list(error.absolute_path)
    if path[:1] == ["records"] and path[1:]:
        ids = _named([review["records"][path[1]]], "id")
        path[1] = ids[0] if ids and re.match(shape.RECORD_ID, ids[0]) else path[1]
    written = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in path)
    return f"`{written[1:]}`" if written else "The review"


def _sentence(places: Sequence[str], complaint: str) -> str:
    if len(places) == 1:
        return f"{places[0]} {complaint}"
    return f"Each of these {complaint.removesuffix('.')}: {', '.join(places)}."


def _complaint(error: "ValidationError") -> str:
    """jsonschema's own messages repeat the value, which could be source text."""
    wanted: Any = error.validator_value
    value: Any = error.instance
    match error.validator:
        case "required":
            return f"lacks {listing(key for key in wanted if key not in value)}."
        case "additionalProperties":
            schema: Any = error.schema
            return _unknown_key([key for key in value if key not in schema["properties"]], schema)
        case "enum":
            return f"must be {listing(wanted, 'or')}."
        case "type":
            return f"must be {_TYPES[wanted]}."
        case "maxLength":
            return f"is longer than {wanted:,} characters."
    return "must be a record id such as R-0001." if wanted == shape.RECORD_ID else "is blank."


def _unknown_key(unknown: list[Any], schema: Any) -> str:
    if derived := [key for key in unknown if key in _DERIVED]:
        return f"may not give {listing(derived)}: ledger-lint derives that, and no review can set it."
    known = schema["properties"]
    hint = did_you_mean(str(unknown[0]), known) or f" The fields here are {listing(known)}."
    return f"has an unknown field.{hint}"
