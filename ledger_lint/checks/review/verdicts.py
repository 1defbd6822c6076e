"""Holds each ledger against its review log."""

from collections.abc import Iterator
from pathlib import Path

from ledger_lint.checks.review import logs, review_status, rules
from ledger_lint.errors import LedgerLintError
from ledger_lint.findings import Outcome, Skipped
from ledger_lint.ledger.model import Ledger
from ledger_lint.project.model import Project
from ledger_lint.review.location import log_file


def check_reviews(project: Project) -> Iterator[Outcome]:
    is_sound: dict[Path, bool] = {}
    for ledger in project.ledgers:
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
    try:
        log = logs.log_of(project, ledger)
    except LedgerLintError as error:
        yield rules.unreadable_log(ledger.file, str(error))
        return
    yield from rules.check_log(log)
    if log.entries:
        yield from rules.check_copied_text(log, ledger, project.source_text(ledger))
    if log.is_damaged:
        yield Skipped(rules.REVIEW_FAILED, ledger.file, "its review log is damaged")
    elif ledger.is_whole:
        yield from _check_verdict(
            project, rules.Reviewed(ledger.file, project.name(ledger.file), log), ledger
        )
    elif log.document or project.settings.require_review:
        yield Skipped(rules.REVIEW_FAILED, ledger.file, "the ledger does not parse")


def _check_verdict(project: Project, reviewed: rules.Reviewed, ledger: Ledger) -> Iterator[Outcome]:
    status, judged = review_status.status_of(project, ledger), review_status.judgements_of(project, ledger)
    is_required = project.settings.require_review
    if status and status.judgement.fails:
        yield rules.failed(status, reviewed, project.name(status.logged.file))
    elif judged.misused:
        logged = judged.standing[judged.misused[0]].logged
        yield rules.still_misused(judged.misused, logged, reviewed, project.name(logged.file))
    elif status:
        if status.changes:
            yield rules.out_of_date(status, reviewed, is_required)
    elif is_required:
        yield rules.unreviewed(ledger, reviewed.name)
    elif judged.lapsed:
        yield rules.lapsed(list(judged.lapsed), reviewed)
