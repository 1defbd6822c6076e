"""The page's vocabulary, in words that need no knowledge of ledgers. Each table is in display order."""

from collections.abc import Iterable

from ledger_lint.engine.states import State
from ledger_lint.ledger.model import Entry
from ledger_lint.ledger.signature import Signature
from ledger_lint.output.summary.model import Label
from ledger_lint.output.verification import verdict
from ledger_lint.registries.model import Standing

SIGNS = {
    "good": "✓",
    "vouched": "✎",
    "open": "?",
    "fair": "!",
    "bad": "✕",
    "contrary": "≠",
    "plain": "?",
    "unknown": "–",
}
"""By tone, so that nothing is told by colour alone."""

BACKED, VOUCHED = Label("Backed", "good"), Label("Vouched for", "vouched")
DISPUTED, OPEN = Label("Disputed", "bad"), Label("Open", "open")
STATES: dict[State, Label] = {"backed": BACKED, "vouched": VOUCHED, "disputed": DISPUTED, "open": OPEN}
MEANINGS = {
    BACKED: "the quote was found in the cited work, and no change to the sentence was seen",
    VOUCHED: "no file confirms it, but a person read the quote, or the claim is marked as common ground",
    DISPUTED: "it was checked, and the source does not back the sentence",
    OPEN: "it has no record, or the sentence has changed, or nobody has confirmed the quote",
}
UNSETTLED = (DISPUTED, OPEN)
WITHDRAWN = Label("Withdrawn", "unknown")
CONTRARY = Label("Contrary evidence", "contrary")
WORST_FIRST = (*UNSETTLED, CONTRARY, VOUCHED, BACKED, WITHDRAWN)

NO_RELATION = Label("Relation not given", "unknown")
RELATIONS = {
    "supports": Label("Supports", "good"),
    "partially_supports": Label("Partly supports", "fair"),
    "contrasts": CONTRARY,
    "background": Label("Background", "plain"),
    "method": Label("Method", "method"),
}
OFFERED_AS = {
    "supports": "offered as support",
    "partially_supports": "offered as partial support",
    "contrasts": "offered as contrary evidence",
    "background": "offered as background",
    "method": "offered as a method",
}
"""In place of `RELATIONS` where a record is not backed, so that the relation is only its writer's word."""
MATCHES, EXISTS = Label("Reference matches", "good"), Label("Cited work exists", "good")
MISMATCH, NOT_FOUND = Label("Reference does not match", "fair"), Label("Cited work not found", "bad")
UNRESOLVED = Label("Reference not verified yet", "unknown")
REFERENCES = {
    "matches": MATCHES,
    "exists": EXISTS,
    "differs slightly": Label("Reference differs slightly", "plain"),
    "could not be fully compared": Label("Reference could not be fully compared", "plain"),
    "unresolved": UNRESOLVED,
    "does not match": MISMATCH,
    "not found": NOT_FOUND,
}
"""By the words that `verify` has for them, from best to worst."""
RETRACTED = Label("Source retracted", "bad")
WAIVED = Label("Checked by hand", "vouched")
NOT_LOOKED_UP = Label("No registry has answered", "unknown")
UNREAD = Label("No title or identifier could be read", "unknown")
BY_HAND = Label("No registry can settle it, as with many books", "plain")
ONLY_REGISTERED = Label("Only its identifier was checked", "plain")
QUOTES = {
    "found in source": Label("Quote found in source", "good"),
    "confirmed earlier": Label("Quote confirmed earlier", "good"),
    "vouched for": Label("Quote vouched for by a person", "vouched"),
    "altered": Label("Quote differs from source", "bad"),
    "not in source": Label("Quote not found in source", "bad"),
    "not checked": Label("Quote not checked", "unknown"),
}
SUPPORT = {
    "faithful": Label("Reviewed as faithful", "good"),
    "needs_hedging": Label("Reviewed as overstated", "fair"),
    "unchecked": Label("Reviewer could not check", "fair"),
    "misused": Label("Reviewed as misused", "bad"),
}
VERDICT_TONES = {"PASS": "good", "MINOR": "fair", "MAJOR": "bad", "KILL": "bad"}
RATING_TONES = {"excellent": "good", "good": "good", "fair": "fair", "poor": "bad"}

FINDINGS = {
    "only-contrary-evidence": Label("Only contrary evidence", "bad"),
    "artifact-changed": Label("Cited file has changed", "bad"),
    "number-not-in-quote": Label("Claim's number not in quote", "fair"),
    "quote-clipped": Label("Quote is cut short", "fair"),
    "quote-too-short": Label("Quote too short to tell", "fair"),
    "quote-in-references": Label("Quote is from the reference list", "fair"),
    "wrong-source": Label("Source file is another work", "fair"),
    "reference-not-found": Label("No index knows this paper", "fair"),
    "wrong-page": Label("Quote is on another page", "fair"),
    "anchor-missing": Label("Claim not found in manuscript", "fair"),
    "unknown-key": Label("Source not in bibliography", "fair"),
}
"""By rule: what a lint finds in a record that no other label tells."""

NO_QUOTE = Label("No quote recorded", "fair")
INCOMPLETE = Label("Page or justification missing", "fair")
FROM_MEMORY = Label("Cited from memory", "fair")
REVIEWER = "the reviewer"


def who(signature: Signature, is_anonymous: bool) -> str:
    if not is_anonymous:
        return signature.who
    return REVIEWER if signature.by_type == "human" else signature._replace(by="").who


def worst(found: Iterable[Label]) -> Label:
    return min(found, key=WORST_FIRST.index)


def of_standing(standing: Standing | None) -> Label:
    return REFERENCES[verdict(standing)] if standing else UNRESOLVED


def relation_of(record: Entry) -> Label:
    return RELATIONS.get(record.text("relation") or "", NO_RELATION)
