"""The Review rules, for ledgers that have a review log or must have one."""

from collections.abc import Iterator
from pathlib import Path

from ledger_lint.checks import check
from ledger_lint.checks.ledger.rules.file import MERGE_CONFLICT, SYNTAX
from ledger_lint.checks.ledger.rules.publication import COPIED_SOURCE_TEXT
from ledger_lint.checks.ledger.rules.shape import SCHEMA
from ledger_lint.checks.review import is_under_review, review_status, rules
from ledger_lint.errors import LedgerLintError
from ledger_lint.findings import Outcome, Skipped
from ledger_lint.ledger.model import Ledger
from ledger_lint.project.model import Project
from ledger_lint.review.location import log_file


@check(rules.REVIEW_FAILED, rules.REVIEW_STALE, SYNTAX, MERGE_CONFLICT, SCHEMA, COPIED_SOURCE_TEXT)
def check_reviews(project: Project) -> Iterator[Outcome]:
    is_sound: dict[Path, bool] = {}
    for ledger in project.ledgers:
        if is_under_review(project, ledger):
            if (reviewed := review_status.reviewed_ledger(project, ledger)).file not in is_sound:
                outcomes = list(_check_ledger(project, reviewed))
                is_sound[reviewed.file] = not outcomes
                yield from outcomes
            if project.settings.require_review and is_sound[reviewed.file]:
                yield from _check_as_in_a_clone(project, ledger, reviewed)


def _check_as_in_a_clone(project: Project, export: Ledger, original: Ledger) -> Iterator[Outcome]:
    """A review that only this working copy can confirm would pass the hook and fail in CI."""

    if project.is_shared(original) or not project.is_shared(export):
        return
    name, log = project.name(original.file), project.name(log_file(original.file))
    if not project.settings_for(export).export_of:
        yield rules.out_of_reach(export, f'Set `export-of = "{name}"` in the settings of this export.')
    elif project.candidates.is_ignored(log):
        yield rules.out_of_reach(export, f'Git ignores the log; run `git add --force "{log}"`.')
    elif (status := review_status.status_of(project, export)) and status.changes:
        yield rules.out_of_reach(export, f"Export {name} again, so that this copy is what was reviewed.")


def _check_ledger(project: Project, ledger: Ledger) -> Iterator[Outcome]:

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
        return
    status, judged = review_status.status_of(project, ledger), review_status.judgements_of(project, ledger)
    is_failing = status is not None and status.judgement.fails and not status.changes
    if log.document and judged.misused and not is_failing:
        yield rules.still_misused(judged, log.document, ledger.file, name)
    elif log.document and status:
        yield from rules.check_status(status, log.document, ledger.file, name, is_required)
    elif is_required:
        yield rules.unreviewed(ledger, name)
    elif log.document and judged.lapsed:
        yield rules.lapsed(judged, log.document, ledger.file, name)
