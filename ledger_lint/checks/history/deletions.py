"""Decides which missing records are deletions, and runs the History rules."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Literal, NamedTuple

from ledger_lint.checks.history import rules as rules
from ledger_lint.checks.history.comparison import Comparison, Lineage, comparison_with
from ledger_lint.checks.history.rules import EVIDENCE_REWRITTEN, RECORD_DELETED
from ledger_lint.findings import Outcome, Skipped
from ledger_lint.ledger.matching import content_of, match_records
from ledger_lint.ledger.model import Entry
from ledger_lint.project.change import Base, bases_of, common_ancestor
from ledger_lint.project.model import Project
from ledger_lint.project.own_folder import SET_UP, own_file

Fate = Literal["deleted", "ledger deleted", "dropped", "withdrawn", "no original", "unreadable"]
"""A record that left an export was `dropped` or `withdrawn`, as its original tells."""

_UNSURE: dict[Fate, str] = {
    "no original": "records have left this export, and only its original can tell if they were withdrawn",
    "unreadable": "part of the file cannot be read, so the records that seem to be gone may be there",
}


class Absence(NamedTuple):
    record: Entry
    fate: Fate


def check_history(project: Project) -> Iterator[Outcome]:
    found = bases_of(project)
    if found.failure:
        for file in [ledger.file for ledger in project.ledgers] or [project.root]:
            yield from (Skipped(rule, file, found.failure) for rule in (RECORD_DELETED, EVIDENCE_REWRITTEN))
    results = [list(_check(project, comparison_with(project, base))) for base in found.bases]
    reported = _done_on_the_remote(project, found.bases, results)
    for outcomes in results:
        # During a merge, both parents may have had what is lost.
        yield from (outcome for mark, outcome in outcomes if mark is None or mark not in reported)
        reported.update(mark for mark, _ in outcomes)


def _done_on_the_remote(
    project: Project, bases: Sequence[Base], results: list[list[tuple[Hashable, Outcome]]]
) -> set[Hashable]:
    """When a push merges what the remote has, one side's changes were judged already, as they got there."""
    if not (project.options.push and len(bases) > 1 and (ancestor := common_ancestor(project, bases))):
        return set()
    since_they_parted = {mark for mark, _ in _check(project, comparison_with(project, ancestor))}
    return since_they_parted - set.intersection(*({mark for mark, _ in outcomes} for outcomes in results))


def _check(project: Project, comparison: Comparison) -> Iterator[tuple[Hashable, Outcome]]:
    since = comparison.base.label
    for file in comparison.unreadable:
        for rule in (RECORD_DELETED, EVIDENCE_REWRITTEN):
            yield None, Skipped(rule, file, f"its version at {since} cannot be read in full")
    for record, field, change in comparison.rewrites():
        yield (record, field), rules.evidence_rewritten(record, field, change, since)
    deleted = {(one.file, record.id) for one in comparison.lineages for record in one.missing}
    for lineage in comparison.lineages:
        file, name = lineage.file, project.name(lineage.file)
        gone = absences(project, lineage)
        if lost := [record for record, fate in gone if fate == "ledger deleted"]:
            yield file, rules.ledger_deleted(lost, file, name, since)
        original = project.original_of(lineage.new) if gone and lineage.new and lineage.new.level else None
        for record, fate in gone:
            if fate in _UNSURE:
                yield None, Skipped(RECORD_DELETED, file, _UNSURE[fate], [record.id])
            elif fate == "deleted" or (
                fate == "dropped" and original and (original.file, record.id) not in deleted
            ):
                mark = file, record.id, record.text("key") or content_of(record)
                yield mark, rules.record_deleted(record, file, name, since, from_export=fate == "dropped")


def absences(project: Project, lineage: Lineage) -> list[Absence]:
    """What became of each record that no ledger has taken over."""
    missing, new = lineage.missing, lineage.new
    if not missing:
        return []
    fate: Fate = "deleted"
    if new is None and not project.tree.has(lineage.file):
        fate = "ledger deleted"
    elif lineage.file in project.unreadable or (new and not new.is_whole and new.document.text.strip()):
        fate = "unreadable"
    elif new and new.level is not None:
        return _left_out(project, lineage)
    return [Absence(record, fate) for record in missing]


def _left_out(project: Project, export: Lineage) -> list[Absence]:
    live = [record for record in export.missing if not record.withdrawn]
    original = project.original_of(export.new) if export.new else None
    if original is None or not original.is_whole:
        # Where `init` has run, a withdrawn record stays in the export.
        is_ours = own_file(project, SET_UP) and export.new and project.settings_for(export.new).export_of
        return [Absence(record, "deleted" if is_ours else "no original") for record in live]
    sources = match_records(export.old.records, original.records, trust_ids=True)
    return [
        Absence(record, "withdrawn" if record in sources and sources[record].withdrawn else "dropped")
        for record in live
    ]
