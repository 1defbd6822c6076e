"""Runs the Manuscript rules on one work, with all the ledgers that cover it."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint.checks.manuscript.changed_sentences import check_sentences
from ledger_lint.checks.manuscript.excuses import recency, under_known_keys
from ledger_lint.checks.manuscript.linking import counted_ledgers, coverage_of
from ledger_lint.checks.manuscript.report import CoverageReport, coverage_report
from ledger_lint.checks.manuscript.rules import anchors, keys
from ledger_lint.checks.manuscript.rules.sentences import unsupported_citation
from ledger_lint.findings import Outcome, Place, Problem, Skipped, Tally
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.manuscript.claims.coverage import Coverage
from ledger_lint.manuscript.readers.unread.reasons import reasons_of
from ledger_lint.memo import computed_once
from ledger_lint.project import baseline, policy
from ledger_lint.project.allowance import allowance_of
from ledger_lint.project.model import Project


class _Gap(NamedTuple):
    """Its place cannot tell its citations: all those in a Word field, or in a macro, have the same."""

    problem: Problem
    claim: list[int]
    """The uncovered citations that the problem stands for, if any."""


def check_work(project: Project, main: Path) -> Iterator[Outcome]:
    """What is reported in the manuscript and its bibliography."""
    report = coverage_report(project, main)
    manuscript = report.coverage.manuscript
    for unread in (*manuscript.unread, *manuscript.unread_preamble):
        yield Skipped(anchors.UNCOVERED_CITATION, unread.position.file, unread.reason)
    for file, reason, number in reasons_of(manuscript):
        yield Skipped(anchors.UNCOVERED_CITATION, file, reason, citations=number)
    if not (manuscript.marks_citations or manuscript.unread):
        is_no_paper = all(one.header_text("work", "type") == "software" for one in report.counted)
        yield Skipped(anchors.UNCOVERED_CITATION, main, anchors.no_citations(main), is_minor=is_no_paper)
    yield from (one for one in _of_keys(project, main) if not isinstance(one, Problem))
    yield from (_filed(project, report, one) for one in keys.check_listed(manuscript.entries))
    if manuscript.is_handed_around and not project.options.rev:
        from ledger_lint.project.paper_versions import newer_version

        if newer := newer_version(project, main):
            yield _filed(project, report, anchors.newer_version(main, newer, project.name))
    if not _are_ledgers_whole(report):
        yield Skipped(anchors.UNCOVERED_CITATION, main, "one of its ledgers cannot be read whole")
    for number, *more in report.coverage.claims(report.unsupported):
        problem = unsupported_citation(
            manuscript.citations[number], report.unsupported[number].reported, 1 + len(more)
        )
        yield _filed(project, report, problem)
    yield from (gap.problem for gap in _gaps(project, main))
    if manuscript.citations or (manuscript.marks_citations and not manuscript.unread):
        counts = {"citations": len(manuscript.citations), "citations_covered": len(report.covered)}
        yield Tally(counts)


def excused_gaps(project: Project, main: Path) -> Iterator[tuple[list[int], baseline.Key]]:
    """The citations of each uncovered claim that the baseline excuses, with the entry that does."""
    if not (allowance := allowance_of(project).copy()):
        return
    for problem, claim in _gaps(project, main):
        if (
            policy.unwaived(project, [problem])
            and allowance[key := policy.baseline_key(project, problem)] > 0
        ):
            allowance[key] -= 1
            if claim:
                yield claim, key


@computed_once
def _of_keys(project: Project, main: Path) -> list[Outcome]:
    return list(keys.check_cited_keys(coverage_of(project, main), project.name))


def _are_ledgers_whole(report: CoverageReport) -> bool:
    return all(ledger.is_whole and ledger.version is not None for ledger in report.counted)


@computed_once
def _gaps(project: Project, main: Path) -> list[_Gap]:
    """In the order in which the baseline excuses them."""
    report = coverage_report(project, main)
    of_keys = [_filed(project, report, one) for one in _of_keys(project, main) if isinstance(one, Problem)]
    is_whole = _are_ledgers_whole(report)
    gaps = _with_uncovered(project, report, of_keys) if is_whole else [_Gap(one, []) for one in of_keys]
    if gaps and report.coverage.has_keyless_citations:
        known = under_known_keys(project, report.coverage, [gap.problem for gap in gaps])
        gaps = [_Gap(problem, gap.claim) for problem, gap in zip(known, gaps, strict=True)]
    return list(_newest_last(project, report.coverage, gaps))


def _with_uncovered(project: Project, report: CoverageReport, key_problems: list[Problem]) -> list[_Gap]:
    """An unknown key that fails the run is not also called uncovered, and so stands for its citations."""
    coverage = report.coverage
    unknown = {one.key for one in policy.errors_among(project, key_problems) if one.rule is keys.UNKNOWN_KEY}
    settled = {*report.covered, *report.pending_anchor, *report.unsupported}
    citations = coverage.manuscript.citations
    of_unknown: dict[tuple[Place, str | None], list[int]] = {}
    uncovered = []
    for claim in coverage.claims(number for number in range(len(citations)) if number not in settled):
        if (first := citations[claim[0]]).key in unknown:
            of_unknown[anchors.place_of(first), first.key] = claim
        else:
            problem = anchors.uncovered_citation(claim, report, project.name)
            uncovered.append(_Gap(_filed(project, report, problem), claim))
    paired = ((one, of_unknown.pop((one.place, one.key), [])) for one in key_problems)
    return [*(_Gap(one._replace(citations=len(claim)), claim) for one, claim in paired), *uncovered]


def _filed(project: Project, report: CoverageReport, problem: Problem) -> Problem:
    """Names the file whose `ignore` and baseline entries apply to a problem in the manuscript.

    That is a ledger that ignores it, or else the main file, so that text can move between chapters.
    """
    names = [problem.key, *report.coverage.other_keys(problem.key or "")]
    filings = (problem._replace(ledger=ledger.file, key=key) for ledger in report.counted for key in names)
    ignored = (one for one in filings if policy.is_ignored(project, one))
    return next(ignored, problem._replace(ledger=report.coverage.manuscript.main))


def _newest_last(project: Project, coverage: Coverage, gaps: list[_Gap]) -> Iterator[_Gap]:
    """Puts each key's newest citation last, so that the baseline, which only counts, excuses the old ones."""
    allowance = allowance_of(project) if gaps else {}
    groups: dict[baseline.Key, list[_Gap]] = {}
    for gap in gaps:
        groups.setdefault(policy.baseline_key(project, gap.problem), []).append(gap)
    for key, group in groups.items():
        if 0 < allowance.get(key, 0) < len(group):
            group.sort(key=lambda gap: recency(project, coverage, gap.problem.place, gap.claim))
            excused = f" The baseline excuses {allowance[key]:,} of this key's {len(group):,}."
            group = [_Gap(one._replace(message=one.message + excused), claim) for one, claim in group]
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
