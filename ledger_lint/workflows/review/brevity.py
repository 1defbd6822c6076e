"""Makes a review packet quick to read: nothing is said twice, and what needs a second look comes first."""

import re
from collections.abc import Iterable, Sequence

from ledger_lint.text.messages import count
from ledger_lint.workflows.review.turns import Json

_CAUTIONS = (
    *("retracted", "not_found", "lint", "marks", "state_reason"),
    *("sentence_before", "sentence_accepted_by", "quote_changed_by", "judged_before_change"),
)


def shortened(records: Iterable[Json]) -> list[Json]:
    """Without empty fields and repeats. An abstract stands at the first record of its work."""
    first_with: dict[str, str] = {}
    listed = []
    for whole in records:
        record = {field: value for field, value in whole.items() if value}
        if _is_the_sentence(record):
            del record["claim"]
        if (context := record.get("context")) and context["passage"] == record.get("quote"):
            record["context"] = {side: context[side] for side in ("before", "after")}
        if (
            "abstract" in record
            and (id := first_with.setdefault(record["abstract"], record["id"])) != record["id"]
        ):
            record["abstract"] = f"(as for {id})"
        listed.append(record)
    return listed


def _is_the_sentence(record: Json) -> bool:
    cited = rf" ?\[{re.escape(str(record.get('key')))}\]"
    sentence = re.sub(cited, "", record.get("sentence", "")).rstrip(".")
    return "claim" in record and str(record["claim"]).rstrip(".") == sentence


def warnings(records: Sequence[Json], unsettled: int) -> list[str]:
    """They name records and fields, and so hold none of the text under review."""
    alike: dict[str, list[str]] = {}
    for record in records:
        fields = [field for field in _CAUTIONS if field in record]
        fields += ["tier"] if record.get("tier") in ("T3", "T4") else []
        if fields:
            alike.setdefault(", ".join(f"`{field}`" for field in fields), []).append(record["id"])
    lines = [f"{', '.join(ids)}: look at {fields}." for fields, ids in alike.items()]
    if unsettled:
        lines.append(f"No PASS, with {count(unsettled, 'citation')} open or disputed: see `unsettled`.")
    return lines
