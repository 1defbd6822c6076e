"""The Review rules, for ledgers that have a review log or must have one."""

import os
from collections.abc import Iterator
from pathlib import Path

from ledger_lint.engine.project import Project
from ledger_lint.errors import LedgerLintError
from ledger_lint.findings import Outcome, Skipped
from ledger_lint.ledger.model import Ledger
from ledger_lint.review.location import log_file


def check(project: Project) -> Iterator[Outcome]:
    seen: set[Path] = set()
    for ledger in project.ledgers:
        original = project.settings_for(ledger).export_of
        file = project.root / original if original else ledger.file
        if project.settings.require_review or os.path.lexists(log_file(file)):
            from ledger_lint.engine.reviewed import reviewed_ledger

            if (reviewed := reviewed_ledger(project, ledger)).file not in seen:
                seen.add(reviewed.file)
                yield from _check_ledger(project, reviewed)


def _check_ledger(project: Project, ledger: Ledger) -> Iterator[Outcome]:
    from ledger_lint.engine import reviewed
    from ledger_lint.rules import review as rules

    is_required, name = project.settings.require_review, project.name(ledger.file)
    try:
        log = reviewed.log_of(project, ledger)
    except LedgerLintError as error:
        yield rules.unreadable_log(ledger.file, str(error))
        return
    yield from rules.check_log(log)
    if log.entries:
        yield from rules.check_copied_text(log, ledger, project.source_text(ledger))
    if log.is_damaged or not ledger.is_whole:
        reason = "its review log is damaged" if log.is_damaged else "the ledger does not parse"
        yield Skipped(rules.REVIEW_FAILED, ledger.file, reason)
    elif log.document and (status := reviewed.status_of(project, ledger)):
        yield from rules.check_status(status, log.document, ledger.file, name, is_required)
    elif is_required:
        yield rules.unreviewed(ledger, name)
