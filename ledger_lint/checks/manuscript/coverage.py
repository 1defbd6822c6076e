"""Runs the Manuscript rules on one work, with all the ledgers that cover it."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ledger_lint.checks.manuscript.changed_sentences import check_sentences
from ledger_lint.checks.manuscript.excuses import under_known_keys
from ledger_lint.checks.manuscript.linking import counted_ledgers, coverage_of
from ledger_lint.checks.manuscript.report import CoverageReport, coverage_report
from ledger_lint.checks.manuscript.rules import anchors, keys
from ledger_lint.checks.manuscript.rules.sentences import unsupported_citation
from ledger_lint.findings import Outcome, Place, Point, Problem, Skipped, Tally
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.manuscript.claims.coverage import Coverage
from ledger_lint.manuscript.readers.unread.reasons import reasons_of
from ledger_lint.project import baseline, policy
from ledger_lint.project.allowance import allowance_of
from ledger_lint.project.model import Project


def check_work(project: Project, main: Path) -> Iterator[Outcome]:
    """What is reported in the manuscript and its bibliography."""
    report = coverage_report(project, main)
    manuscript = report.coverage.manuscript
    for unread in (*manuscript.unread, *manuscript.unread_preamble):
        yield Skipped(anchors.UNCOVERED_CITATION, unread.position.file, unread.reason)
    for file, reason, number in reasons_of(manuscript):
        yield Skipped(anchors.UNCOVERED_CITATION, file, reason, citations=number)
    if not (manuscript.marks_citations or manuscript.unread):
        yield Skipped(anchors.UNCOVERED_CITATION, main, anchors.no_citations(main))
    problems: list[Problem] = []
    for outcome in keys.check_cited_keys(report.coverage, project.name):
        if isinstance(outcome, Problem):
            problems.append(_filed(project, report, outcome))
        else:
            yield outcome
    if any(not ledger.is_whole or ledger.version is None for ledger in report.counted):
        yield Skipped(anchors.UNCOVERED_CITATION, main, "one of its ledgers cannot be read whole")
    else:
        problems = _with_uncovered(project, report, problems)
    for number, *more in report.coverage.claims(report.unsupported):
        problem = unsupported_citation(
            manuscript.citations[number], report.unsupported[number].reported, 1 + len(more)
        )
        yield _filed(project, report, problem)
    if problems and report.coverage.has_keyless_citations:
        problems = under_known_keys(project, report.coverage, problems)
    yield from _newest_last(project, problems)
    if manuscript.citations or (manuscript.marks_citations and not manuscript.unread):
        counts = {"citations": len(manuscript.citations), "citations_covered": len(report.covered)}
        yield Tally(counts)


def excused_gaps(project: Project, main: Path) -> Iterator[tuple[list[int], baseline.Key]]:
    """The citations of each uncovered claim that the baseline excuses, with the entry that does."""
    if not (allowance := allowance_of(project).copy()):
        return
    report = coverage_report(project, main)
    citations = report.coverage.manuscript.citations
    gaps = report.coverage.claims(number for number in range(len(citations)) if number not in report.covered)
    claims: dict[Place, list[int]] = {anchors.place_of(citations[claim[0]]): claim for claim in gaps}
    for problem in policy.unwaived(project, check_work(project, main)):
        if allowance[key := policy.baseline_key(project, problem)] > 0:
            allowance[key] -= 1
            if problem.citations and problem.place in claims:
                yield claims[problem.place], key


def _with_uncovered(project: Project, report: CoverageReport, key_problems: list[Problem]) -> list[Problem]:
    """An unknown key that fails the run is not also called uncovered, and so stands for its citations."""
    coverage = report.coverage
    unknown = {
        problem.key
        for problem in policy.unwaived(project, key_problems)
        if problem.rule is keys.UNKNOWN_KEY and policy.severity_of(project, problem) == "error"
    }
    settled = {*report.covered, *report.pending_anchor, *report.unsupported}
    citations = coverage.manuscript.citations
    claims = coverage.claims(number for number in range(len(citations)) if number not in settled)
    sizes: dict[Place, int] = {
        anchors.place_of(citations[one[0]]): len(one) for one in claims if citations[one[0]].key in unknown
    }
    gaps = [claim for claim in claims if citations[claim[0]].key not in unknown]
    found = (anchors.uncovered_citation(claim, report, project.name) for claim in gaps)
    return [
        *(problem._replace(citations=sizes.pop(problem.place, 0)) for problem in key_problems),
        *(_filed(project, report, problem) for problem in found),
    ]


def _filed(project: Project, report: CoverageReport, problem: Problem) -> Problem:
    """Names the file whose `ignore` and baseline entries apply to a problem in the manuscript.

    That is a ledger that ignores it, or else the main file, so that text can move between chapters.
    """
    names = [problem.key, *report.coverage.other_keys(problem.key or "")]
    filings = (problem._replace(ledger=ledger.file, key=key) for ledger in report.counted for key in names)
    ignored = (one for one in filings if policy.is_ignored(project, one))
    return next(ignored, problem._replace(ledger=report.coverage.manuscript.main))


def _newest_last(project: Project, problems: list[Problem]) -> Iterator[Problem]:
    """Puts each key's newest citation last, so that the baseline, which only counts, excuses the old ones."""
    allowance = allowance_of(project) if problems else {}
    groups: dict[baseline.Key, list[Problem]] = {}
    for problem in problems:
        groups.setdefault(policy.baseline_key(project, problem), []).append(problem)
    for key, group in groups.items():
        if 0 < allowance.get(key, 0) < len(group):
            from ledger_lint.checks.manuscript.excuses import recency

            group.sort(key=lambda one: recency(project, Point(one.place.file, *one.place.span()[:2])))
            excused = f" The baseline excuses {allowance[key]:,} of this key's {len(group):,}."
            group = [problem._replace(message=problem.message + excused) for problem in group]
        yield from group


