"""Matches each record with its source files, and asks them about its passage."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ledger_lint import progress
from ledger_lint.checks.sources.confirmed import or_confirmed
from ledger_lint.checks.sources.rules.passages import check_passage
from ledger_lint.checks.sources.rules.surroundings import check_surroundings
from ledger_lint.findings import Problem
from ledger_lint.ledger import hashes
from ledger_lint.ledger.copied import is_open
from ledger_lint.ledger.levels import CUT
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.memo import computed_once
from ledger_lint.project import policy
from ledger_lint.project.model import Project
from ledger_lint.project.source_files import SourceFile, SourceFinder, cited_work
from ledger_lint.project.source_folders import folders_of
from ledger_lint.sources.library.index import UNREAD_FORMAT
from ledger_lint.sources.library.verdict_cache import VerdictCache
from ledger_lint.sources.model import CitedWork
from ledger_lint.sources.verdict import NAMED_PARTS, OTHER_WORK, Question, SourceAnswer, Verdict
from ledger_lint.text.folding import bare_letters

_PREFERENCE = ("found", "altered", "unsure", "absent", "unreadable")
_LABELS = {"found": "found in source", "absent": "not in source", "altered": "altered"}


class QuoteStatus(NamedTuple):
    """How a record stands with its source, in words that hold no source text."""

    found: bool
    label: str
    detail: str

    @property
    def sentence(self) -> str:
        return f"{'; '.join(filter(None, [self.label.capitalize(), self.detail]))}."


def source_status(project: Project, ledger: Ledger) -> Mapping[str, QuoteStatus]:
    """By record id, for the live records that quote a work."""
    return {
        record.id: status_of(answer) for record, answer in answers_of(project, ledger).items() if record.id
    }


def status_of(answer: SourceAnswer) -> QuoteStatus:
    verdict = answer.verdict
    if answer.read_by:
        return QuoteStatus(True, "vouched for", f"by {answer.read_by} on {answer.confirmed_on}")
    if answer.confirmed_on:
        draft = f", in {answer.draft}" if answer.draft else ""
        return QuoteStatus(True, "confirmed earlier", f"on {answer.confirmed_on}{draft}")
    if verdict.result not in _LABELS:
        # A file's name may be private, and the summary may be published.
        return QuoteStatus(
            False, "not checked", f"the source {verdict.reason}" if answer.name else "no source file"
        )
    where = "closest passage on" if verdict.result == "absent" else "on"
    clauses = [
        f"{where} page {verdict.page}" if verdict.page else "",
        f"it differs in {verdict.reason}" if verdict.result == "altered" else "",
        "by its hash, so signs were not checked" if answer.by_hash else "",
        f"in {answer.draft}" if answer.draft else "",
    ]
    detail = "; ".join(filter(None, clauses))
    return QuoteStatus(verdict.result == "found", _LABELS[verdict.result], detail)


@computed_once
def answers_of(project: Project, ledger: Ledger) -> Mapping[Entry, SourceAnswer]:
    """By the sources, or else by what was confirmed earlier."""
    answers = ask(project, ledger, ledger.live)
    return {record: or_confirmed(project, ledger, record, answer) for record, answer in answers.items()}


def ask(
    project: Project, ledger: Ledger, records: Sequence[Entry], with_context: bool = False
) -> dict[Entry, SourceAnswer]:
    """An answer for each of the records that quotes a work. They need not be in the ledger yet."""
    questions = {record: question for record in records if (question := question_of(record, ledger))}
    if with_context:
        questions = {record: one._replace(with_context=True) for record, one in questions.items()}
    folders = folders_of(project, ledger)
    if not (questions and folders.may_hold_sources):
        return dict.fromkeys(questions, SourceAnswer(Verdict("unreadable", reason=folders.why_missing)))
    entries = project.works.bibliography_of(ledger)
    records_of: dict[CitedWork, list[Entry]] = {}
    for record in questions:
        key = record.text("key") or ""
        records_of.setdefault(cited_work(key, entries.get(key), record.text("doi")), []).append(record)
    answers: dict[Entry, SourceAnswer] = {}
    with VerdictCache(str(ledger.file)) as verdict_cache:
        finder = SourceFinder(project, folders, verdict_cache)
        pages = {work: [one.page for one in own if one.page] for work, own in records_of.items()}
        finder.read_ahead(pages, with_layout=with_context)
        for work in progress.each(records_of, "Checking quotes against source"):
            candidates = finder.files_of(work)
            files = [one.file for one in candidates if not one.is_other_work]
            asked = [questions[record] for record in records_of[work]]
            verdicts = {file: verdict_cache.answer(file, asked) for file in files}
            project.sources_read.update(files)
            for record, question in zip(records_of[work], asked, strict=True):
                found = (_answer(one, question, verdicts) for one in candidates)
                answers[record] = min(found, key=_rank, default=None) or _missing(finder, work)
    return {record: answers[record] for record in questions}


def runs_from_source(project: Project, ledger: Ledger, record: Entry, text: str, least: int) -> list[str]:
    """The stretches of at least so many `bare_letters` that a text shares with a record's source."""
    letters, key, folders = bare_letters(text), record.text("key") or "", folders_of(project, ledger)
    if len(letters) < least or not folders.may_hold_sources:
        return []
    work = cited_work(key, project.works.bibliography_of(ledger).get(key), record.text("doi"))
    with VerdictCache(str(ledger.file)) as verdict_cache:
        found = SourceFinder(project, folders, verdict_cache).files_of(work)
        runs = [run for one in found for run in verdict_cache.runs_shared(one.file, letters, least)]
    may_repeat = " ".join(map(bare_letters, [work.title or "", *project.settings.allow_phrases]))
    return [run for run in runs if not is_open(run, may_repeat)]


