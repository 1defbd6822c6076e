"""A ledger at an export level, vetted by the linter's own rules before a byte is written."""

import os
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ledger_lint import files
from ledger_lint.checks.history.rules import relation_of
from ledger_lint.checks.ledger.rules import publication
from ledger_lint.checks.manuscript.other_branches import records_of_other_branches
from ledger_lint.document import render
from ledger_lint.document.model import Format, format_of, keep_parsed, parse_text
from ledger_lint.engine.run import check_content
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.files import absolute
from ledger_lint.findings import Problem
from ledger_lint.ledger import levels
from ledger_lint.ledger.matching import match_records
from ledger_lint.ledger.model import Entry, Ledger, Record, ledger_value
from ledger_lint.ledger.projection import Projection, budget_of
from ledger_lint.project import loading, policy
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.project.own_folder import CONFIRMATIONS, SET_UP, own_file
from ledger_lint.project.pairing import pairing_of, stand_in
from ledger_lint.store import write
from ledger_lint.store.exchange.sharing import unchecked_claims
from ledger_lint.store.git_files import require_untracked
from ledger_lint.store.keep import keep
from ledger_lint.store.private.agreeing import note_agreement
from ledger_lint.store.private.catching_up import confirm_late, never_had
from ledger_lint.store.private.renewal import GUARDS, wrong_hashes
from ledger_lint.store.records.adding import as_ledger, shrink_baseline
from ledger_lint.tree import Tree

_GUARDS_AT_FULL = (publication.PUBLIC_QUOTE, publication.COPIED_SOURCE_TEXT)
_MOST_REASONS = 100
_LOWER_LEVEL = " A copy at the level `masked` or `locator` may go anywhere."


class Extent(NamedTuple):
    """How much of a ledger to give out."""

    level: str
    max_words: int | None = None
    include_withdrawn: bool = False
    work: Record | None = None
    """`title` and `type`, for a ledger that has no header."""
    held_back: Mapping[str, Record | None] = {}
    """By id, what to give in a record's place; None for nothing."""
    withdrawn_too: Collection[str] = ()
    """The ids of withdrawn records to give all the same."""
    more: Sequence[Record] = ()
    """Records to give besides, as they are."""


class View(NamedTuple):
    project: Project
    original: Ledger
    export: Ledger
    """What may be given out, as a ledger that stands at the output's path."""

    @property
    def header(self) -> Record:
        return self.export.header.data if self.export.header else {}

    @property
    def records(self) -> list[Record]:
        return [record.data for record in self.export.records]


class Exported(NamedTuple):
    path: Path
    level: str
    format: Format
    records: int
    dropped: tuple[str, ...]
    """Ids that the replaced export had, and this one has not."""
    warnings: tuple[str, ...]


def view(file: Path, out: Path, extent: Extent, options: Options, format: Format = "jsonl") -> View:
    """The header and records that `out` may hold, with those that git has brought from co-authors.

    Refuses wrong hashes and whatever fails the publication check. No setting but `allow-phrases` waives it.
    """
    project, subject = write.read_in_step(file, options)
    original, out = as_ledger(subject), absolute(out)
    projection = _projection(original, out, extent)
    _refuse(project, out, wrong_hashes(original))
    header = projection.header(_header(original, extent.work), project.root)
    value = ledger_value(header, _records(original, projection, extent, out), format)
    export = Ledger(parse_text(out, render.new_text(value, format), format))
    guards = _GUARDS_AT_FULL if extent.level == "full" else GUARDS
    outcomes = check_content(project, export)
    _refuse(project, out, [one for one in outcomes if isinstance(one, Problem) and one.rule in guards])
    has_quotes = any(record.text("quote") for record in export.records)
    if extent.level == "full" and project.is_private(original) and has_quotes:
        require_untracked(project, out, "whole quotes of a private ledger", _LOWER_LEVEL)
    return View(project, original, export)


def _projection(original: Ledger, out: Path, extent: Extent) -> Projection:
    name, level, budget = original.file.name, extent.level, extent.max_words
    if level not in levels.LEVELS:
        raise LedgerLintError("the level must be `full`, `masked` or `locator`.")
    if budget is not None and level != "masked":
        raise LedgerLintError("a word budget goes only with the level `masked`.")
    if budget is not None and not 1 <= budget <= levels.MAX_FOCUS_WORDS:
        raise LedgerLintError(f"the word budget must be 1 to {levels.MAX_FOCUS_WORDS}.")
    if original.version is None:
        raise Refused(f"{name} has a format version newer than this ledger-lint knows; upgrade it.")
    if original.is_redacted:
        if level not in (original.level, "locator") or budget not in (None, budget_of(original)):
            raise Refused(
                f"{name} is a {original.level} export and lacks the whole quotes. "
                f"Ask for the level `{original.level}` with no word budget, or use its private original. "
                "A `full` summary can also take the passages from your own --sources."
            )
        budget = budget_of(original) if level == "masked" else None
    return Projection(level, budget, original.file.parent, out.parent, original.is_redacted)


