"""The Sources rule that holds a claim's figures against its quotes."""

import re
from collections.abc import Iterator

from ledger_lint.findings import Problem, Rule
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.text import listing

NUMBER_NOT_IN_QUOTE = Rule(
    "number-not-in-quote",
    "Sources",
    "A supported claim states a figure that none of its quotes holds.",
    """When a record `supports` a claim, the claim's figures should come from the quotes of its records.
Years, names such as `COVID-19` or `Table 2`, spelled-out and rounded numbers, proportions given as
percentages and other decimal styles are left alone.

Correct the figure, or quote the passage that has it. If you worked it out yourself, the relation may be
`partially_supports`.""",
    "warning",
)
_MOST_NAMED = 3


def check_numbers(ledger: Ledger) -> Iterator[Problem]:
    has_digit = re.compile("[0-9]").search
    with_digits = [
        record
        for record in ledger.live
        if type(claim := record.data.get("claim")) is str and has_digit(claim)
    ]
    claims: dict[object, list[Entry]] = {}
    for record in with_digits:
        claims.setdefault(record.text("claim_id") or record, []).append(record)
    for records in claims.values():
        supporting = next((record for record in records if record.data.get("relation") == "supports"), None)
        quotes = [quote for record in records if (quote := record.text("quote"))]
        # A record with no quote, such as one that cites a table, may be where the figure is from.
        if supporting is None or len(quotes) < len(records):
            continue
        from ledger_lint.sources.numbers import unquoted_figures

        if missing := unquoted_figures(supporting.data["claim"], " ; ".join(quotes)):
            message = f"The claim states {listing(missing[:_MOST_NAMED])}, which none of its quotes holds."
            help = "Correct the figure, or quote the passage that has it."
            yield supporting.problem(NUMBER_NOT_IN_QUOTE, "claim", message, help)
