"""The Sources rule that holds a claim's figures against its quotes."""

from collections.abc import Iterator
from itertools import islice

from ledger_lint.findings import KeyPath, Problem, Rule
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.sources.quotes.numbers import may_state_a_figure, unquoted_figures
from ledger_lint.text.messages import listing

NUMBER_NOT_IN_QUOTE = Rule(
    "number-not-in-quote",
    "Sources",
    "A claim states a figure that none of its quotes holds.",
    """When a record `supports` a claim or is its `background`, the figures in the claim and in its anchored
words should come from the quotes of its records, with the same sign, comparison and unit. Years, identifiers,
names such as `COVID-19`, `Table 2` or `growth factor 21`, rounded numbers, proportions given as percentages
and other decimal styles are left alone. A number in words counts from eleven up, and below that only where
the quote counts the same thing differently.

Correct the figure, or quote the passage that has it. If you worked it out yourself, the relation may be
`partially_supports`.""",
    "warning",
)
_BACKING = ("supports", "background")
_MOST_NAMED, _MOST_QUOTES = 3, 50


def check_numbers(ledger: Ledger) -> Iterator[Problem]:
    supporting = (record for record in ledger.live if record.data.get("relation") in _BACKING)
    stating = [(record, texts) for record in supporting if (texts := _texts_with_figures(record))]
    alike: dict[object, list[Entry]] = {}
    for record in ledger.live if stating else ():
        for name in _names_of(record):
            alike.setdefault(name, []).append(record)
    reported = set()
    for record, texts in stating:
        names = _names_of(record)
        quotes = [one.text("quote") for name in names for one in alike[name][:_MOST_QUOTES]]
        # A record with no quote, such as one that cites a table, may be where the figure is from.
        if all(quotes) and names[0] not in reported:
            for problem in islice(_problems(record, texts, " ; ".join(dict.fromkeys(map(str, quotes)))), 1):
                reported.add(names[0])
                yield problem


def _anchored_words(record: Entry) -> str:
    anchor = record.data.get("anchor")
    return exact if type(anchor) is dict and type(exact := anchor.get("exact")) is str else ""


def _texts_with_figures(record: Entry) -> dict[KeyPath, str]:
    claim, anchored = record.text("claim") or "", _anchored_words(record)
    texts: dict[KeyPath, str] = {("claim",): claim} if may_state_a_figure(claim) else {}
    if anchored not in claim and may_state_a_figure(anchored):
        texts["anchor", "exact"] = anchored
    return texts


def _names_of(record: Entry) -> list[object]:
    """Records share their quotes if they back one claim, or the same words of the manuscript."""
    anchored = _anchored_words(record)
    return [record.text("claim_id") or record, *([("anchor", anchored)] if anchored else [])]


def _problems(record: Entry, texts: dict[KeyPath, str], quotes: str) -> Iterator[Problem]:
    for field, text in texts.items():
        if missing := unquoted_figures(text, quotes):
            what = "The claim states" if field == ("claim",) else "The anchored words state"
            message = f"{what} {listing(missing[:_MOST_NAMED])}, which none of its quotes holds."
            help = "Correct the figure, or quote the passage that has it."
            yield record.problem(NUMBER_NOT_IN_QUOTE, field, message, help)
