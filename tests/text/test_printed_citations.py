import pytest

from ledger_lint.text import printed_citations


def parts(find, text):
    return {text[start:end]: certainty for start, end, certainty in find(text)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("it rose [3, 5–7] there", {"[3, 5–7]": "citation"}),
        ("it rose (see van Berg 2019a, p. 3)", {"(see van Berg 2019a, p. 3)": "citation"}),
        ("as do Carmo et al. (2019) saw", {"do Carmo et al. (2019)": "citation-like"}),
        ("it rose.12,13 there", {"12,13": "citation-like"}),
        ("it rose in Norway", {"Norway": "name"}),
        ("it rose by 12 days (or more)", {}),
    ],
)
def test_how_surely_parts_of_an_anchor_are_citations(text, expected):
    assert parts(printed_citations.in_anchor, text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("it rose (3, 5) there", {"(3, 5)"}),
        ("it rose (Berg, in\npress) there", {"(Berg, in\npress)"}),
        ("it rose (see Berg (2019) for more)", {"Berg ", "(see Berg (2019) for more)"}),
        ("as Berg et al. [3] saw", {"Berg et al. ", "[3]"}),
        ("it rose¹² there", {"¹²"}),
        ("it did [not] rise (by 12 days)", set()),
    ],
)
def test_what_may_be_a_citation_in_a_paper(text, expected):
    assert set(parts(printed_citations.in_paper, text)) == expected


@pytest.mark.parametrize(
    ("sentence", "cites"),
    [
        ("It rose (Łukasik 2019).", True),
        ("O’Neil (1759) saw it.", True),
        ("It rose there (3; 5).", True),
        ("It rose (Spring 2019).", False),
        ("It rose (from Sept 2019).", False),
        ("It rose with Windows 2000.", False),
        ("It follows from Eq. (3).", False),
    ],
)
def test_whether_a_sentence_cites_a_work(sentence, cites):
    assert printed_citations.cites_a_work(sentence) is cites
