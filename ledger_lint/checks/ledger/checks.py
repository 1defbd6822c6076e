"""Runs the ledger rules on each ledger."""

from collections.abc import Iterator
from functools import cache, partial

from ledger_lint.checks import check
from ledger_lint.checks.ledger import may_have_unread_ledgers
from ledger_lint.checks.ledger.rules import LedgerInput, check_ledger, ledger_checks
from ledger_lint.checks.ledger.rules.file import SYNTAX
from ledger_lint.findings import Outcome, Skipped
from ledger_lint.ledger.model import Ledger
from ledger_lint.ledger.source_text import Wording
from ledger_lint.project.exports import neighbours_of
from ledger_lint.project.model import Project


@check(*(rule for one in ledger_checks() for rule in one.rules))
def check_ledgers(project: Project) -> Iterator[Outcome]:
    for ledger in project.ledgers:
        yield from check_content(project, ledger)
    for file, reason in project.unreadable.items():
        yield Skipped(SYNTAX, file, f"it could be a ledger, but cannot be opened ({reason})")
    if may_have_unread_ledgers(project):
        from ledger_lint.checks.ledger.unread import unread_ledgers

        yield from (Skipped(SYNTAX, file, reason) for file, reason in unread_ledgers(project))


def check_content(project: Project, ledger: Ledger) -> Iterator[Outcome]:
    source_text, neighbours = partial(project.source_text, ledger), partial(neighbours_of, project, ledger)
    level = project.level_of(ledger)
    given = LedgerInput(ledger, level, project.allowed_phrases, source_text, neighbours)
    return check_ledger(given._replace(wording=cache(partial(_wording, project, ledger))))


def _wording(project: Project, ledger: Ledger) -> Wording:
    from ledger_lint.project.open_text import wording_for

    return wording_for(project, ledger)
