"""Runs the History rules. The comparison is loaded only if a file has changed."""

from collections.abc import Iterator

from ledger_lint.checks import check
from ledger_lint.checks.history.base_commits import bases_of
from ledger_lint.checks.history.rules.records import EVIDENCE_REWRITTEN, RECORD_DELETED
from ledger_lint.findings import Outcome, Skipped
from ledger_lint.ledger.model import Ledger
from ledger_lint.project.model import Project


@check(RECORD_DELETED, EVIDENCE_REWRITTEN)
def check_records(project: Project) -> Iterator[Outcome]:
    found = bases_of(project)
    if found.failure or any(base.changed for base in found.bases):
        from ledger_lint.checks.history.deletions import check_history

        yield from check_history(project)
    if found.bases:
        known = {blob.name for base in found.bases for blob in base.changed}
        for ledger in project.ledgers:
            if not (project.is_shared(ledger) or project.name(ledger.file) in known):
                yield from _without_history(project, ledger)


def _without_history(project: Project, ledger: Ledger) -> Iterator[Outcome]:
    """A tracked export is compared in its original's place."""
    exports = (one for one in project.visible if one.level and project.is_shared(one))
    if not any(project.original_of(export) is ledger for export in exports):
        reason = "git tracks neither this ledger nor an export of it, so it has no history"
        yield from (Skipped(rule, ledger.file, reason) for rule in (RECORD_DELETED, EVIDENCE_REWRITTEN))
