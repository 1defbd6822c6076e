"""The rules about ledgers that git tracks with their whole quotes."""

from collections.abc import Iterator
from pathlib import Path

from ledger_lint.checks.ledger.rules.publication import PUBLIC_QUOTE, PUBLISH_AN_EXPORT
from ledger_lint.findings import Point, Problem, Rule
from ledger_lint.ledger.model import Ledger
from ledger_lint.text.messages import count

PRIVATE_TRACKED = Rule(
    "private-tracked",
    "Publication",
    "Git tracks a ledger that the settings call private, or a copy of one.",
    """Once pushed, its quotes are as public as the repository. A copy is a tracked ledger that has one of the
private ledger's claims with the same whole quote, as a backup or a `full` export does.

Run `git rm --cached FILE`, which keeps your copy, and add the file to `.gitignore`. If it was
committed before, it is still in the history.""",
)


def warn_of_tracked_quotes(ledger: Ledger) -> Iterator[Problem]:
    quoting = [record for record in ledger.records if record.text("quote")]
    if quoting:
        message = (
            f"The repository is public, and this tracked ledger holds {count(len(quoting), 'whole quote')}."
        )
        help = f"{PUBLISH_AN_EXPORT} If you may publish them, set the Action's `public` to false."
        yield quoting[0].problem(PUBLIC_QUOTE, "quote", message, help, severity="warning")


def private_tracked(file: Path, name: str, why: str = "the settings call it private") -> Problem:
    help = f'Run `git rm --cached "{name}"`, which keeps your copy, and add it to .gitignore.'
    return Problem(PRIVATE_TRACKED, Point(file), f"Git tracks this file, but {why}.", help)


def check_private_copy(tracked: Ledger, name: str, private: Ledger) -> Iterator[Problem]:
    if shared := _quoted_claims(tracked) & _quoted_claims(private):
        why = f"it holds {count(len(shared), 'whole quote')} from the private {private.file.name}"
        yield private_tracked(tracked.file, name, why)


def _quoted_claims(ledger: Ledger) -> set[tuple[str | None, str]]:
    return {(one.text("claim"), quote) for one in ledger.records if (quote := one.text("quote"))}
