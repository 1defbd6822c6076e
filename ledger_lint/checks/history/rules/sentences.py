"""The History rule about a backed sentence that was edited around its anchor."""

from collections.abc import Sequence

from ledger_lint.checks.history.rules.records import RECORD_DELETED
from ledger_lint.findings import Point, Problem, Rule
from ledger_lint.ledger.model import Entry
from ledger_lint.text.messages import some_of

SENTENCE_CHANGED = Rule(
    "sentence-changed",
    "History",
    "A backed sentence was reworded, and its record was not looked at again.",
    """This rule compares with an earlier commit, as the hook and the Action do through `--since`. An
anchor is still found after "It is false that" is put before it, so the rest of its sentence is compared
too. Wrapping, markup, punctuation, spelling, citations and moving do not count.

Run `ledger-lint reanchor`, which shows the quote beside the new sentence, and answer yes if the quote still
backs it. Otherwise restore the sentence, or withdraw the record.""",
    "warning",
    depends_on=RECORD_DELETED,
)


def sentence_changed(records: Sequence[Entry], place: Point, changes: str, since: str, cure: str) -> Problem:
    first, *others = records
    also = f" It is also the sentence of {some_of([str(one.id) for one in others])}." if others else ""
    message = f"Its sentence has changed since {since}, and the record has not: {changes}.{also}"
    return Problem(SENTENCE_CHANGED, place, message, cure, first.id, ledger=first.document.file)
