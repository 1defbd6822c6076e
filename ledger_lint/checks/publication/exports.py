"""Whether exports are current."""

import re
from collections.abc import Iterator

from ledger_lint import files
from ledger_lint.findings import Outcome, Rule, Skipped
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.ledger.projection import budget_of, is_exported_as
from ledger_lint.project.model import Project
from ledger_lint.project.pairing import Pairing, deleted_by_hand, pairing_of, stand_in
from ledger_lint.text.messages import some_of

STALE_EXPORT = Rule(
    "stale-export",
    "Publication",
    "A public ledger no longer matches its private original.",
    """Records were added, changed or withdrawn since the export, or the export itself was edited, so readers
check other evidence than you hold. The original is the ledger that `export-of` names, or else the full
ledger with the same work title. Where it is absent, as in CI, this is not checked. What git has brought
from co-authors is no fault, and your next write takes it in.

A locator export in git is renewed by every write, so this follows an edit by hand, or a commit that leaves
the export out. Run the `ledger-lint export ... --force` command that the finding gives.""",
    "warning",
)
_HEADER_TEXT = (("schema_version",), ("work", "title"), ("work", "type"), ("description",), ("notes",))


def check_exports(project: Project) -> Iterator[Outcome]:
    for export in (ledger for ledger in project.ledgers if ledger.is_redacted):
        if (original := project.original_of(export)) is None:
            yield Skipped(
                STALE_EXPORT, export.file, "its private original is not here, or `export-of` is needed"
            )
        elif not (original.is_whole and export.is_whole):
            yield Skipped(STALE_EXPORT, export.file, "it or its private original does not parse")
        elif export.header:
            yield from _compare(project, original, export, export.header)


def _compare(project: Project, original: Ledger, export: Ledger, header: Entry) -> Iterator[Outcome]:
    pairing = pairing_of(project, original, export)
    groups = _not_exported(project, original, export, pairing)
    is_carried = pairing.only_exported and export is stand_in(project, original)
    ours = (
        deleted_by_hand(project, original, export, pairing.twins).values()
        if is_carried
        else pairing.only_exported
    )
    groups["only in the export"] = sorted(record.id for record in ours if record.id)
    if theirs := [one.id for one in pairing.only_exported if not (one in ours or one.withdrawn)]:
        reason = f"{original.file.name} lacks these records; `ledger-lint restore` brings them in"
        yield Skipped(STALE_EXPORT, export.file, reason, theirs)
    differences = [f"{some_of(ids)} {state}" for state, ids in groups.items() if ids]
    is_header_due = original.header in pairing.differing and original.header not in pairing.newer
    if is_header_due and any(export.header_text(*key) != original.header_text(*key) for key in _HEADER_TEXT):
        differences.append("the header changed")
    if differences:
        message = f"This export no longer matches {original.file.name}: {'; '.join(differences)}."
        names = files.display_name(original.file), files.display_name(export.file)
        help = f"If you mean to publish the changes, run `{export_command(export, names)}`."
        if groups["only in the export"]:
            help = f"Exporting drops what only the export has, so bring the original up to date first. {help}"
        yield header.problem(STALE_EXPORT, (), message, help)


def _not_exported(
    project: Project, original: Ledger, export: Ledger, pairing: Pairing
) -> dict[str, list[str]]:
    """The ids of the records that the export lacks or has as they were, by what became of them."""
    groups: dict[str, list[str]] = {"not exported yet": [], "changed": [], "withdrawn since": []}
    for id, record in sorted(original.by_id.items(), key=lambda pair: pair[1].path):
        if (exported := pairing.twins.get(record)) is None:
            groups["not exported yet"] += [] if record.withdrawn else [id]
        elif record in pairing.differing and record not in pairing.newer:
            if record.withdrawn and not exported.withdrawn:
                groups["withdrawn since"].append(id)
            elif not is_exported_as(record, export):
                groups["changed"].append(id)
    if (groups["not exported yet"] or groups["changed"]) and project.is_shared(export):
        from ledger_lint.checks.manuscript.other_branches import records_of_other_branches

        waiting = records_of_other_branches(project, original, export)
        return {state: [id for id in ids if id not in waiting] for state, ids in groups.items()}
    return groups


def export_command(export: Ledger, names: tuple[str, str]) -> str:
    """The command that makes this export again, at its level and budget."""
    paths = [name if re.fullmatch(r"[\w./-]+", name) else f'"{name}"' for name in names]
    words = ["ledger-lint export", *paths, f"--level {export.level}"]
    if budget := budget_of(export):
        words.append(f"--max-words {budget}")
    if len(export.live) < len(export.records):
        words.append("--include-withdrawn")
    return " ".join([*words, "--force"])
