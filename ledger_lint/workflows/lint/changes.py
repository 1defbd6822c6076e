"""Gathers what a change did to the evidence, for the Action's job summary."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ledger_lint.checks.history import waivers
from ledger_lint.checks.history.comparison import Comparison, comparison_with
from ledger_lint.checks.history.deletions import Fate, absences
from ledger_lint.checks.history.rules import relation_of
from ledger_lint.engine.states import State, states_of
from ledger_lint.errors import LedgerLintError
from ledger_lint.ledger.model import Entry
from ledger_lint.output.change_report import ChangeReport, RecordChange
from ledger_lint.project.change import bases_of
from ledger_lint.project.model import Project

_ABSENT: dict[Fate, tuple[str, str]] = {
    "deleted": ("deleted", ""),
    "ledger deleted": ("deleted", "with its whole ledger"),
    "dropped": ("deleted", "not withdrawn in the original"),
    "withdrawn": ("withdrawn", "left out of the export"),
    "no original": ("missing", "left the export; not checked whether it was withdrawn"),
    "unreadable": ("missing", "not checked: the file cannot be read in full"),
}


def change_report_of(project: Project) -> ChangeReport:
    """What changed since `project.options.since`. During a merge, since the first parent."""
    if project.options.since is None:
        return ChangeReport()
    found = bases_of(project)
    if not found.bases:
        return ChangeReport(not_checked=(found.failure,) if found.failure else ())
    base = found.bases[0]
    comparison = comparison_with(project, base)
    unread = [f"the earlier version of {project.name(file)} cannot be read" for file in comparison.unreadable]
    unread += filter(None, [found.failure])
    earlier = waivers.project_at(project, base.commit)
    growth = waivers.baseline_growth(project, earlier)
    new_waivers = (*waivers.in_settings(project, earlier), *waivers.in_baseline(project, growth))
    records = tuple(_record_changes(project, comparison))
    return ChangeReport(
        base.label,
        records,
        new_waivers,
        _states(earlier) if earlier else None,
        _states(project),
        tuple(unread),
    )


def _record_changes(project: Project, comparison: Comparison) -> Iterator[RecordChange]:
    def change(kind: str, record: Entry, detail: str = "", file: Path | None = None) -> RecordChange:
        name = project.name(file or record.document.file)
        return RecordChange(kind, name, record.id or "no id", relation_of(record), detail.replace("`", ""))

    for lineage in comparison.lineages:
        for record, fate in absences(project, lineage):
            kind, detail = _ABSENT[fate]
            yield change(kind, record, detail, lineage.file)
        for old, new in lineage.matches.items():
            if new.withdrawn and not old.withdrawn:
                yield change("withdrawn", new)
    yield from (change("rewritten", record, detail) for record, _, detail in comparison.rewrites())
    yield from (
        change("added", one, "already withdrawn" if one.withdrawn else "") for one in comparison.added()
    )


def _states(project: Project) -> Counter[State] | None:
    """How many citations have each state. None if no manuscript's citations can be read."""
    try:
        works = dict.fromkeys(project.works.file_of(one) for one in project.ledgers if one.version)
        mains = [main for main in works if main and project.works.manuscript_at(main).marks_citations]
        return Counter(one.state for main in mains for one in states_of(project, main)) if mains else None
    except LedgerLintError:
        return None
