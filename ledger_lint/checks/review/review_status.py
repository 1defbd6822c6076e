"""Each ledger's review log, and whether its latest verdict still applies."""

from pathlib import Path

from ledger_lint import files
from ledger_lint.checks.manuscript.linking import coverage_of
from ledger_lint.checks.manuscript.report import coverage_report
from ledger_lint.checks.registries import lock_status
from ledger_lint.checks.review import log_path
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.manuscript.claims.alignment import words_in
from ledger_lint.memo import computed_once
from ledger_lint.project.model import Project
from ledger_lint.review import basis, verdict
from ledger_lint.review.judgements import Judgements, judgements_in
from ledger_lint.review.log import Log, parse_log
from ledger_lint.review.status import Basis, Status, Subject, basis_of, changes_between, with_current_ids
from ledger_lint.review.verdict import Review
from ledger_lint.text.spelling import in_american_spelling
from ledger_lint.text.wording import fold, skeleton


def reviewed_ledger(project: Project, ledger: Ledger) -> Ledger:
    """An export shares the review of its original, where we can see that."""
    return project.original_of(ledger) or ledger


def log_of(project: Project, ledger: Ledger) -> Log:
    return _log_at(project, log_path(project, ledger))


@computed_once
def _log_at(project: Project, file: Path) -> Log:
    tree = project.tree_of(file)
    if not tree.has(file):
        return Log()
    if not tree.resolved(file).is_relative_to(project.boundary):
        raise files.CannotRead(file, "it leads outside the project")
    return parse_log(file, tree.read_bytes(file))


@computed_once
def current_basis(project: Project, ledger: Ledger) -> Basis:
    standings = lock_status.standings(project, ledger)
    subjects = []
    for record in ledger.live:
        standing = standings.get(record.id or "")
        tier, retracted = (standing.tier, bool(standing.retracted)) if standing else (None, False)
        tie = basis.tie_digest(_words_of(project, ledger, record), record)
        quote = None if ledger.is_redacted else basis.digest(skeleton(fold(record.text("quote") or "")))
        subjects.append(Subject(record.id, tier, retracted, basis.record_digest(record), tie, quote))
    quotes = None if ledger.is_redacted else basis.quotes_digest(ledger.live)
    return Basis(subjects, quotes, _work_digest(project, ledger))


def _words_of(project: Project, ledger: Ledger, record: Entry) -> list[str]:
    """The words of the record's sentence, or of its claim where it has none.

    While the sentence says the same, they are the remembered ones, so a harmless edit lifts no judgement.
    """
    main = project.works.file_of(ledger)
    text = (main and coverage_of(project, main).sentence_backed_by(record)) or record.text("claim") or ""
    return list(map(in_american_spelling, words_in(text)))


@computed_once
def judgements_of(project: Project, ledger: Ledger) -> Judgements:
    """An export's own records are held against the log of its original."""
    log = log_of(project, reviewed_ledger(project, ledger))
    if not log.entries:
        return Judgements({}, len(ledger.live), {})
    return judgements_in(log, current_basis(project, ledger))


def _work_digest(project: Project, ledger: Ledger) -> str | None:
    if (file := project.works.file_of(ledger)) is None:
        return None
    manuscript = project.works.manuscript_of(ledger)
    if manuscript and (manuscript.prose.strip() or project.tree.is_dir(file)):
        keys = (citation.numbered_key or citation.key for citation in manuscript.citations)
        return basis.text_digest(manuscript.prose, *keys)
    # Latin-1 gives every byte a character of its own, so this hashes the bytes whatever they are.
    return basis.text_digest(project.tree.read_bytes(file).decode("latin-1"))


def unrecorded_keys(project: Project, ledger: Ledger) -> list[str]:
    """What the manuscript cites with no live record, and so was neither looked up nor reviewed."""
    if (main := project.works.file_of(ledger)) is None or not project.works.manuscript_of(ledger):
        return []
    report = coverage_report(project, main)
    settled = {*report.covered, *report.pending_anchor, *report.undecided, *report.covered_privately}
    citations = enumerate(report.coverage.manuscript.citations)
    cited = dict.fromkeys(citation.key for number, citation in citations if number not in settled)
    recorded = {record.text("key") for one in (ledger, *project.ledgers_of(main)) for record in one.live}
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
