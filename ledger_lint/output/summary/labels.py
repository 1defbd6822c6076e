"""The page's vocabulary, in words that need no knowledge of ledgers. Each table is in display order."""

from ledger_lint.output.summary.model import Label

CONTRARY = Label("Contrary evidence", "contrary")
NO_RELATION = Label("Relation not given", "unknown")
RELATIONS = {
    "supports": Label("Supports", "good"),
    "partially_supports": Label("Partly supports", "fair"),
    "contrasts": CONTRARY,
    "background": Label("Background", "plain"),
    "method": Label("Method", "method"),
}
TIERS = {
    "T1": Label("Source verified (T1)", "good"),
    "T2": Label("Source needs a human check (T2)", "plain"),
    "T3": Label("Citation details differ (T3)", "fair"),
    "T4": Label("Cited work not found (T4)", "bad"),
    "unresolved": Label("Source not looked up", "unknown"),
}
RETRACTED = Label("Source retracted", "bad")
QUOTES = {
    "found in source": Label("Quote found in source", "good"),
    "confirmed earlier": Label("Quote confirmed earlier", "good"),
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

ONLY_CONTRARY = Label("Only contrary evidence", "bad")
NO_QUOTE = Label("No quote recorded", "fair")
INCOMPLETE = Label("Page or justification missing", "fair")
FROM_MEMORY = Label("Cited from memory", "fair")