def check_records(project: Project, ledger: Ledger, records: Iterable[Entry]) -> Iterator[Outcome]:
    """What is reported in a ledger whose work exists."""
    main = project.works.file_of(ledger)
    assert main is not None
    coverage = coverage_of(project, main)
    library = project.works.library_of(main, [*counted_ledgers(project, main), ledger])
    others = [
        one for one in counted_ledgers(project, main) if one.file < ledger.file and one.level == ledger.level
    ]
    compared = (record for one in (*others, ledger) for record in one.live)
    conflicts = dict(keys.check_dois(compared, library, project.name))
    for record in records:
        if record not in coverage_report(project, main).changes:
            yield from anchors.check_anchor(record, coverage, project.name)
        yield from filter(None, [conflicts.get(record)])
        of_key = list(keys.check_recorded_key(record, library, coverage))
        yield from of_key
        if not (policy.unwaived(project, of_key) or _is_beside_a_mistyped_key(record, coverage)):
            yield from anchors.check_cited(record, coverage, project.name)


def _is_beside_a_mistyped_key(record: Entry, coverage: Coverage) -> bool:
    link, library = coverage.link(record), coverage.library
    if link.citations or not link.is_found or library.gaps:
        return False
    unknown = (one.key for one in coverage.citations_in(link.places[0]) if not coverage.is_known(one))
    return any(library.key_like(key) == record.text("key") for key in unknown)


def _reported_against(project: Project, main: Path, records: Iterable[Entry]) -> Iterator[Problem]:
    report = coverage_report(project, main)
    for number in (number for record in records for number in report.coverage.link(record).citations):
        if unsupported := report.unsupported.get(number):
            yield unsupported_citation(report.coverage.manuscript.citations[number], unsupported.reported, 1)


def anchor_warnings(project: Project, ledger: Ledger, records: list[dict[str, Any]]) -> list[str]:
    """What the Manuscript rules will say about these records, which `ledger` holds."""
    work = project.works.locate(ledger)
    if work.file is None:
        return [f"The anchor was not checked: {work.missing} does not exist."] if work.missing else []
    ids = {record.get("id") for record in records}
    own = [record for record in ledger.live if record.id in ids]
    outcomes = [
        *check_records(project, ledger, own),
        *check_sentences(project, work.file, [(ledger, record) for record in own]),
        *_reported_against(project, work.file, own),
    ]
    return [policy.to_finding(project, problem).sentence() for problem in policy.unwaived(project, outcomes)]