def _header(original: Ledger, work: Record | None) -> Record:
    if original.header:
        return original.header.data
    if not (work and work.get("title") and work.get("type")):
        raise Refused(
            f"{original.file.name} has no header, and an export needs one. Give --title and --type, "
            "or add a header with `ledger-lint update --header` or the `update_header` tool."
        )
    return {"schema_version": original.version, "work": work}


def _records(original: Ledger, projection: Projection, extent: Extent, out: Path) -> list[Record]:
    value = original.document.value
    if original.strays or not isinstance(value.get("records") if isinstance(value, dict) else [], list):
        raise Refused(f"{original.file.name} is not laid out as a ledger; `ledger-lint` shows where.")
    records, reasons = [], []
    for record in original.records:
        if record.withdrawn and not (extent.include_withdrawn or record.id in extent.withdrawn_too):
            continue
        try:
            if record.id not in extent.held_back:
                records.append(projection.record(record))
            elif earlier := extent.held_back[str(record.id)]:
                records.append(earlier)
        except ValueError as reason:
            reasons.append(f"{record.id or 'A record'}: {reason}.")
    if reasons:
        summary = f"Nothing was written to {out.name}. Mend these records, or leave the word budget out:"
        raise Refused(summary, reasons[:_MOST_REASONS])
    return [*records, *extent.more]


def _refuse(project: Project, out: Path, problems: list[Problem]) -> None:
    if problems:
        raise write.refusal(out, [policy.to_finding(project, problem).sentence() for problem in problems])


def export_ledger(
    file: Path,
    out: Path,
    extent: Extent,
    options: Options,
    force: bool = False,
    format: Format | None = None,
) -> Exported:
    """`force` replaces an earlier export, and nothing else. `format` serves a name that tells none."""
    out = absolute(out)
    if (chosen := format_of(out) or format) is None:
        raise Refused(f"The name {out.name} must end in .jsonl, .json or .yaml.")
    if format not in (None, chosen):
        raise Refused(f"The name {out.name} does not fit the format `{format}`; change one of them.")
    extent, left_out = _for_this_branch(file, out, extent, options)
    origin, original, export = view(file, out, extent, options, chosen)
    left_out += [*_links_out_of(original, export), *unchecked_claims(origin, export)]
    project = Project.of(out, options)
    written = write.vet(project, export.document)
    earlier = _to_replace(project, original, out, force) if os.path.lexists(out) else None
    if own_file(origin, CONFIRMATIONS):
        from ledger_lint.store.confirmations import follow

        follow(origin, original, export)
    write.write_new(out, export.document.to_bytes(), files.read_bytes(out) if earlier else None)
    keep(written.project, written.subject)
    replaced = earlier.records if earlier else []
    if export.is_redacted and origin.is_private(original):
        _note_agreement(original.file, out, earlier, options)
    dropped = sorted(filter(None, (record.id for record in _absent(replaced, export))))
    warnings = [warning.sentence() for warning in written.warnings] + [
        f"{record.id or 'A record'} ({relation_of(record)}) was in the earlier export, but {file.name} does "
        "not have it, even as withdrawn. Restore it there, or the hook will report `record-deleted`."
        for record in _absent(_absent(replaced, export), original)[:_MOST_REASONS]
        if not record.withdrawn
    ]
    # Only what git has covers a citation, so a private record closes its gap when it is exported.
    if earlier:
        warnings += shrink_baseline(project.replacing(earlier), written.project, as_ledger(written.subject))
    return Exported(out, extent.level, chosen, len(export.records), tuple(dropped), (*left_out, *warnings))


def _note_agreement(file: Path, out: Path, earlier: Ledger | None, options: Options) -> None:
    project, subject = write.read(file, options)
    if (export := stand_in(project, as_ledger(subject))) and export.file == out:
        note_agreement(project, as_ledger(subject), export)
        if earlier:
            confirm_late(project, as_ledger(subject), earlier)


