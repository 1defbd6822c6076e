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


@pytest.mark.parametrize(
    ("old", "new", "cautions"),
    [
        ("It rose by 11 days.", "It rose by 12 days.", [NUMBER]),
        ("It rose by 11 days.", "It rose by 11 weeks.", [NUMBER]),
        ("It rose by 11 days.", "It rose by -11 days.", [NUMBER]),
        ("It held for p < 0.05.", "It held for p > 0.05.", [NUMBER]),
        ("It fell from 40 to 3.", "It fell from 3 to 40.", [NUMBER]),
        ("At least three sites had it.", "At most three sites had it.", [NUMBER]),
        ("It rose at three sites.", "It rose at four sites.", [NUMBER]),
        ("It helps.", "It doesn’t help.", [NEGATION]),
        ("It is significant.", "It is insignificant.", [NEGATION]),
        ("It helps voles but not owls.", "It helps not voles but owls.", [NEGATION]),
        ("It rose by 11 days.", "By 11 days, it went up.", []),
        ("It does not help at 3 sites.", "Grazing does not help at 3 sites, we think.", []),
        ("It helps the orchids.", "It is of use to orchids.", []),
    ],
)
def test_what_takes_another_key(old, new, cautions):
    assert [one for one in cautions_between(old, new) if one in (NEGATION, NUMBER)] == cautions
