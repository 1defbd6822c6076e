"""Gathers what a reviewer's report says of a PDF: its references by what `verify` found, and its gaps."""

from collections.abc import Iterator, Mapping
from datetime import date

from ledger_lint.checks.manuscript.linking import counted_ledgers
from ledger_lint.checks.registries import lock_status
from ledger_lint.checks.registries.cited_works import waivers_by_name, waivers_of_record
from ledger_lint.checks.registries.references import names_of
from ledger_lint.ledger.model import Ledger
from ledger_lint.manuscript.model import Manuscript
from ledger_lint.manuscript.readers.unread.reasons import reasons_of
from ledger_lint.output.summary.model import Listed, Report
from ledger_lint.output.summary.report import listed
from ledger_lint.project.model import Project
from ledger_lint.registries import tiers
from ledger_lint.registries.model import Facts
from ledger_lint.workflows.verify.recalled import recalled


def report_on(project: Project, paper: Manuscript, ledger: Ledger | None) -> Report:
    """With a ledger it goes by the lock file alone, as the states of the citations do."""
    cited = [one for entry in paper.entries if entry.typed for one in entry.typed.cited]
    facts = lock_status.known(project)[0] if ledger else recalled(project, cited)
    gaps = [one.reason for one in (*paper.unread, *paper.unread_bibliographies)]
    gaps += (f"ledger-lint {one.clause}" for one in reasons_of(paper))
    references = list(_references(project, paper, ledger, facts))
    return Report(paper.main.name, date.today().isoformat(), references, len(paper.citations), gaps)


def _references(project: Project, paper: Manuscript, ledger: Ledger | None, facts: Facts) -> Iterator[Listed]:
    ledgers = counted_ledgers(project, paper.main)
    recorded: Mapping[str | None, lock_status.CitingRecord] = {
        one.record.text("key"): one for one in (lock_status.citations(project, ledger) if ledger else ())
    }
    for entry in paper.entries:
        if typed := entry.typed:
            citing = recorded.get(entry.key)
            # A record is looked up in place of its entry, but only by a `verify` that comes after it.
            cited = [*([citing.cited] if citing else []), *typed.cited[:1]]
            standings = (tiers.overall(tiers.standings_of(one, facts)) for one in cited)
            standing = min(standings, key=lambda one: one.tier == "unresolved", default=None)
            names = (*entry.all_keys, *(name for one in cited for name in names_of(one)))
            waived = waivers_by_name(project, ledgers, names)
            if ledger and citing:
                waived |= waivers_of_record(project, ledger, citing.record)
            yield listed(typed, entry.line, standing, waived)
