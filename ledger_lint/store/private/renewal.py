"""What a locator export must hold once its private original has changed.

It shows no source text, so every write renews it. It keeps what only co-authors have, and a withdrawn record
stays in it, so that the withdrawal reaches them.
"""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from ledger_lint.checks.ledger.rules import LedgerInput, publication, quotes, shape
from ledger_lint.checks.manuscript.other_branches import records_of_other_branches
from ledger_lint.checks.manuscript.report import coverage_report
from ledger_lint.document import splice
from ledger_lint.document.model import ValuePlace
from ledger_lint.engine.run import check_content
from ledger_lint.findings import Problem
from ledger_lint.ledger.copied import own_parts, share_a_run
from ledger_lint.ledger.hashes import normal_form
from ledger_lint.ledger.model import Entry, Ledger, Record
from ledger_lint.project import policy
from ledger_lint.project.exports import tracked_exports
from ledger_lint.project.loading import Subject
from ledger_lint.project.model import Project
from ledger_lint.project.pairing import (
    bases_of,
    fields_changed,
    pairing_of,
    shown_in,
    stand_in,
    twins_of,
    with_fields_from,
)
from ledger_lint.store.content import with_changes
from ledger_lint.text.messages import some_of

# A field that the schema does not know could hold anything, such as a quote under a misspelt key.
GUARDS = (publication.PUBLIC_QUOTE, publication.COPIED_SOURCE_TEXT, shape.SCHEMA)
"""The rules that no setting waives for an export below the level `full`."""


class Renewal(NamedTuple):
    original: Path
    export: Ledger
    held_back: dict[Entry, Problem]
    """The original's records that are not fit to be exported, each with its first fault."""
    leaks: list[Problem]
    """Those of the faults that are source text which this very write has brought in."""
    unasked: list[str]
    """The ids of the records that were exported, though this write did not change them."""

    @property
    def sentences(self) -> Iterator[str]:
        if self.unasked:
            yield f"Also exported {some_of(self.unasked)}, which the export lacked or had otherwise."
        for record, problem in self.held_back.items():
            yield f"{record.id or 'The header'} was not exported, as it fails `{problem.rule.name}`."


def renewable_exports(project: Project, subject: Subject) -> list[Ledger]:
    if not (isinstance(subject, Ledger) and stand_in(project, subject)):
        return []
    exports = tracked_exports(project, subject)
    return [one for one in exports if one.level == "locator" and one.is_whole and not one.strays]


def renewed(before: Project, project: Project, old: Subject, old_export: Ledger) -> Renewal:
    """`project` has the files as a write leaves them. The others are as it found them."""
    original, export = (project.load(one.file, forced=True) for one in (old, old_export))
    assert isinstance(old, Ledger) and isinstance(original, Ledger) and isinstance(export, Ledger)
    pairing = pairing_of(before, old, old_export)
    twins = _twins_after(original, export, pairing.twins)
    removed = _removed(old, original, export, twins)
    unclear = {own.id: own for own in pairing.unclear}
    due = dict(_due(project, original, export, twins, unclear))
    held_back = _with_wrong_hashes(original, due) if due else {}
    while True:
        fit = {own: data for own, data in due.items() if own not in held_back}
        changes = {twins[own]: data for own, data in fit.items() if own in twins} | dict.fromkeys(removed)
        added = [data for own, data in fit.items() if own not in twins]
        new = Ledger(splice.rewrite(export.document, with_changes(export, changes, added)))
        if not (
            faults := dict(_faults(project, new, fit, twins))
            or dict(_with_replaced_quotes(project, old, fit))
        ):
            break
        held_back |= faults
    earlier = {own.id: own.data for own in (*old.records, old.header) if own}
    written = (problem for own, problem in held_back.items() if own.data != earlier.get(own.id))
    leaks = [problem for problem in written if problem.rule.family == "Publication"]
    unasked = [own.id for own in fit if own.id and own.data == earlier.get(own.id)]
    return Renewal(original.file, new, held_back, leaks, unasked)


def _twins_after(new: Ledger, export: Ledger, earlier: dict[Entry, Entry]) -> dict[Entry, Entry]:
    """An update can change a record past recognition, but never its id."""
    twins = twins_of(new, export)
    by_id = {own.id: export.by_id.get(twin.id) for own, twin in earlier.items() if own.id and twin.id}
    free = set(export.records).difference(twins.values())
    found = ((record, by_id.get(record.id or "")) for record in new.records if record not in twins)
    return twins | {record: twin for record, twin in found if twin and twin in free}


