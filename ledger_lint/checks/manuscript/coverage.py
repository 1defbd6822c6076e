"""Runs the Manuscript rules on one work, with all the ledgers that cover it."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint.checks.manuscript.rules import anchors, keys
from ledger_lint.findings import Outcome, Point, Problem, Skipped, Tally
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.manuscript.coverage import Coverage
from ledger_lint.project import baseline, policy, works
from ledger_lint.project.model import Project


class Account(NamedTuple):
    """Which of a work's citations are backed, by their number in the manuscript."""

    coverage: Coverage
    counted: list[Ledger]
    """The ledgers that a fresh clone has; all of them if it has none."""
    covered: set[int]
    spoken_for: dict[int, Entry]
    """Covered once this record's anchor is mended."""
    covered_privately: set[int]
    undecided: dict[int, Entry]
    """Perhaps covered by this record."""


def coverage_of(project: Project, main: Path) -> Coverage:
    def read() -> Coverage:
        manuscript = works.manuscript_at(project, main)
        return Coverage(manuscript, works.library_of(project, manuscript, _counted(project, main)))

    return project.once(("coverage", main), read)


def _counted(project: Project, main: Path) -> list[Ledger]:
    ledgers = works.ledgers_of(project, main)
    return list(filter(project.is_shared, ledgers)) or ledgers


def account_of(project: Project, main: Path) -> Account:
    coverage, counted = coverage_of(project, main), _counted(project, main)
    records = [record for ledger in counted for record in ledger.live]
    private = [
        one for ledger in works.ledgers_of(project, main) if ledger not in counted for one in ledger.live
    ]
    covered = coverage.covered(records)
    spoken_for = coverage.spoken_for(records, covered)
    undecided: dict[int, Entry] = {}
    for record in records:
        free = [one for one in coverage.undecidable(record) if one not in covered and one not in undecided]
        undecided |= dict.fromkeys(free[:1], record)
    return Account(coverage, counted, covered, spoken_for, coverage.covered(private) - covered, undecided)


def check_work(project: Project, main: Path) -> Iterator[Outcome]:
    """What is reported in the manuscript and its bibliography."""
    account = account_of(project, main)
    manuscript = account.coverage.manuscript
    for unread in (*manuscript.unread, *manuscript.unread_preamble):
        yield Skipped(anchors.UNCOVERED_CITATION, unread.position.file, unread.reason)
    if not (manuscript.marks_citations or manuscript.unread):
        yield Skipped(anchors.UNCOVERED_CITATION, main, anchors.no_citations(main))
    for record in account.undecided.values():
        yield Skipped(anchors.UNCOVERED_CITATION, main, anchors.NOTHING_TO_MATCH_BY, [record.id])
    problems: list[Problem] = []
    for outcome in keys.check_cited_keys(account.coverage, project.name):
        if isinstance(outcome, Problem):
            problems.append(_filed(project, account, outcome))
        else:
            yield outcome
    if any(not ledger.is_whole or ledger.version is None for ledger in account.counted):
        yield Skipped(anchors.UNCOVERED_CITATION, main, "one of its ledgers cannot be read whole")
    else:
        problems += _uncovered(project, account, problems)
    yield from _newest_last(project, problems)
    if manuscript.citations or (manuscript.marks_citations and not manuscript.unread):
        counts = {"citations": len(manuscript.citations), "citations_covered": len(account.covered)}
        yield Tally(counts, "{citations_covered:,} of {citations:,} citations covered")


def _uncovered(project: Project, account: Account, key_problems: list[Problem]) -> list[Problem]:
    """An unknown key that fails the run is not also called uncovered."""
    coverage = account.coverage
    unknown = {
        problem.key
        for problem in policy.standing(project, key_problems)
        if problem.rule is keys.UNKNOWN_KEY and policy.severity_of(project, problem) == "error"
    }
    settled = account.covered.union(account.spoken_for, account.undecided)
    gaps = (
        number
        for number, citation in enumerate(coverage.manuscript.citations)
        if number not in settled and citation.key not in unknown
    )
    found = anchors.uncovered_citations(
        coverage.claims(gaps), coverage, account.covered_privately, project.name
    )
    return [_filed(project, account, problem) for problem in found]


def _filed(project: Project, account: Account, problem: Problem) -> Problem:
    """Under a ledger that ignores it, or else under the main file, so that text can move between chapters."""
    filings = (problem._replace(ledger=ledger.file) for ledger in account.counted)
    ignored = (one for one in filings if policy.is_ignored(project, one))
    return next(ignored, problem._replace(ledger=account.coverage.manuscript.main))


def _newest_last(project: Project, problems: list[Problem]) -> Iterator[Problem]:
    """The baseline excuses a key's first findings, and knows no lines. Git can tell which line is new."""
    allowance = baseline.read(project.root) if problems else {}
    groups: dict[baseline.Key, list[Problem]] = {}
    for problem in problems:
        groups.setdefault(policy.baseline_key(project, problem), []).append(problem)
    for key, group in groups.items():
        if 0 < allowance.get(key, 0) < len(group):
            from ledger_lint.checks.manuscript.recency import novelty

            group.sort(key=lambda one: novelty(project, Point(one.place.file, *one.place.span()[:2])))
            excused = f" The baseline excuses {allowance[key]:,} of this key's {len(group):,}."
            group = [problem._replace(message=problem.message + excused) for problem in group]
        yield from group


def check_records(project: Project, ledger: Ledger, records: Iterable[Entry]) -> Iterator[Outcome]:
    """What is reported in a ledger whose work exists."""
    main = works.work_file(project, ledger)
    assert main is not None
    coverage = coverage_of(project, main)
    library = works.library_of(project, coverage.manuscript, [*_counted(project, main), ledger])
    others = [one for one in _counted(project, main) if one.file < ledger.file and one.level == ledger.level]
    compared = (record for one in (*others, ledger) for record in one.live)
    conflicts = dict(keys.check_dois(compared, library, project.name))
    for record in records:
        yield from anchors.check_anchor(record, coverage, project.name)
        yield from filter(None, [conflicts.get(record)])
        of_key = list(keys.check_recorded_key(record, library, coverage))
        yield from of_key
        if not (policy.standing(project, of_key) or _is_beside_a_mistyped_key(record, coverage)):
            yield from anchors.check_cited(record, coverage, project.name)


def _is_beside_a_mistyped_key(record: Entry, coverage: Coverage) -> bool:
    link, library = coverage.link(record), coverage.library
    if link.citations or not link.is_found or library.gaps:
        return False
    unknown = (one.key for one in coverage.citations_in(link.places[0]) if not coverage.is_known(one))
    return any(library.key_like(key) == record.text("key") for key in unknown)


def anchor_warnings(project: Project, ledger: Ledger, records: list[dict[str, Any]]) -> list[str]:
    """What the Manuscript rules will say about these records, which `ledger` holds."""
    work = works.work_of(project, ledger)
    if work.file is None:
        return [f"The anchor was not checked: {work.missing} does not exist."] if work.missing else []
    ids = {record.get("id") for record in records}
    outcomes = check_records(project, ledger, [record for record in ledger.live if record.id in ids])
    return [policy.to_finding(project, problem).sentence() for problem in policy.standing(project, outcomes)]
