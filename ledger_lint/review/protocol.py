"""What a review must answer. The questions themselves are in the guide, `evidence-review/SKILL.md`."""

from typing import Literal

Verdict = Literal["KILL", "MAJOR", "MINOR", "PASS"]
VERDICTS: tuple[Verdict, ...] = ("KILL", "MAJOR", "MINOR", "PASS")
"""Worst first."""
FAILING = VERDICTS[:2]
MOST_ROUNDS = 3

RATINGS = ("excellent", "good", "fair", "poor")
CRITERIA = (
    "evidence_level",
    "citation_accuracy",
    "statistics",
    "causation",
    "bias",
    "overclaiming",
    "population_fit",
    "temporal_validity",
    "readability",
    "ethics",
    "logic",
    "images",
    "alternatives",
    "relevance",
    "completeness",
)
LENSES = ("citation_integrity", "claim_support", "statistics_and_language", "harm", "strongest_case")
ANSWERS = ("pass", "fail", "not_applicable")

# Each of these gives the best verdict that the answer leaves possible.
SUPPORT: dict[str, Verdict] = {
    "faithful": "PASS",
    "needs_hedging": "MINOR",
    "unchecked": "MINOR",
    "misused": "MAJOR",
}
FINDING_KINDS: dict[str, Verdict] = {
    "harm": "KILL",
    "misuse": "MAJOR",
    "hedging": "MINOR",
    "currency": "MINOR",
    "format": "MINOR",
}
CHECKLIST: dict[str, Verdict] = {
    "safe_to_act_on": "KILL",
    "numbers_match": "MAJOR",
    "scope_matches": "MAJOR",
    "cause_is_earned": "MAJOR",
    "contrary_evidence_shown": "MAJOR",
    "headline_matches": "MAJOR",
    "claims_recorded": "MINOR",
    "absolute_size_given": "MINOR",
    "limits_stated": "MINOR",
    "sources_current": "MINOR",
}
