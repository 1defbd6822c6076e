"""Gathers what a change did to the evidence, for the Action's job summary."""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from ledger_lint.checks.history import waivers
from ledger_lint.checks.history.comparison import Comparison, comparison_with
from ledger_lint.checks.history.deletions import Fate, absences
from ledger_lint.checks.history.rules import relation_of
from ledger_lint.engine.states import State, states_of
from ledger_lint.errors import LedgerLintError
from ledger_lint.ledger.model import Entry
from ledger_lint.output.change_report import ChangeReport, RecordChange, Row
from ledger_lint.project.change import bases_of
from ledger_lint.project.model import Project
from ledger_lint.workflows.lint.authors import Authors
from ledger_lint.workflows.lint.change_rows import Rows
from ledger_lint.workflows.lint.quote_filter import QuoteFilter
from ledger_lint.workflows.lint.versions import Version, pairs_of

_ABSENT: dict[Fate, tuple[str, str]] = {
    "deleted": ("deleted", ""),
    "ledger deleted": ("deleted", "with its whole ledger"),
    "dropped": ("deleted", "not withdrawn in the original"),
    "withdrawn": ("withdrawn", "left out of the export"),
    "no original": ("missing", "left the export; not checked whether it was withdrawn"),
    "unreadable": ("missing", "not checked: the file cannot be read in full"),
}
_EDITABLE = """
    claim claim_type contestable contestable_reason importance anchor key doi isbn url relation justification
    retrieved_via provenance
""".split()
"""Only these names are printed, since an unknown field's name could be a piece of a quote."""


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
    # As a named commit, its export is not held against a private ledger of today.
    earlier = earlier and earlier.with_options(earlier.options._replace(rev=base.commit))
    growth = waivers.baseline_growth(project, earlier)
    new_waivers = (*waivers.in_settings(project, earlier), *waivers.in_baseline(project, growth))
    records = tuple(_record_changes(project, comparison))
    try:
        rows = tuple(_rows(project, earlier, comparison, unread))
    except LedgerLintError:
        rows = ()
        unread.append("the sentences, since a file of one version cannot be read")
    return ChangeReport(
        base.label,
        records,
        new_waivers,
        _states(earlier) if earlier else None,
        _states(project),
        tuple(unread),
        rows,
    )


def _rows(
    project: Project, earlier: Project | None, comparison: Comparison, unread: list[str]
) -> Iterator[Row]:
    """Adds to `unread` what cannot be compared."""
    if earlier is None:
        unread.append("the sentences, since the earlier settings cannot be read")
        return
    successors = _successors(project, earlier, comparison)
    versions = [
        (_earlier_version(earlier, project, main, successors), Version(project, main))
        for main in project.works.files_of(one for one in project.ledgers if one.version)
    ]
    ledgers = [*project.visible, *project.private_ledgers, *earlier.visible]
    prose = [one.manuscript.prose for both in versions for one in both if one]
    quotes = QuoteFilter([record for ledger in dict.fromkeys(ledgers) for record in ledger.records], prose)
    rows = Rows(project, earlier, successors, Authors(project, comparison.base.commit), quotes)
    for old, new in versions:
        was, now = ({part.reason for part in one.manuscript.unread} if one else set() for one in (old, new))
        if was != now:
            name = project.name(new.manuscript.main)
            unread.append(f"which sentences came or went, since a version of {name} cannot be read in full")
        for pair in pairs_of(old, new, successors):
            may_be_unread = (now - was and not pair.new) or (was - now and not pair.old)
            if not may_be_unread and (row := rows.of_sentence(old, new, pair)):
                yield row
    yield from rows.of_records()


def _successors(project: Project, earlier: Project, comparison: Comparison) -> dict[Entry, Entry]:
    """Today's version of each record. The comparison has only the ledgers that changed."""
    changed = {one.old.file: one for one in comparison.lineages}
    today = {ledger.file: ledger for ledger in project.visible}
    found: dict[Entry, Entry] = {}
    for ledger in earlier.visible:
        if lineage := changed.get(ledger.file):
            later = [lineage.matches.get(record) for record in lineage.old.records]
        else:
            by_id = today[ledger.file].by_id if ledger.file in today else {}
            later = [by_id.get(record.id or "") for record in ledger.records]
        found |= {old: new for old, new in zip(ledger.records, later, strict=False) if new}
    return found


def _earlier_version(
    earlier: Project, project: Project, main: Path, successors: Mapping[Entry, Entry]
) -> Version | None:
    """The manuscript that the same records were for, under whatever name, or else the one of this name."""
    own = {record for ledger in project.ledgers_of(main) for record in ledger.records}
    same = (one for one in earlier.visible if not own.isdisjoint(map(successors.get, one.records)))
    names = [*earlier.works.files_of(same), main]
    known = sorted(filter(earlier.tree.exists, names), key=lambda one: one != main)
    return Version(earlier, known[0]) if known else None


def _record_changes(project: Project, comparison: Comparison) -> Iterator[RecordChange]:
    def change(kind: str, record: Entry, detail: str = "", file: Path | None = None) -> RecordChange:
        name = project.name(file or record.document.file)
        return RecordChange(kind, name, record.id or "no id", relation_of(record), detail.replace("`", ""))

    rewritten = {(record, field): detail for record, field, detail in comparison.rewrites()}
    for lineage in comparison.lineages:
        for record, fate in absences(project, lineage):
            kind, detail = _ABSENT[fate]
            yield change(kind, record, detail, lineage.file)
        for old, new in lineage.matches.items():
            if new.withdrawn and not old.withdrawn:
                yield change("withdrawn", new)
            elif edited := [field for field in _edited_fields(old, new) if (new, field) not in rewritten]:
                yield change("edited", new, ", ".join(edited))
    yield from (change("rewritten", record, detail) for (record, _), detail in rewritten.items())
    yield from (
        change("added", one, "already withdrawn" if one.withdrawn else "") for one in comparison.added()
    )


def _edited_fields(old: Entry, new: Entry) -> Iterator[str]:
    if old.data != new.data:
        yield from (field for field in _EDITABLE if old.get(field) != new.get(field))
        # An export leaves out the locator's other parts.
        parts = ("page", "section", "figure", "table")
        yield from (part for part in parts if old.get("locator", part) != new.get("locator", part))


def _states(project: Project) -> Counter[State] | None:
    """How many citations have each state. None if no manuscript's citations can be read."""
    try:
        mains = [
            main
            for main in project.works.files_of(one for one in project.ledgers if one.version)
            if project.works.manuscript_at(main).marks_citations
        ]
        return Counter(one.state for main in mains for one in states_of(project, main)) if mains else None
    except LedgerLintError:
        return None
