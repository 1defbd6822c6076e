"""`private-missing`: a ledger that git does not hold has gone, in whole or in part."""

from collections.abc import Sequence
from pathlib import Path

from ledger_lint.findings import Point, Problem, Rule
from ledger_lint.ledger.model import Entry
from ledger_lint.text.messages import count, some_of

PRIVATE_MISSING = Rule(
    "private-missing",
    "Publication",
    "A private ledger that this clone had is gone, or has lost records.",
    """Git keeps no history of an ignored file, and even overwrites or deletes one whose path it once
tracked. So ledger-lint keeps recent versions inside git's own folder, whenever it writes a ledger and
whenever the hook sees that a private one has changed. A fresh clone has none, and is not reported.

Run `ledger-lint restore`. If the ledger or the records are meant to go, add `--forget`.""",
)


def private_missing(file: Path, name: str, lost: Sequence[Entry], is_gone: bool) -> Problem:
    records, ids = count(len(lost), "record"), some_of([record.id or "no id" for record in lost])
    message = (
        f"This private ledger is gone, with {records}."
        if is_gone
        else f"This private ledger has lost {records}: {ids}."
    )
    help = f'Run `ledger-lint restore "{name}"`. If that loss is meant, add `--forget`.'
    return Problem(PRIVATE_MISSING, Point(file), message, help)
