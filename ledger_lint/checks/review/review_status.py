"""Each ledger's review log, and whether its latest verdict still applies."""

import os
from pathlib import Path

from ledger_lint import files
from ledger_lint.checks.registries import lock_status
from ledger_lint.errors import LedgerLintError
from ledger_lint.ledger.model import Ledger
from ledger_lint.project import works
from ledger_lint.project.model import Project, absolute
from ledger_lint.review import basis, verdict
from ledger_lint.review.location import log_file
from ledger_lint.review.log import Log, read_log
from ledger_lint.review.status import Basis, Status, Subject, basis_of, changes_between, with_current_ids
from ledger_lint.review.verdict import Review


def reviewed_ledger(project: Project, ledger: Ledger) -> Ledger:
    """An export shares the review of its original, where we can see that."""
    return project.original_of(ledger) or ledger


def log_path(project: Project, ledger: Ledger) -> Path:
    """Where the private original is absent, as in CI, the `export-of` setting leads to its log."""
    named = project.settings_for(ledger).export_of
    return log_file(absolute(project.root / named) if named else ledger.file)


def is_in_reach(project: Project, log: Path) -> bool:
    return files.resolved(log).is_relative_to(project.boundary)


def log_of(project: Project, ledger: Ledger) -> Log:
    file = log_path(project, ledger)
    if os.path.lexists(file) and not is_in_reach(project, file):
        raise LedgerLintError(f"cannot read {files.display_name(file)}: it leads outside the project")
    return project.once(("review log", file), lambda: read_log(file))


def current_basis(project: Project, ledger: Ledger) -> Basis:
    return project.once(("review basis", ledger), lambda: _basis(project, ledger))


def _basis(project: Project, ledger: Ledger) -> Basis:
    standings = lock_status.standings(project, ledger)
    subjects = []
    for record in ledger.live:
        standing = standings.get(record.id or "")
        tier, retracted = (standing.tier, bool(standing.retracted)) if standing else (None, False)
        subjects.append(Subject(record.id, tier, retracted, basis.record_digest(record)))
    quotes = None if ledger.is_redacted else basis.quotes_digest(ledger.live)
    return Basis(subjects, quotes, _work_digest(project, ledger))


def _work_digest(project: Project, ledger: Ledger) -> str | None:
    if (file := works.work_file(project, ledger)) is None:
        return None
    manuscript = works.manuscript_of(project, ledger)
    if manuscript and (manuscript.prose.strip() or os.path.isdir(file)):
        return basis.text_digest(manuscript.prose, *(citation.key for citation in manuscript.citations))
    return basis.text_digest(files.read_bytes(file).decode("latin-1"))


def unrecorded_keys(project: Project, ledger: Ledger) -> list[str]:
    """What the manuscript cites with no live record, and so was neither looked up nor reviewed."""
    if (main := works.work_file(project, ledger)) is None or not works.manuscript_of(project, ledger):
        return []
    from ledger_lint.checks.manuscript.coverage import account_of

    account = account_of(project, main)
    settled = account.covered.union(account.spoken_for, account.undecided, account.covered_privately)
    citations = enumerate(account.coverage.manuscript.citations)
    cited = dict.fromkeys(citation.key for number, citation in citations if number not in settled)
    recorded = {
        record.text("key") for one in (ledger, *works.ledgers_of(project, main)) for record in one.live
    }
    return [key for key in cited if key not in recorded]


def changes_since(project: Project, ledger: Ledger, review: Review) -> tuple[str, ...]:
    return changes_between(basis_of(review), current_basis(project, ledger))


def status_of(project: Project, ledger: Ledger) -> Status | None:
    """None if there is no review. Look at `log_of(...).is_damaged` before trusting the answer."""
    log = log_of(project, ledger)
    if not log.reviews:
        return None
    index, logged = log.reviews[-1]
    review = with_current_ids(logged, current_basis(project, ledger))
    judgement, then = verdict.judge(review), basis_of(review)
    before = log.reviews[-2][1] if len(log.reviews) > 1 else None
    is_second_opinion = (
        before is not None
        and verdict.judge(before).fails
        and not (judgement.fails or changes_between(basis_of(before), then))
    )
    changes, unrecorded = changes_since(project, ledger, review), len(unrecorded_keys(project, ledger))
    return Status(
        review,
        judgement,
        index,
        len(log.reviews),
        log.failing_rounds(),
        changes,
        is_second_opinion,
        unrecorded,
    )
