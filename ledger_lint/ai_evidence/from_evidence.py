"""An AI Evidence object as a draft of a ledger record."""

from collections import Counter
from collections.abc import Hashable, Mapping
from itertools import count
from typing import NamedTuple

from ledger_lint.ai_evidence import conversion
from ledger_lint.ai_evidence.conversion import Unconvertible
from ledger_lint.ledger.evidence import CONTENT_HASH, EvidenceObject, content_hash
from ledger_lint.ledger.model import Ledger, Record

Passage = tuple[str, str | None]
"""A citation key and a quote."""
_PARTS = ("source", "span", "retrieval", "verification")
_CARRIED = ("evidence_version", "claim_text", "synthesis_role", "notes", "source.uri", "span.selector_type")
_OF_THE_CLAIM = ("claim_id", "claim_type", "importance", "importance_reason", "anchor")


class Supplement(NamedTuple):
    """What a record needs and an object does not say."""

    claim_type: str | None = None
    justification: str | None = None
    retrieved_via: str | None = None
    contestable_reason: str | None = None


class Drafter:
    """Drafts records for one ledger, reusing the claims and citation keys that it has."""

    def __init__(
        self,
        ledger: Ledger,
        supplement: Supplement,
        last_claim: int,
        cited: Mapping[str, Record],
        barred: Mapping[Passage, str],
    ) -> None:
        """`cited` has the identifiers of the work's bibliography, by citation key. `barred` has reasons."""
        self.left_out: Counter[str] = Counter()
        self._supplement, self._barred = supplement, barred
        self._claim_numbers = count(last_claim + 1)
        self._claims = {record.text("claim"): record.data for record in reversed(ledger.live)}
        self._present = {mark for record in ledger.records for mark in _marks(record.data)}
        keyed = [*cited.items(), *((record.text("key"), record.data) for record in ledger.records)]
        self._keys = {source: key for key, data in keyed if key for source in _sources(data)}
        self._taken = {key.casefold() for key, _ in keyed if key}

    def draft(self, evidence: EvidenceObject) -> Record | None:
        """The record for a valid object. None if the ledger has it already, even as a withdrawn one."""
        data, quote = evidence.data, _quote(evidence)
        field, identifier = conversion.identifier_of(data["source"]["uri"])
        record: Record = {
            "claim": data["claim_text"],
            field: identifier,
            "locator": {"section": conversion.section_of(data["span"])},
            "relation": conversion.RELATION_OF_ROLE[data["synthesis_role"]],
        }
        (source,) = _sources(record)
        same_span = record["claim"], source, record["relation"], evidence.get(*CONTENT_HASH)
        if same_span in self._present or (not quote and not self._present.isdisjoint(_marks(record))):
            return None
        record |= self._supplied(evidence, quote, is_on_the_web=field in ("doi", "url"))
        record |= {"key": self._key(source, data["source"]["uri"]), "note": evidence.text("notes")}
        if reason := self._barred.get((record["key"], quote)):
            raise Unconvertible(reason)
        record |= self._claim(record["claim"])
        context = _context(evidence.text("span", "surrounding_context"), quote)
        record |= {"quote": quote, **(context or {})}
        self._present.update(_marks(record))
        self.left_out += conversion.other_fields(data, _carried(evidence, quote, context is not None), _PARTS)
        return record

    def _supplied(self, evidence: EvidenceObject, quote: str | None, is_on_the_web: bool) -> Record:
        given, reasons = self._supplement, []
        is_recalled = evidence.get("retrieval", "method") == "model_recall"
        via = "memory" if is_recalled else given.retrieved_via or ("web" if is_on_the_web else None)
        if not evidence.text("claim_text"):
            reasons.append("`claim_text` is blank.")
        if not (given.claim_type or evidence.get("claim_text") in self._claims):
            reasons.append("A record needs a `claim_type`; give `--claim-type`.")
        if via is None:
            reasons.append("The source is not on the web; say how it was read with `--retrieved-via`.")
        if quote and not given.justification:
            reasons.append("A record needs a `justification`; give `--justification`.")
        if not quote and not given.contestable_reason:
            reasons.append(
                "It has no `exact_text`, and a contestable claim needs a quote. "
                "If the claim needs no evidence, say why with `--contestable-reason`."
            )
        if reasons:
            raise Unconvertible(*reasons)
        if quote:
            return {"retrieved_via": via, "justification": given.justification}
        return {"retrieved_via": via, "contestable": False, "contestable_reason": given.contestable_reason}

    def _claim(self, text: str) -> Record:
        if text not in self._claims:
            self._claims[text] = {
                "claim_id": f"C-{next(self._claim_numbers):04}",
                "claim_type": self._supplement.claim_type,
                "anchor": {"exact": text},
            }
        return {field: self._claims[text].get(field) for field in _OF_THE_CLAIM}

    def _key(self, source: str, uri: str) -> str:
        if source not in self._keys:
            stem = conversion.key_for(uri)
            names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
            self._keys[source] = next(name for name in names if name.casefold() not in self._taken)
            self._taken.add(self._keys[source].casefold())
        return self._keys[source]


def _quote(evidence: EvidenceObject) -> str | None:
    """The span's text. A `text_quote` may be only a part of it, so the hash must vouch for that."""
    if exact := evidence.text("span", "exact_text"):
        return exact
    is_quoted = evidence.get("span", "selector_type") == "text_quote"
    value = evidence.text("span", "selector_value") if is_quoted else None
    return value if value and content_hash(value) == evidence.get(*CONTENT_HASH) else None


def _context(surrounding: str | None, quote: str | None) -> Record | None:
    if not (surrounding and quote and surrounding.count(quote) == 1):
        return None
    sides = zip(("quote_prefix", "quote_suffix"), surrounding.split(quote), strict=True)
    return {field: text for field, text in sides if text.strip()}


def _carried(evidence: EvidenceObject, quote: str | None, has_context: bool) -> list[str]:
    kind, value = evidence.get("span", "selector_type"), evidence.get("span", "selector_value")
    is_carried = {
        "span.exact_text": bool(quote),
        "verification.content_hash": bool(quote),
        "span.surrounding_context": has_context,
        "span.selector_value": value == quote if kind == "text_quote" else kind != "none",
        "retrieval.method": evidence.get("retrieval", "method") == "model_recall",
    }
    return [*_CARRIED, *(field for field, carried in is_carried.items() if carried)]


def _sources(record: Record) -> list[str]:
    """Each identifier of a record, in a form that is the same however it was written."""
    sources = []
    for field in ("doi", "url", "isbn", "no_identifier_reason"):
        if found := conversion.uri_of({field: record.get(field)}):
            kind, value = conversion.identifier_of(found[1])
            folded = {"doi": value.casefold(), "isbn": value.replace("-", "").upper()}
            sources.append(folded.get(kind) or (conversion.uri_of({kind: value}) or found)[1])
    return sources


def _marks(record: Record) -> list[Hashable]:
    """What makes two citations the same: claim, source, relation, and the quote or else its place."""
    quote = record.get("quote")
    passage = content_hash(quote) if isinstance(quote, str) else repr(record.get("locator"))
    claim, relation = str(record.get("claim")), str(record.get("relation"))
    return [(claim, source, relation, passage) for source in _sources(record)]
