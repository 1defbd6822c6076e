"""What a locator export must hold once its private original has changed.

It shows no source text, so every write renews it. It keeps what only co-authors have, and a withdrawn record
stays in it, so that the withdrawal reaches them.
"""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint.checks.ledger.rules import LedgerInput, publication, quotes, shape
from ledger_lint.checks.manuscript.other_branches import records_of_other_branches
from ledger_lint.document import splice, values
from ledger_lint.document.model import ValuePlace
from ledger_lint.engine.run import check_content
from ledger_lint.findings import Problem
from ledger_lint.ledger.model import Entry, Ledger, Record
from ledger_lint.project import policy
from ledger_lint.project.exports import tracked_exports
from ledger_lint.project.loading import Subject
from ledger_lint.project.model import Project
from ledger_lint.project.pairing import ever_committed, shown_in, stand_in, twins_of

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


def renewable_exports(project: Project, subject: Subject) -> list[Ledger]:
    if not (isinstance(subject, Ledger) and stand_in(project, subject)):
        return []
    exports = tracked_exports(project, subject)
    return [one for one in exports if one.level == "locator" and one.is_whole and not one.strays]


def renewed(project: Project, old: Subject, old_export: Ledger) -> Renewal:
    """`project` has the files as a write leaves them. `old` and `old_export` are as it found them."""
    original, export = (project.load(one.file, forced=True) for one in (old, old_export))
    assert isinstance(old, Ledger) and isinstance(original, Ledger) and isinstance(export, Ledger)
    twins = twins_of(original, export)
    removed = _removed(old, original, export, twins)
    due = dict(_due(project, original, export, twins))
    held_back = _with_wrong_hashes(original, due) if due else {}
    while True:
        fit = {own: data for own, data in due.items() if own not in held_back}
        new = Ledger(splice.rewrite(export.document, with_changes(export, fit, twins, removed)))
        if not (faults := dict(_faults(project, new, fit, twins))):
            break
        held_back |= faults
    before = [one.data for one in (*old.records, old.header) if one] if held_back else []
    written = (problem for own, problem in held_back.items() if own.data not in before)
    leaks = [problem for problem in written if problem.rule.family == "Publication"]
    return Renewal(original.file, new, held_back, leaks)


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
    project: Project, original: Ledger, export: Ledger, twins: dict[Entry, Entry]
) -> Iterator[tuple[Entry, Record]]:
    absent = [one for one in original.live if one not in twins and one.id and one.id not in export.by_id]
    # What git once had in the export and has no more was taken out on purpose, or is on another branch.
    gone = ever_committed(project, export, absent)
    shown = {own: shown_in(project, export, own) for own in (*twins, *absent) if own not in gone}
    due = {own: data for own, data in shown.items() if own not in twins or data != twins[own].data}
    elsewhere = records_of_other_branches(project, original, export) if due else {}
    return ((own, data) for own, data in due.items() if own.id not in elsewhere)


def _with_wrong_hashes(original: Ledger, due: Collection[Entry]) -> dict[Entry, Problem]:
    faults = {problem.record: problem for problem in wrong_hashes(original)}
    return {record: faults[record.id] for record in due if record.id in faults}


def wrong_hashes(original: Ledger) -> list[Problem]:
    outcomes = quotes.check_quotes.run(LedgerInput(original, original.own_level))
    wrong = (quotes.HASH_MISMATCH, quotes.HASH_UNSUPPORTED)
    return [one for one in outcomes if isinstance(one, Problem) and one.rule in wrong]


def with_changes(
    export: Ledger, changes: dict[Entry, Record], twins: dict[Entry, Entry], removed: Collection[Entry]
) -> Any:
    replaced = ((twins[own].path, data) for own, data in changes.items() if own in twins)
    value = values.with_values(export.document.value, replaced)
    added = [data for own, data in changes.items() if own not in twins]
    if not (added or removed):
        return value
    places = {record.path[-1] for record in removed}
    items = values.dig(value, *export.records_path) or ()
    left = [item for index, item in enumerate(items) if index not in places]
    return values.with_values(value, [(export.records_path, [*left, *added])])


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
