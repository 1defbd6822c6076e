"""The Review rules, for ledgers that have a review log or must have one."""

import os
from collections.abc import Iterator
from pathlib import Path

from ledger_lint.errors import LedgerLintError
from ledger_lint.findings import Outcome, Skipped
from ledger_lint.ledger.model import Ledger
from ledger_lint.project.model import Project
from ledger_lint.review.location import log_file


def check(project: Project) -> Iterator[Outcome]:
    is_sound: dict[Path, bool] = {}
    for ledger in project.ledgers:
        original = project.settings_for(ledger).export_of
        file = project.root / original if original else ledger.file
        if project.settings.require_review or os.path.lexists(log_file(file)):
            from ledger_lint.checks.review.review_status import reviewed_ledger

            if (reviewed := reviewed_ledger(project, ledger)).file not in is_sound:
                outcomes = list(_check_ledger(project, reviewed))
                is_sound[reviewed.file] = not outcomes
                yield from outcomes
            if project.settings.require_review and is_sound[reviewed.file]:
                yield from _check_as_in_a_clone(project, ledger, reviewed)


def _check_as_in_a_clone(project: Project, export: Ledger, original: Ledger) -> Iterator[Outcome]:
    """A review that only this working copy can confirm would pass the hook and fail in CI."""
    from ledger_lint import git
    from ledger_lint.checks.review import review_status, rules

    if project.is_shared(original) or not project.is_shared(export):
        return
    name, log = project.name(original.file), project.name(log_file(original.file))
    if not project.settings_for(export).export_of:
        yield rules.out_of_reach(export, f'Set `export-of = "{name}"` in the settings of this export.')
    elif git.is_ignored(project.root, log):
        yield rules.out_of_reach(export, f'Git ignores the log; run `git add --force "{log}"`.')
    elif (status := review_status.status_of(project, export)) and status.changes:
        yield rules.out_of_reach(export, f"Export {name} again, so that this copy is what was reviewed.")


def _check_ledger(project: Project, ledger: Ledger) -> Iterator[Outcome]:
    from ledger_lint.checks.review import review_status, rules

    is_required, name = project.settings.require_review, project.name(ledger.file)
    try:
        log = review_status.log_of(project, ledger)
    except LedgerLintError as error:
        yield rules.unreadable_log(ledger.file, str(error))
        return
    yield from rules.check_log(log)
    if log.entries:
        yield from rules.check_copied_text(log, ledger, project.source_text(ledger))
    if log.is_damaged or not ledger.is_whole:
        reason = "its review log is damaged" if log.is_damaged else "the ledger does not parse"
        yield Skipped(rules.REVIEW_FAILED, ledger.file, reason)
    elif log.document and (status := review_status.status_of(project, ledger)):
        yield from rules.check_status(status, log.document, ledger.file, name, is_required)
    elif is_required:
        yield rules.unreviewed(ledger, name)
