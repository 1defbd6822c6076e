"""Puts each record's sentence beside its passage, for the packet, the form, the summary and `find`."""

from collections.abc import Sequence

from ledger_lint.checks.manuscript.linking import coverage_of
from ledger_lint.checks.review.review_status import sentences_of
from ledger_lint.checks.sources import quote_lookup
from ledger_lint.checks.sources.confirmed import or_confirmed
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.project.model import Project
from ledger_lint.review.pair import Pair
from ledger_lint.sources.verdict import MARKS, Context, SourceAnswer
from ledger_lint.text.messages import place_name


def pairs_of(
    project: Project, ledger: Ledger, records: Sequence[Entry], with_context: bool = True
) -> dict[Entry, Pair]:
    answers = quote_lookup.ask(project, ledger, records, with_context)
    answers = {record: or_confirmed(project, ledger, record, answer) for record, answer in answers.items()}
    return {record: _pair(project, ledger, record, answers.get(record)) for record in records}


def _pair(project: Project, ledger: Ledger, record: Entry, answer: SourceAnswer | None) -> Pair:
    sentence = place = None
    if (found := sentences_of(project, ledger, record)) and (main := project.works.file_of(ledger)):
        sentences, numbers = found
        start = sentences.position(numbers[0])
        sentence = coverage_of(project, main).text_with_citation(record, numbers)
        place = place_name(project.name(start.file), start.line)
    if answer is None:
        return Pair(sentence, place, None, [], None)
    verdict = answer.verdict
    context = Context(*verdict.context)._asdict() if verdict.context else None
    marks = [MARKS[mark] for mark in verdict.marks]
    return Pair(sentence, place, context, marks, quote_lookup.status_of(answer).sentence)
