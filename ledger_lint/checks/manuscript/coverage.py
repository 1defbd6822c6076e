"""Runs the Manuscript rules on one work, with all the ledgers that cover it."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint.checks.manuscript.excuses import under_known_keys
from ledger_lint.checks.manuscript.rules import anchors, keys
from ledger_lint.findings import Outcome, Place, Point, Problem, Skipped, Tally
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.manuscript.claims.coverage import Coverage
from ledger_lint.manuscript.claims.sentences import Sentences
from ledger_lint.manuscript.readers.unread.reasons import reasons_of
from ledger_lint.memo import computed_once
from ledger_lint.project import baseline, policy
from ledger_lint.project.allowance import allowance_of
from ledger_lint.project.model import Project


class CoverageReport(NamedTuple):
    """Which of a work's citations are backed, by their number in the manuscript."""

    coverage: Coverage
    counted: list[Ledger]
    """The ledgers that a fresh clone has; all of them if it has none."""
    covered: set[int]
    pending_anchor: dict[int, Entry]
    """Covered once this record's anchor is mended."""
    covered_privately: set[int]
    undecided: dict[int, Entry]
    """Perhaps covered by this record."""


@computed_once
def coverage_of(project: Project, main: Path) -> Coverage:
    return Coverage(
        project.works.manuscript_at(main), project.works.library_of(main, _counted(project, main))
    )


def anchored_sentences(project: Project, ledger: Ledger, record: Entry) -> tuple[Sentences, range] | None:
    """Those that the record's anchor touches, if it is found in one place."""
    if (main := project.works.file_of(ledger)) is None or not project.works.manuscript_of(ledger):
        return None
    coverage = coverage_of(project, main)
    link = coverage.link(record)
    return (coverage.sentences, link.places[0]) if link.is_found else None


def _counted(project: Project, main: Path) -> list[Ledger]:
    ledgers = project.ledgers_of(main)
    return list(filter(project.is_shared, ledgers)) or ledgers


@computed_once
def coverage_report(project: Project, main: Path) -> CoverageReport:
    coverage, counted = coverage_of(project, main), _counted(project, main)
    records = [record for ledger in counted for record in ledger.live]
    private = [one for ledger in project.ledgers_of(main) if ledger not in counted for one in ledger.live]
    covered = coverage.covered(records)
    pending_anchor = coverage.pending_anchor(records, covered)
    undecided: dict[int, Entry] = {}
    for record in records:
        free = [one for one in coverage.undecidable(record) if one not in covered and one not in undecided]
        undecided |= dict.fromkeys(free[:1], record)
    return CoverageReport(
        coverage, counted, covered, pending_anchor, coverage.covered(private) - covered, undecided
    )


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
    for record in report.undecided.values():
        yield Skipped(anchors.UNCOVERED_CITATION, main, anchors.NOTHING_TO_MATCH_BY, [record.id])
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
    settled = report.covered.union(report.pending_anchor, report.undecided)
    citations = coverage.manuscript.citations
    claims = coverage.claims(number for number in range(len(citations)) if number not in settled)
    sizes: dict[Place, int] = {
        anchors.place_of(citations[one[0]]): len(one) for one in claims if citations[one[0]].key in unknown
    }
    gaps = [claim for claim in claims if citations[claim[0]].key not in unknown]
    found = anchors.uncovered_citations(gaps, coverage, report.covered_privately, project.name)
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
    library = project.works.library_of(main, [*_counted(project, main), ledger])
    others = [one for one in _counted(project, main) if one.file < ledger.file and one.level == ledger.level]
    compared = (record for one in (*others, ledger) for record in one.live)
    conflicts = dict(keys.check_dois(compared, library, project.name))
    for record in records:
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


def anchor_warnings(project: Project, ledger: Ledger, records: list[dict[str, Any]]) -> list[str]:
    """What the Manuscript rules will say about these records, which `ledger` holds."""
    work = project.works.locate(ledger)
    if work.file is None:
        return [f"The anchor was not checked: {work.missing} does not exist."] if work.missing else []
    ids = {record.get("id") for record in records}
    outcomes = check_records(project, ledger, [record for record in ledger.live if record.id in ids])
    return [policy.to_finding(project, problem).sentence() for problem in policy.unwaived(project, outcomes)]
