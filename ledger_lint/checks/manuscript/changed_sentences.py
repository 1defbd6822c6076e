"""Reports each backed sentence that has changed, once for all its records."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ledger_lint.checks.manuscript.report import Change, coverage_report
from ledger_lint.checks.manuscript.rules import sentences as rules
from ledger_lint.findings import Outcome, Point, Problem, Skipped
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.manuscript.claims.comparison import gist
from ledger_lint.project import policy
from ledger_lint.project.exports import filed_under, original_name
from ledger_lint.project.model import Project
from ledger_lint.project.own_folder import is_bare
from ledger_lint.review.basis import digest

_Named = tuple[str, str | None]
"""The name of a record's original ledger, and its id. A record and its exports share that."""


def check_sentences(
    project: Project, main: Path, records: Iterable[tuple[Ledger, Entry]]
) -> Iterator[Outcome]:
    report = coverage_report(project, main)
    by_sentence: dict[int, dict[_Named, tuple[Ledger, Entry]]] = {}
    for ledger, record in sorted(records, key=lambda one: one[0].level is not None):
        if change := report.changes.get(record):
            if not report.unsupported.keys().isdisjoint(report.coverage.covered_from(record, change.place)):
                continue  # someone has looked at the new sentence, and `unsupported-citation` says so
            named = original_name(project, ledger), record.id
            by_sentence.setdefault(change.sentence, {}).setdefault(named, (ledger, record))
        elif _is_unguarded(project, main, ledger, record):
            yield Skipped(rules.SENTENCE_CHANGED, ledger.file, rules.NOT_REMEMBERED, [record.id])
    for sentence, changed in by_sentence.items():
        place, own = (
            Point(*report.coverage.sentences.position(sentence)),
            [one for _, one in changed.values()],
        )
        problems = [
            _problem(project, ledger, [record, *(one for one in own if one is not record)], place, change)
            for ledger, record in changed.values()
            if (change := report.changes[record])
        ]
        # A waiver for just one of the sentence's records does not silence the others.
        yield next((one for one in problems if not policy.is_ignored(project, one)), problems[0])


def _is_unguarded(project: Project, main: Path, ledger: Ledger, record: Entry) -> bool:
    coverage = coverage_report(project, main).coverage
    if coverage.memory_of(record).statements or project.options.since:
        return False
    return coverage.link(record).is_found and not is_bare(project, ledger)


def _problem(
    project: Project, ledger: Ledger, records: Sequence[Entry], place: Point, change: Change
) -> Problem:
    quotes = "" if project.options.show_quotes else " ".join(one.text("quote") or "" for one in records)
    problem = rules.sentence_changed(records, place, rules.described(change.difference, quotes))
    new = change.difference.new
    wording = digest([gist(new.sentence), gist(new.citing), new.remark, change.difference.others])
    return problem._replace(ledger=filed_under(project, ledger), wording=wording)