def _links_out_of(original: Ledger, export: Ledger) -> list[str]:
    """Refuses to part an analysis from a record that it builds on. One in another ledger gets a warning."""
    reasons, warnings = [], []
    for record in export.records:
        for id in (id for id in record.dependencies.values() if id not in export.by_id):
            if (origin := original.by_id.get(id)) is None:
                warnings.append(f"{record.id} builds on {id}, which is not here. Share its ledger too.")
            elif origin.withdrawn:
                reasons.append(f"{record.id} builds on {id}, which is withdrawn and would be left out.")
            else:
                reasons.append(f"{record.id} builds on {id}, whose claim is only on another branch.")
    if reasons:
        way_out = "Change `derived_from`, or export withdrawn records with --include-withdrawn"
        raise write.refusal(export.file, reasons, f"{way_out} (`include_withdrawn` over MCP)")
    return warnings


def _for_this_branch(file: Path, out: Path, extent: Extent, options: Options) -> tuple[Extent, list[str]]:
    """A tracked export must fit its branch's manuscript, and keep the records that only co-authors have."""
    project, subject = write.read_in_step(file, options)
    keep_parsed(subject.document)
    is_in_git = project.candidates.in_git and out.is_relative_to(project.root)
    if extent.level == "full" or not is_in_git or project.candidates.is_ignored(project.name(out)):
        return extent, []
    earlier = earlier_export(out)
    branches = records_of_other_branches(project, as_ledger(subject), earlier)
    is_alike = earlier and (earlier.level, budget_of(earlier)) == (extent.level, extent.max_words)
    known = {id: record.data for id, record in earlier.by_id.items()} if earlier and is_alike else {}
    notes = [
        f"{id} was left {'as it was' if id in known else 'out'}: its claim is only on the branch {branch}."
        for id, branch in branches.items()
    ]
    extent = extent._replace(held_back={id: known.get(id) for id in branches})
    return _for_co_authors(project, as_ledger(subject), out, extent), notes


def _for_co_authors(project: Project, original: Ledger, out: Path, extent: Extent) -> Extent:
    """The export that git carries keeps their records whose quotes were not found here.

    Where `init` has run it also keeps a record once it is withdrawn, since only so do they learn of that.
    """
    earlier = stand_in(project, original)
    if earlier is None or earlier.file != out:
        return extent
    theirs = never_had(project, original, earlier)
    if theirs and (earlier.level, budget_of(earlier)) != (extent.level, extent.max_words):
        raise Refused(
            f"{out.name} has records that {original.file.name} lacks, so it must keep its level. "
            "`ledger-lint restore` says which sources they need."
        )
    exported = pairing_of(project, original, earlier).twins if own_file(project, SET_UP) else ()
    return extent._replace(more=[one.data for one in theirs], withdrawn_too={str(one.id) for one in exported})


def _to_replace(project: Project, original: Ledger, out: Path, force: bool) -> Ledger:
    name = files.display_name(out)
    earlier = None if files.resolved(out) == files.resolved(original.file) else earlier_export(out)
    if earlier is None:
        why = "It is not an earlier export" if force else "Choose a new name"
        raise Refused(f"{name} already exists. {why}; it was left alone.")
    if why_not := _why_it_is_an_original(project, earlier, original):
        raise Refused(f"{name} {why_not}, so an export never replaces it. Are the two paths swapped?")
    if not force:
        raise Refused(
            f"{name} already exists. Choose a new name, or replace that "
            "earlier export with `ledger-lint export --force` (`force` over MCP)."
        )
    return earlier


def _why_it_is_an_original(project: Project, earlier: Ledger, source: Ledger) -> str | None:
    """A ledger that was once converted by exporting it has an export's header, and is a working ledger."""
    if project.is_private(earlier):
        return "is a private ledger"
    if project.name(earlier.file) in (own.export_of for own in project.settings.ledgers.values()):
        return "is the original of an export"
    if not earlier.is_redacted and (source.is_redacted or _absent(earlier.records, source)):
        return f"holds whole quotes that {source.file.name} does not"
    return None


def _absent(records: list[Entry], ledger: Ledger) -> list[Entry]:
    """By content, since the id of a deleted record is soon used again."""
    kept = match_records(records, ledger.records, trust_ids=True)
    return [record for record in records if record not in kept]


def earlier_export(out: Path) -> Ledger | None:
    found = (
        loading.load(Tree(), absolute(out), forced=False) if os.path.isfile(out) and format_of(out) else None
    )
    return found if isinstance(found, Ledger) and found.level in levels.LEVELS else None