def _removed(old: Ledger, new: Ledger, export: Ledger, twins: dict[Entry, Entry]) -> list[Entry]:
    """The export's versions of the records that the write moved to another ledger."""
    if len(new.records) >= len(old.records):
        return []
    left_alone = set(export.records).difference(twins.values())
    exported = twins_of(old, export)
    # A record also leaves the ledger when a co-author has given it a quote that cannot be found here.
    return [
        twin
        for own, twin in exported.items()
        if twin in left_alone and own.get("quote_hash") == twin.get("quote_hash")
    ]


def _due(
    project: Project,
    original: Ledger,
    export: Ledger,
    twins: dict[Entry, Entry],
    unclear: Mapping[str | None, Entry],
) -> Iterator[tuple[Entry, Record]]:
    """Of a record that was `unclear` before the write, only what the write changed is due."""
    absent = [one for one in original.live if one not in twins and one.id and one.id not in export.by_id]
    shown = {own: shown_in(project, export, own) for own in (*twins, *_wanted(project, original, absent))}
    for own in (own for own in twins if own.id in unclear):
        changed = fields_changed(shown_in(project, export, unclear[own.id]), shown[own])
        shown[own] = with_fields_from(twins[own].data, shown[own], changed)
    due = {own: data for own, data in shown.items() if own not in twins or data != twins[own].data}
    elsewhere = records_of_other_branches(project, original, export) if due else {}
    return ((own, data) for own, data in due.items() if own.id not in elsewhere)


def _wanted(project: Project, original: Ledger, absent: list[Entry]) -> list[Entry]:
    """A record that the export once had and has no more goes back only if a citation needs it."""
    bases, main = bases_of(project, original) if absent else {}, project.works.file_of(original)

    def is_needed(record: Entry) -> bool:
        report = coverage_report(project, main) if main else None
        return bool(report and report.covered_privately.intersection(report.coverage.link(record).citations))

    return [record for record in absent if record not in bases or is_needed(record)]


def _with_replaced_quotes(
    project: Project, old: Ledger, due: Collection[Entry]
) -> Iterator[tuple[Entry, Problem]]:
    """The publication check knows only the quotes that the ledger has now."""
    for own in due:
        was = old.by_id.get(own.id or "")
        if was and was.get("quote") != own.get("quote"):
            quote = normal_form(was.text("quote") or "")
            for path, text in publication.own_words(own):
                if any(share_a_run(part, quote) for part in own_parts(text, project.allowed_phrases)):
                    rule, help = publication.COPIED_SOURCE_TEXT, "Reword it."
                    yield own, publication.at_own_words(rule, own, path, "repeats its earlier quote.", help)


def _with_wrong_hashes(original: Ledger, due: Collection[Entry]) -> dict[Entry, Problem]:
    faults = {problem.record: problem for problem in wrong_hashes(original)}
    return {record: faults[record.id] for record in due if record.id in faults}


def wrong_hashes(original: Ledger) -> list[Problem]:
    outcomes = quotes.check_quotes.run(LedgerInput(original, original.own_level))
    wrong = (quotes.HASH_MISMATCH, quotes.HASH_UNSUPPORTED)
    return [one for one in outcomes if isinstance(one, Problem) and one.rule in wrong]


def _faults(
    project: Project, export: Ledger, changes: dict[Entry, Record], twins: dict[Entry, Entry]
) -> Iterator[tuple[Entry, Problem]]:
    """The errors that these changes bring into the export. What it showed before is out already."""
    by_id = {own.id: own for own in changes}
    for problem in check_content(project.replacing(export), export) if changes else ():
        if not (isinstance(problem, Problem) and isinstance(problem.place, ValuePlace)):
            continue
        entry = export.entry_at(problem.place.path)
        if entry is None or (own := by_id.get(entry.id)) is None or not _is_error(project, problem):
            continue
        field = problem.place.path[len(entry.path) :]
        if own not in twins or twins[own].get(*field) != entry.get(*field):
            yield own, problem


def _is_error(project: Project, problem: Problem) -> bool:
    is_unwaived = bool(policy.unwaived(project, [problem]))
    return problem.rule in GUARDS or (is_unwaived and policy.severity_of(project, problem) == "error")
