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
from ledger_lint.project.pairing import fields_changed, pairing_of, shown_in, stand_in, twins_of
from ledger_lint.project.unsupported import Unsupported, reports_on
from ledger_lint.review.basis import record_digest

_VARY_BY_EXPORT = {"quote", "analysis", "source_code"}
"""By its level, and by the folder that its paths start from."""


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
    private = [
        one
        for ledger in project.ledgers_of(main)
        if ledger not in counted
        for one in current_records(project, ledger)
    ]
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
    """The live records, less those of which its original or its export has a later version."""
    original = project.original_of(ledger)
    if original is None and ledger.is_redacted:
        return _not_overtaken(project, ledger)
    if original is None:
        export = stand_in(project, ledger)
        newer = pairing_of(project, ledger, export).newer if export else ()
        return [record for record in ledger.live if record not in newer] if newer else ledger.live
    if not original.is_whole:
        return ledger.live
    pairing = pairing_of(project, original, ledger)
    stale = {
        own.id: twin
        for own, twin in pairing.differing.items()
        if own not in pairing.newer
        and (own.withdrawn or _digest_in(project, ledger, own) != record_digest(twin))
    }
    if not stale or _is_an_earlier_commit(project):
        return ledger.live
    from ledger_lint.checks.manuscript.other_branches import records_of_other_branches

    elsewhere = records_of_other_branches(project, original, ledger)
    outdated = {twin for id, twin in stale.items() if id not in elsewhere}
    return [record for record in ledger.live if record not in outdated]


def _not_overtaken(project: Project, export: Ledger) -> list[Entry]:
    """Where the original is absent, the export that every write renews tells what has become of a record."""
    main = project.works.file_of(export)
    siblings = project.ledgers_of(main) if main else []
    renewed = [one for one in siblings if one.level == "locator" and project.settings_for(one).export_of]
    overtaken = {
        own
        for later in (() if export in renewed else renewed)
        for own, twin in twins_of(export, later).items()
        if own.id == twin.id and fields_changed(own.data, twin.data) - _VARY_BY_EXPORT
    }
    return [record for record in export.live if record not in overtaken]


def _digest_in(project: Project, export: Ledger, record: Entry) -> str:
    return record_digest(Entry(export.document, (), shown_in(project, export, record) or record.data))


def _is_an_earlier_commit(project: Project) -> bool:
    """A private ledger is as it is today, which says nothing against another commit's export."""
    return bool(project.options.rev) and project.options.rev != git.commit_of(project.root, "HEAD")
