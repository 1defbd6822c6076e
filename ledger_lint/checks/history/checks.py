"""Runs the History rules. A comparison is loaded only if a file that it concerns has changed."""

from collections.abc import Iterator

from ledger_lint.checks import check
from ledger_lint.checks.history.rules import CHECK_WEAKENED, EVIDENCE_REWRITTEN, RECORD_DELETED
from ledger_lint.document.model import format_of
from ledger_lint.findings import Outcome, Skipped
from ledger_lint.ledger.model import Ledger
from ledger_lint.project import baseline
from ledger_lint.project.change import OUR_SUFFIXES, Base, bases_of
from ledger_lint.project.exports import tracked_exports
from ledger_lint.project.model import Project


@check(RECORD_DELETED, EVIDENCE_REWRITTEN)
def check_records(project: Project) -> Iterator[Outcome]:
    found = bases_of(project)
    changed = {one.name for base in found.bases for one in base.changed if one.old.is_file}
    if found.failure or any(map(format_of, changed)):
        from ledger_lint.checks.history.deletions import check_history

        yield from check_history(project)
    if not found.bases:
        return
    for ledger in project.ledgers:
        if not (project.is_shared(ledger) or project.name(ledger.file) in changed):
            yield from _without_history(project, ledger)


def _without_history(project: Project, ledger: Ledger) -> Iterator[Outcome]:
    """A tracked export is compared in its original's place."""
    if not tracked_exports(project, ledger):
        reason = "git tracks neither this ledger nor an export of it, so it has no history"
        yield from (Skipped(rule, ledger.file, reason) for rule in (RECORD_DELETED, EVIDENCE_REWRITTEN))


@check(CHECK_WEAKENED)
def check_waivers(project: Project) -> Iterator[Outcome]:
    found = bases_of(project)
    if found.failure and not found.bases:
        yield Skipped(
            CHECK_WEAKENED, project.ledgers[0].file if project.ledgers else project.root, found.failure
        )
    if found.bases and all(_may_weaken(project, base) for base in found.bases):
        from ledger_lint.checks.history.weakening import check_weakening

        yield from check_weakening(project, found.bases)


def _may_weaken(project: Project, base: Base) -> bool:
    """Most commits change only the manuscript, and need no closer look."""
    listing = project.candidates.listing
    untracked = listing.untracked if listing else ()
    if any(name == baseline.FILE_NAME or name.endswith(".toml") for name in untracked):
        return True
    return any(one.name.lower().endswith(OUR_SUFFIXES) or not one.new.is_file for one in base.changed)
