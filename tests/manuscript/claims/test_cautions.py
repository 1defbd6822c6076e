import pytest

from ledger_lint.manuscript.claims.cautions import DIRECTION, NEGATION, NUMBER, STRENGTH, cautions_between


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("It did help.", "It didn't help.", [NEGATION]),
        ("It tends to help.", "It fails to help.", [NEGATION]),
        ("The gain was significant.", "The gain was insignificant.", [NEGATION]),
        ("Voles do not dig but moles do.", "Voles do dig but moles do not.", [NEGATION]),
        ("It took eleven days.", "It took twelve days.", [NUMBER]),
        ("The slope was 0.5.", "The slope was -0.5.", [NUMBER]),
        ("It holds at p < 0.05.", "It holds at p > 0.05.", [NUMBER]),
        ("Yields rose.", "Yields fell.", [DIRECTION]),
        ("Some voles dig.", "All voles dig.", [STRENGTH]),
        ("It did not help.", "It didn't help.", []),
        ("It never helps.", "It does not help.", []),
        ("Yields rose in 12,500 plots.", "Yields increased across 12,500 plots.", []),
    ],
)
def test_cautions(old, new, expected):
    assert cautions_between(old, new) == expected
