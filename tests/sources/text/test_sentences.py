import pytest

from ledger_lint.sources.model import LINE_END_HYPHEN
from ledger_lint.sources.text.sentences import sentences_of
from ledger_lint.sources.text.source import Source


@pytest.mark.parametrize("hyphen", ["-\n", LINE_END_HYPHEN])
@pytest.mark.parametrize(
    ("line", "below", "joined"),
    [
        ("It delayed the flow", "ering there.", "flowering"),
        ("It differed between pre", "and post-war years.", "pre- and"),
        ("They went into it, and in", "to others too.", "and into others"),
        ("It was a long-term trend, or long", "term enough.", "or long-term"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line(line, below, joined, hyphen):
    [sentence] = sentences_of(Source([f"{line}{hyphen}{below}"]), range(1))
    assert joined in sentence.text
