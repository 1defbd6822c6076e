"""The Sources rules about a true quote that may still mislead, by what stands around it."""

from collections.abc import Iterator

from ledger_lint.checks.sources.rules.passages import QUOTE_NOT_FOUND
from ledger_lint.findings import Problem, Rule
from ledger_lint.ledger.brevity import FEWEST_LETTERS, FEWEST_WORDS
from ledger_lint.ledger.model import Entry
from ledger_lint.sources.verdict import MARKS, Mark, Verdict

QUOTE_CLIPPED = Rule(
    "quote-clipped",
    "Sources",
    "A quote leaves out a negation or a condition from its own sentence.",
    """"Significant differences were detected" is a true quote of "no significant differences were detected".
It is an error if a negation plainly governs the quote, or if an ellipsis or square brackets hide such a one,
and `add` refuses the quote. It is a warning if a negation only stands close by, or if the quote leaves out
a "but", "only if" or "unless". Conditions are known in English only.

Quote the whole sentence, and check that it still backs the claim. `--show-quotes` shows the sentence. If
the quote is fair all the same, waive the rule for that record.""",
    depends_on=QUOTE_NOT_FOUND.name,
)
QUOTE_TOO_SHORT = Rule(
    "quote-too-short",
    "Sources",
    "A quote is too short to identify a passage.",
    f"""Almost any paper holds a quote of fewer than {FEWEST_WORDS} words and {FEWEST_LETTERS} letters,
so finding it shows nothing. A whole sentence passes, however short it is.

Quote the sentence that holds the words.""",
    "warning",
    depends_on=QUOTE_NOT_FOUND.name,
)
QUOTE_IN_REFERENCES = Rule(
    "quote-in-references",
    "Sources",
    "A quote stands only in its source's reference list.",
    """The words there are another work's title, and not something that the source found or says.

Quote the source's own text, or read and cite the work that it lists.""",
    "warning",
    depends_on=QUOTE_NOT_FOUND.name,
)
QUOTE_SECOND_HAND = Rule(
    "quote-second-hand",
    "Sources",
    "The quoted sentence itself cites another work.",
    """The source may only be repeating what the other work says, and may have it wrong. Citing a review in
this way is often fine, so the rule is off unless you switch it on.

Read and cite the other work, or set the record's `found_via.route` to `cited_in`.""",
    "warning",
    on_by_default=False,
    depends_on=QUOTE_NOT_FOUND.name,
)
RULES = (QUOTE_CLIPPED, QUOTE_TOO_SHORT, QUOTE_IN_REFERENCES, QUOTE_SECOND_HAND)
_WHOLE_SENTENCE = "Quote the whole sentence, and check that it still backs the claim."
_BY_MARK: dict[Mark, tuple[Rule, str]] = {
    "negation": (
        QUOTE_CLIPPED,
        "Pick the whole sentence in `ledger-lint repair`, if it still backs the claim.",
    ),
    "near-negation": (QUOTE_CLIPPED, _WHOLE_SENTENCE),
    "qualifier": (QUOTE_CLIPPED, _WHOLE_SENTENCE),
    "short": (QUOTE_TOO_SHORT, "Quote the sentence that holds it."),
    "references": (QUOTE_IN_REFERENCES, "Quote the source's own text, or cite the work that it lists."),
    "second-hand": (QUOTE_SECOND_HAND, "Cite that work, or set `found_via.route` to `cited_in`."),
}


def check_surroundings(record: Entry, verdict: Verdict, show_quotes: bool) -> Iterator[Problem]:
    for mark in verdict.marks:
        rule, help = _BY_MARK[mark]
        if rule is QUOTE_SECOND_HAND and record.text("found_via", "route") == "cited_in":
            continue
        shown = f" {verdict.difference}" if show_quotes and verdict.difference else ""
        problem = record.problem(rule, "quote", MARKS[mark] + shown, help)
        yield problem if mark == "negation" else problem._replace(severity="warning")