def errors_in(project: Project, record: Entry, answer: SourceAnswer) -> list[Problem]:
    """What the source has against a record's quote, as far as the settings make it an error."""
    shown = project.options.show_quotes
    outcomes = [*check_passage(record, answer, shown), *check_surroundings(record, answer.verdict, shown)]
    return [one for one in policy.errors_among(project, outcomes) if one.field == "quote"]


def question_of(record: Entry, ledger: Ledger) -> Question | None:
    if not record.cites_a_work:
        return None
    quote, stored = record.text("quote"), record.text("quote_hash")
    parts = tuple((part, written) for part in NAMED_PARTS if (written := record.text("locator", part)))
    asked = Question(quote, None, record.page, parts=parts)
    if quote and not ledger.is_redacted:
        return asked._replace(prefix=record.text("quote_prefix"), suffix=record.text("quote_suffix"))
    version = hashes.hash_version(stored)
    if version not in hashes.KNOWN_VERSIONS:
        return None
    is_whole = quote and hashes.quote_hash(quote, str(version)) == stored
    if is_whole:
        return asked
    return asked._replace(quote=None, quote_hash=stored, shown=tuple(quote.split(CUT)) if quote else ())


def _missing(finder: SourceFinder, work: CitedWork) -> SourceAnswer:
    file = finder.in_other_format(work)
    return SourceAnswer(Verdict("unreadable", reason=UNREAD_FORMAT if file else finder.why_missing), file)


def _answer(
    candidate: SourceFile, question: Question, verdicts: Mapping[Path, Mapping[Question, Verdict]]
) -> SourceAnswer:
    if candidate.is_other_work:
        return SourceAnswer(Verdict("unreadable", reason=OTHER_WORK), candidate.file, is_other_work=True)
    verdict = verdicts[candidate.file][question]
    is_doubted = bool(candidate.doubt) and verdict.speaks_against
    if is_doubted:
        what = "has the quote only beside a negation" if verdict.marks else "does not confirm the quote"
        verdict = Verdict("unreadable", reason=f"{what}, but {candidate.doubt}")
    answer = SourceAnswer(verdict, candidate.file, question.quote is None, candidate.doubt, candidate.draft)
    return answer._replace(is_weak_match=is_doubted and candidate.is_weak_match)


def _rank(answer: SourceAnswer) -> tuple[int, bool, bool, bool]:
    verdict = answer.verdict
    lacks_page = verdict.page_is != "right" and verdict.page is None
    return _PREFERENCE.index(verdict.result), verdict.speaks_against, lacks_page, "wrong" in verdict.parts_are
