"""The verdict and the grade, derived from a review's answers and the registries' tiers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from ledger_lint.review import protocol
from ledger_lint.review.protocol import Verdict
from ledger_lint.text.messages import some_of

Review = Mapping[str, Any]
"""Fits `shape.logged_review`, though `verdict` and `grade` are never read from it."""

_BEST_GRADE = {"KILL": "D", "MAJOR": "B"}
_TIER_FAULTS: dict[str, tuple[Verdict, str]] = {
    "T4": ("KILL", "The source is fabricated"),
    "T3": ("MINOR", "The citation disagrees with the registry"),
}
_SUPPORT_FAULTS = {
    "needs_hedging": "The claim needs hedging",
    "unchecked": "The reviewer could not check the source",
    "misused": "The source is misused",
}
_FINDING_FAULTS = {
    "harm": "A reader could come to harm",
    "misuse": "Sources are used to mislead",
    "hedging": "The wording needs hedging",
    "currency": "The evidence is out of date",
    "format": "A citation is badly formed",
}


class OpenPoint(NamedTuple):
    verdict: Verdict
    """The best one that is possible while this point stands."""
    reason: str
    """In our words, and so always fit to print."""
    record: str | None = None
    note: str | None = None
    """In the reviewer's words."""


class Judgement(NamedTuple):
    verdict: Verdict
    grade: str
    open: tuple[OpenPoint, ...]
    """Worst first."""

    @property
    def fails(self) -> bool:
        return self.verdict in protocol.FAILING


def judge(review: Review) -> Judgement:
    points = sorted(_open_points(review), key=lambda point: protocol.VERDICTS.index(point.verdict))
    verdict = points[0].verdict if points else "PASS"
    is_fabricated = any(record["tier"] == "T4" for record in review["records"])
    earned = grade_of(criterion["rating"] for criterion in review["criteria"].values())
    # Later letters are worse grades.
    grade = max(earned, "F" if is_fabricated else _BEST_GRADE.get(verdict, "A"))
    return Judgement(verdict, grade, tuple(points))


def grade_of(ratings: Iterable[str]) -> str:
    counts = Counter(ratings)
    if counts["poor"] >= 3:
        return "F" if counts["poor"] >= 5 else "D"
    if counts["excellent"] >= 12 and not counts["poor"]:
        return "A"
    return "B" if counts["excellent"] + counts["good"] >= 12 and counts["poor"] <= 1 else "C"


def tier_after_review(tier: str | None, support: str) -> str | None:
    return "T2" if tier == "T1" and support == "misused" else tier


def point_of_support(id: str, support: str, note: str | None) -> OpenPoint:
    return OpenPoint(protocol.SUPPORT[support], _SUPPORT_FAULTS[support], id, note)


def point_of_citations(alike: Mapping[str, Any]) -> OpenPoint:
    """For one item of a review's `unsettled`: the citations that are open or disputed for one reason."""
    return OpenPoint(
        "MINOR", f"{alike['state'].title()}, as {alike['reason']}: {some_of(alike['citations'])}"
    )


def _open_points(review: Review) -> Iterator[OpenPoint]:
    for record in review["records"]:
        id, support = record["id"], record["support"]
        if record["tier"] in _TIER_FAULTS:
            yield OpenPoint(*_TIER_FAULTS[record["tier"]], id)
        if record["retracted"] and id not in review["retractions_accepted"]:
            yield OpenPoint("MAJOR", "The source is retracted", id)
        if support != "faithful":
            yield point_of_support(id, support, record["note"])
    for finding in review["findings"]:
        kind = finding["kind"]
        verdict = protocol.FINDING_KINDS[kind]
        yield OpenPoint(verdict, _FINDING_FAULTS[kind], finding.get("record"), finding["note"])
    for name, verdict in protocol.CHECKLIST.items():
        if (check := review["checklist"][name])["answer"] == "fail":
            yield OpenPoint(verdict, f"The check “{name.replace('_', ' ')}” fails", note=check["note"])
    if not review["strongest_case_survives"]:
        reason = "The strongest case for the text does not survive"
        yield OpenPoint("MINOR", reason, note=review["lenses"]["strongest_case"])
    yield from map(point_of_citations, review.get("unsettled", ()))
