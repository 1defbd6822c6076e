"""Which of a work's citations its records cover, and which of their sentences have changed."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ledger_lint import git
from ledger_lint.checks.manuscript.linking import counted_ledgers, coverage_of
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.manuscript.claims.coverage import Coverage
from ledger_lint.manuscript.claims.statements import Difference
from ledger_lint.memo import computed_once
from ledger_lint.project.model import Project
from ledger_lint.project.unsupported import Unsupported, reports_on
from ledger_lint.review.basis import record_digest


class Change(NamedTuple):
    place: range
    """The sentences that the remembered ones have become."""
    sentence: int
    """The one to point at: the first of those, or else the changed one that holds their citation."""
    difference: Difference


class CoverageReport(NamedTuple):
    """Citations are given by their number in the manuscript."""

    coverage: Coverage
    counted: list[Ledger]
    """The ledgers that a fresh clone has; all of them if it has none."""
    covered: dict[int, list[Entry]]
    pending_anchor: dict[int, Entry]
    """Covered once this record's anchor is mended."""
    covered_privately: set[int]
    undecided: dict[int, Entry]
    """Perhaps covered by this record."""
    changes: dict[Entry, Change]
    unsupported: dict[int, Unsupported]


@computed_once
def coverage_report(project: Project, main: Path) -> CoverageReport:
    coverage, counted = coverage_of(project, main), counted_ledgers(project, main)
    records = [record for ledger in counted for record in current_records(project, ledger)]
    private = [one for ledger in project.ledgers_of(main) if ledger not in counted for one in ledger.live]
    covered = coverage.covering(records)
    intact = {
        number for number, own in covered.items() if not all(coverage.link(one).is_changed for one in own)
    }
    undecided: dict[int, Entry] = {}
    for record in records:
        free = [one for one in coverage.undecidable(record) if one not in covered and one not in undecided]
        undecided |= dict.fromkeys(free[:1], record)
    return CoverageReport(
        coverage=coverage,
        counted=counted,
        covered=covered,
        pending_anchor=coverage.pending_anchor(records, set(covered)),
        covered_privately=coverage.covering(private).keys() - covered.keys(),
        undecided=undecided,
        changes=dict(_changes(coverage, [*records, *private], intact)),
        unsupported=reports_on(project, coverage),
    )


def _changes(coverage: Coverage, records: list[Entry], intact: set[int]) -> Iterator[tuple[Entry, Change]]:
    for record in records:
        if change := coverage.change_of(record, intact):
            place, difference = change
            citing, old = coverage.citing_sentences(record, place), difference.old
            is_elsewhere = citing and old.citing and old.sentence == difference.new.sentence
            yield record, Change(place, citing[0] if is_elsewhere else place.start, difference)


@computed_once
def current_records(project: Project, ledger: Ledger) -> list[Entry]:
    """The live records, less those of an export that were withdrawn or changed in its original since."""
    original = project.original_of(ledger)
    if original is None or not original.is_whole:
        return ledger.live
    pairs = ((record, original.by_id.get(record.id or "")) for record in ledger.live)
    stale = {
        old.id for old, new in pairs if new and (new.withdrawn or record_digest(new) != record_digest(old))
    }
    if not stale or _is_an_earlier_commit(project):
        return ledger.live
    from ledger_lint.checks.manuscript.other_branches import records_of_other_branches

    stale.difference_update(records_of_other_branches(project, original, ledger))
    return [record for record in ledger.live if record.id not in stale]


def _is_an_earlier_commit(project: Project) -> bool:
    """A private ledger is as it is today, which says nothing against another commit's export."""
    return bool(project.options.rev) and project.options.rev != git.commit_of(project.root, "HEAD")
