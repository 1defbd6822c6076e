import pytest

from ledger_lint.review import protocol, verdict
from tests.review.reviewing import filled


def judged(tier="T1", support="faithful", retracted=False, ratings=None, fails=None, kind=None, **changes):
    review = filled({"records": []}, findings=[{"kind": kind, "note": "So."}] * bool(kind))
    review["records"] = [
        {"id": "R-0001", "support": support, "tier": tier, "retracted": retracted, "note": "So."}
    ]
    if fails:
        review["checklist"][fails] = {"answer": "fail", "note": "So."}
    if ratings:
        review["criteria"] = {str(index): {"rating": rating} for index, rating in enumerate(rated(*ratings))}
    return verdict.judge({"retractions_accepted": [], **review, **changes})[:2]


def rated(*numbers):
    assert sum(numbers) == len(protocol.CRITERIA) == 15
    return [rating for rating, number in zip(protocol.RATINGS, numbers, strict=True) for _ in range(number)]


@pytest.mark.parametrize(
    ("excellent", "good", "fair", "poor", "grade"),
    [
        (15, 0, 0, 0, "A"),
        (12, 0, 3, 0, "A"),
        (11, 4, 0, 0, "B"),
        (14, 0, 0, 1, "B"),
        (0, 12, 2, 1, "B"),
        (6, 5, 4, 0, "C"),
        (13, 0, 0, 2, "C"),
        (0, 0, 15, 0, "C"),
        (12, 0, 0, 3, "D"),
        (11, 0, 0, 4, "D"),
        (10, 0, 0, 5, "F"),
        (0, 0, 0, 15, "F"),
    ],
)
def test_grade(excellent, good, fair, poor, grade):
    assert verdict.grade_of(rated(excellent, good, fair, poor)) == grade


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({}, ("PASS", "A")),
        ({"tier": "T2"}, ("PASS", "A")),
        ({"tier": None}, ("PASS", "A")),
        ({"tier": "T4"}, ("KILL", "F")),
        ({"tier": "T4", "verdict": "PASS", "grade": "A"}, ("KILL", "F")),
        ({"kind": "harm"}, ("KILL", "D")),
        ({"kind": "harm", "ratings": (10, 0, 0, 5)}, ("KILL", "F")),
        ({"kind": "harm", "support": "misused"}, ("KILL", "D")),
        ({"fails": "safe_to_act_on"}, ("KILL", "D")),
        ({"support": "misused"}, ("MAJOR", "B")),
        ({"support": "misused", "ratings": (0, 0, 15, 0)}, ("MAJOR", "C")),
        ({"kind": "misuse"}, ("MAJOR", "B")),
        ({"retracted": True}, ("MAJOR", "B")),
        ({"retracted": True, "retractions_accepted": ["R-0001"]}, ("PASS", "A")),
        ({"fails": "numbers_match"}, ("MAJOR", "B")),
        ({"fails": "scope_matches"}, ("MAJOR", "B")),
        ({"fails": "cause_is_earned"}, ("MAJOR", "B")),
        ({"fails": "contrary_evidence_shown"}, ("MAJOR", "B")),
        ({"fails": "headline_matches"}, ("MAJOR", "B")),
        ({"fails": "claims_recorded"}, ("MINOR", "A")),
        ({"fails": "absolute_size_given"}, ("MINOR", "A")),
        ({"fails": "limits_stated"}, ("MINOR", "A")),
        ({"fails": "sources_current"}, ("MINOR", "A")),
        ({"tier": "T3"}, ("MINOR", "A")),
        ({"support": "needs_hedging"}, ("MINOR", "A")),
        ({"support": "unchecked"}, ("MINOR", "A")),
        ({"kind": "hedging"}, ("MINOR", "A")),
        ({"kind": "currency"}, ("MINOR", "A")),
        ({"kind": "format"}, ("MINOR", "A")),
        ({"strongest_case_survives": False}, ("MINOR", "A")),
    ],
    ids=str,
)
def test_verdict_and_its_cap_on_the_grade(facts, expected):
    assert judged(**facts) == expected


@pytest.mark.parametrize("support", protocol.SUPPORT)
@pytest.mark.parametrize("tier", ["T1", "T2", "T3", "T4", None])
def test_only_misuse_moves_a_tier_and_only_from_t1_down(tier, support):
    expected = "T2" if (tier, support) == ("T1", "misused") else tier
    assert verdict.tier_after_review(tier, support) == expected
