"""How the ledgers of a run stand to each other as originals and exports."""

import os
from pathlib import Path

from ledger_lint import files
from ledger_lint.findings import Problem, Rule
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.memo import computed_once
from ledger_lint.project.model import Project


def original_name(project: Project, ledger: Ledger) -> str:
    """One name for a ledger and all its exports, whether or not the original is here."""
    original = project.original_of(ledger)
    return (
        project.name(original.file)
        if original
        else project.settings_for(ledger).export_of or project.name(ledger.file)
    )


def filed_under(project: Project, ledger: Ledger) -> Path:
    """The file whose waivers and baseline entries apply to the ledger's open work, in every clone alike.

    That is its original, unless a clone that lacks the original could not tell its name.
    """
    original = project.original_of(ledger) or ledger
    unnamed = (one for one in tracked_exports(project, original) if not project.settings_for(one).export_of)
    return next((one.file for one in unnamed), project.root / original_name(project, ledger))


def is_waived(project: Project, ledger: Ledger, record: Entry, rule: Rule) -> bool:
    """Whether the settings waive a rule for this record, in the ledger or in the one it is filed under."""
    if not project.settings.ledgers:
        return False
    names = map(project.name, (ledger.file, filed_under(project, ledger)))
    return any(rule.name in project.settings.for_ledger(one).ignore.get(record.id or "", ()) for one in names)


@computed_once
def repeats(project: Project) -> dict[Ledger, set[str]]:
    """For each export whose original or sibling is linted too, the ids of the records that it repeats."""
    seen: dict[str, list[Ledger]] = {}
    repeated: dict[Ledger, set[str]] = {}
    names = {ledger: original_name(project, ledger) for ledger in project.ledgers}
    for ledger in sorted(names, key=lambda one: (names[one] != project.name(one.file), one.is_redacted)):
        if earlier := seen.setdefault(names[ledger], []):
            known = {(one.id, one.text("quote_hash")) for other in earlier for one in other.records}
            repeated[ledger] = {
                id for id, one in ledger.by_id.items() if (id, one.text("quote_hash")) in known
            }
        earlier.append(ledger)
    return repeated


def tracked_exports(project: Project, original: Ledger) -> list[Ledger]:
    """Those that stand in git for a ledger that git does not have."""
    return [] if project.is_shared(original) else _shared_exports(project).get(original, [])


@computed_once
def _shared_exports(project: Project) -> dict[Ledger | None, list[Ledger]]:
    by_original: dict[Ledger | None, list[Ledger]] = {}
    for export in (one for one in project.visible if one.level and project.is_shared(one)):
        by_original.setdefault(project.original_of(export), []).append(export)
    return by_original


def absent_originals(project: Project) -> dict[Ledger, Path]:
    """For each export whose private ledger is not in this clone, where the settings say that it belongs."""
    named = ((one, project.settings_for(one).export_of) for one in project.visible if one.is_redacted)
    places = (
        (one, files.absolute(project.root / name))
        for one, name in named
        if name and name in project.candidates.private
    )
    absent = (
        (one, file)
        for one, file in places
        if file.is_relative_to(project.boundary) and not os.path.lexists(file)
    )
    return (
        dict(sorted(absent, key=lambda pair: pair[0].level != "locator")) if project.candidates.in_git else {}
    )


def is_outside_the_commit(project: Project, ledger: Ledger, record: Entry) -> bool:
    """Whether a private record is no part of the commit being judged, because its export lacks it so far."""
    from ledger_lint.ledger.projection import is_exported_as

    exports = [] if project.tree.is_disk else tracked_exports(project, ledger)
    return bool(exports) and not any(is_exported_as(record, export) for export in exports)


def until_exported(problem: Problem) -> Problem:
    return problem._replace(
        severity="warning", help=f"{problem.help} It will be an error once it is exported."
    )


@computed_once
def neighbours_of(project: Project, ledger: Ledger) -> list[Ledger]:
    """Those that the caller named, or else the project's. An export counts only if its original is absent."""
    if named := project.options.related:
        others = {files.resolved(file): file for file in named}
        others.pop(files.resolved(ledger.file), None)
        loaded = (project.load(files.absolute(file), forced=True) for file in others.values())
        return [one for one in loaded if isinstance(one, Ledger)]
    by_original = {original_name(project, ledger): ledger}
    for one in sorted(project.visible, key=lambda one: one.level is not None):
        by_original.setdefault(original_name(project, one), one)
    return list(by_original.values())[1:]
