"""A ledger record as an AI Evidence object."""

from collections import Counter

from ledger_lint.ai_evidence import conversion
from ledger_lint.ai_evidence.conversion import Unconvertible
from ledger_lint.document.values import with_values
from ledger_lint.ledger import addresses
from ledger_lint.ledger.evidence import content_hash, validator
from ledger_lint.ledger.model import Record

_ROLE_OF_RELATION = {relation: role for role, relation in conversion.RELATION_OF_ROLE.items()}
DERIVED = {
    "source.fetched_at": "the day on which the record was written, at 00:00 UTC",
    "source.type": "from the identifier and `retrieved_via`",
    "retrieval.method": "from `retrieved_via`",
}
_CARRIED = ("id", "claim", "relation", "note", "quote_hash", "provenance.date")


def to_object(record: Record, with_text: bool) -> tuple[Record, Counter[str]]:
    """The object for a valid record of a full ledger, and the fields that were left out."""
    record = with_values(record, addresses.cleaned(record))
    field, uri = _source_of(record)
    via, section = record["retrieved_via"], record.get("locator", {}).get("section", "")
    selector = conversion.selector_in(section)
    evidence = {
        "evidence_version": "0.1",
        "evidence_id": record["id"],
        "claim_text": record["claim"],
        "source": {
            "uri": uri,
            "type": "webpage" if (field, via) == ("url", "web") else "document",
            "fetched_at": f"{record['provenance']['date']}T00:00:00Z",
        },
        "span": _span(record, selector) if with_text else selector or {"selector_type": "none"},
        "retrieval": {"method": "model_recall" if via == "memory" else "direct_fetch"},
        "verification": {"content_hash": content_hash(record["quote"])},
        "synthesis_role": _ROLE_OF_RELATION[record["relation"]],
        **({"notes": record["note"]} if "note" in record else {}),
    }
    if errors := validator().errors(evidence):
        is_uri = errors[0].absolute_path[-1] == "uri"
        raise Unconvertible(f"`{field}` is no valid URI." if is_uri else "`provenance.date` is no real date.")
    carried = [*_CARRIED, field]
    if via == "memory":
        carried.append("retrieved_via")
    if selector is not None or section == "text_quote":
        carried.append("locator.section")
    if with_text:
        carried += ["quote", "quote_prefix", "quote_suffix"]
    return evidence, conversion.other_fields(record, carried, ("locator", "provenance"))


def _source_of(record: Record) -> tuple[str, str]:
    """The identifying field and its URI, for a record that has all that an object needs."""
    source, reasons = conversion.uri_of(record), []
    if source is None:
        reasons.append("An object needs a URI, and the record has no `doi`, `url` or `isbn`.")
    if "quote" not in record:
        reasons.append("An object needs a `content_hash`, and the record has no `quote` to compute it from.")
    if record["relation"] not in _ROLE_OF_RELATION:
        reasons.append(f"No `synthesis_role` means what the relation `{record['relation']}` does.")
    if reasons or source is None:
        raise Unconvertible(*reasons)
    return source


def _span(record: Record, selector: dict[str, str] | None) -> Record:
    quote = record["quote"]
    span = {**(selector or {"selector_type": "text_quote", "selector_value": quote}), "exact_text": quote}
    if "quote_prefix" in record or "quote_suffix" in record:
        before, after = record.get("quote_prefix", ""), record.get("quote_suffix", "")
        span["surrounding_context"] = _joined(_joined(before, quote), after)
    return span


def _joined(left: str, right: str) -> str:
    """The two texts with a space between them, which a prefix or suffix may have already."""
    needs_space = left[-1:].strip() and left[-1] not in "([“‘" and (right[:1].isalnum() or right[:1] == "(")
    return f"{left} {right}" if needs_space else left + right
