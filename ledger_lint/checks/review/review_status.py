"""Each ledger's review log, and whether its latest verdict still applies."""

from ledger_lint.checks.manuscript.linking import anchored_sentences, coverage_of
from ledger_lint.checks.manuscript.report import coverage_report
from ledger_lint.checks.registries import lock_status
from ledger_lint.checks.review import log_path, logs
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.manuscript.claims.alignment import words_in
from ledger_lint.manuscript.claims.sentences import Sentences
from ledger_lint.memo import computed_once
from ledger_lint.project.model import Project
from ledger_lint.review import basis, verdict
from ledger_lint.review.judgements import Judgements, is_lasting, judgements_in
from ledger_lint.review.log import Logged, failing_rounds, in_order, whole_reviews
from ledger_lint.review.status import (
    Basis,
    Status,
    Subject,
    basis_of,
    changes_between,
    is_about,
    with_current_ids,
)
from ledger_lint.review.verdict import Review
from ledger_lint.text.spelling import in_american_spelling
from ledger_lint.text.wording import fold, skeleton


def reviewed_ledger(project: Project, ledger: Ledger) -> Ledger:
    """An export shares the review of its original, where we can see that."""
    return project.original_of(ledger) or ledger


@computed_once
def history_of(project: Project, ledger: Ledger) -> list[Logged]:
    """The ledger's reviews and restarts, oldest first.

    They are those of its log. While they end in a KILL or MAJOR, those that the log has lost count too, and
    those that were left behind under another name.
    """
    own, log = logs.log_of(project, ledger).entries, log_path(project, ledger)
    elsewhere = logs.entries_elsewhere(project, ledger)
    earlier_logs = {
        one.file
        for one in whole_reviews(elsewhere)
        if logs.is_left_behind(project, one.file)
        and is_about(one.entry, current_basis(project, ledger), manuscript_name(project, ledger))
    }
    inherited = [one for one in elsewhere if one.file == log or one.file in earlier_logs]
    fails = any(verdict.judge(one.entry).fails for one in whole_reviews(inherited)[-1:])
    return in_order([*inherited, *own] if fails else own)


def manuscript_name(project: Project, ledger: Ledger) -> str | None:
    main = project.works.file_of(ledger)
    return project.name(main) if main else None


@computed_once
def current_basis(project: Project, ledger: Ledger) -> Basis:
    standings = lock_status.standings(project, ledger)
    bibliography = project.works.bibliography_of(ledger)
    subjects = []
    for record in ledger.live:
        standing = standings.get(record.id or "")
        tier, retracted = (standing.tier, bool(standing.retracted)) if standing else (None, False)
        words, cited = _words_of(project, ledger, record), bibliography.get(record.text("key") or "")
        tie = basis.tie_digest(words, record)
        loose_tie = basis.loose_tie_digest(words, record, cited.title if cited else None)
        quote = None if ledger.is_redacted else basis.digest(skeleton(fold(record.text("quote") or "")))
        digest = basis.record_digest(record)
        subjects.append(Subject(record.id, tier, retracted, digest, tie, quote, loose_tie))
    quotes = None if ledger.is_redacted else basis.quotes_digest(ledger.live)
    return Basis(subjects, quotes, _work_digest(project, ledger))


def sentences_of(project: Project, ledger: Ledger, record: Entry) -> tuple[Sentences, range] | None:
    """The record's sentences: where its anchor is, or else what the remembered ones were reworded to."""
    anchored = anchored_sentences(project, ledger, record)
    if anchored or (main := project.works.file_of(ledger)) is None:
        return anchored
    report = coverage_report(project, main)
    return (report.coverage.sentences, report.changes[record].place) if record in report.changes else None


def _words_of(project: Project, ledger: Ledger, record: Entry) -> list[str]:
    """The words of the record's sentence, or of its claim where it has none.

    While the sentence says the same, they are the remembered ones, so a harmless edit lifts no judgement.
    """
    main = project.works.file_of(ledger)
    text = main and coverage_of(project, main).sentence_backed_by(record)
    if not text:
        reworded = sentences_of(project, ledger, record)
        text = reworded[0].plain(reworded[1]) if reworded else record.text("claim") or ""
    return list(map(in_american_spelling, words_in(text)))


@computed_once
def judgements_of(project: Project, ledger: Ledger) -> Judgements:
    """An export's own records are held against the log of its original."""
    original = reviewed_ledger(project, ledger)
    own = logs.log_of(project, original).entries
    elsewhere = logs.entries_elsewhere(project, original)
    elsewhere = [one for one in elsewhere if any(map(is_lasting, one.entry.get("records", ())))]
    if not (own or elsewhere):
        return Judgements({}, len(ledger.live), {})
    return judgements_in(own, elsewhere, current_basis(project, ledger))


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
    """The latest review, or None. It cannot be trusted while the log is damaged.

    It knows nothing of the citations' states: to show a verdict, use `workflows.review.status.status_of`.
    """
    history = history_of(project, ledger)
    if not (reviews := whole_reviews(history)):
        return None
    review = with_current_ids(reviews[-1].entry, current_basis(project, ledger))
    judgement, then = verdict.judge(review), basis_of(review)
    before = reviews[-2].entry if len(reviews) > 1 else None
    is_second_opinion = (
        before is not None
        and verdict.judge(before).fails
        and not (judgement.fails or changes_between(basis_of(before), then))
    )
    changes, unrecorded = changes_since(project, ledger, review), len(unrecorded_keys(project, ledger))
    return Status(
        review,
        judgement,
        reviews[-1],
        len(reviews),
        failing_rounds(history),
        changes,
        is_second_opinion,
        unrecorded,
    )
