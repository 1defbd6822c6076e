"""Whether exports are current."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import partial

from ledger_lint import files
from ledger_lint.findings import Outcome, Rule, Skipped
from ledger_lint.ledger.model import Ledger
from ledger_lint.ledger.projection import budget_of, is_exported_as
from ledger_lint.project.model import Project
from ledger_lint.text.messages import some_of

STALE_EXPORT = Rule(
    "stale-export",
    "Publication",
    "A public ledger no longer matches its private original.",
    """Records were added, changed or withdrawn since the export, or the export itself was edited, so readers
check other evidence than you hold. The original is the ledger that `export-of` names, or else the full
ledger with the same work title. Where it is absent, as in CI, this is not checked.

Publishing is your decision, so there is no automatic fix. Run the `ledger-lint export ... --force`
command that the finding gives; it names any record that it drops.""",
    "warning",
)
_HEADER_TEXT = (("schema_version",), ("work", "title"), ("work", "type"), ("description",), ("notes",))


def check_exports(project: Project) -> Iterator[Outcome]:
    for export in (ledger for ledger in project.ledgers if ledger.is_redacted):
        original = project.original_of(export)
        names = files.display_name((original or export).file), files.display_name(export.file)
        yield from check_export(export, original, names, partial(_not_due, project, export))


def _not_due(project: Project, export: Ledger, original: Ledger) -> Collection[str]:
    from ledger_lint.checks.manuscript.other_branches import records_of_other_branches

    return records_of_other_branches(project, original, export) if project.is_shared(export) else ()


def check_export(
    export: Ledger,
    original: Ledger | None,
    names: tuple[str, str],
    not_due: Callable[[Ledger], Collection[str]],
) -> Iterator[Outcome]:
    """`names` are the original's and the export's, as the user would type them.

    `not_due` gives the ids of the original's records that an export would leave as they are.
    """
    if original is None:
        yield Skipped(STALE_EXPORT, export.file, "its private original is not here, or `export-of` is needed")
    elif not (original.is_whole and export.is_whole):
        yield Skipped(STALE_EXPORT, export.file, "it or its private original does not parse")
    elif export.header and (differences := list(_differences(export, original, not_due))):
        message = f"This export no longer matches {original.file.name}: {'; '.join(differences)}."
        help = f"If you mean to publish the changes, run `{export_command(export, names)}`."
        if export.by_id.keys() - original.by_id.keys():
            help = f"Exporting drops what only the export has, so bring the original up to date first. {help}"
        yield export.header.problem(STALE_EXPORT, (), message, help)


def _differences(
    export: Ledger, original: Ledger, not_due: Callable[[Ledger], Collection[str]]
) -> Iterator[str]:
    groups: dict[str, list[str]] = {"not exported yet": [], "changed": [], "withdrawn since": []}
    for id in dict.fromkeys(record.id for record in original.records if record.id):
        record, exported = original.by_id[id], export.by_id.get(id)
        if exported is None:
            if not record.withdrawn:
                groups["not exported yet"].append(id)
        elif record.withdrawn and not exported.withdrawn:
            groups["withdrawn since"].append(id)
        elif not is_exported_as(record, export):
            groups["changed"].append(id)
    if groups["not exported yet"] or groups["changed"]:
        waiting = not_due(original)
        groups = {state: [id for id in ids if id not in waiting] for state, ids in groups.items()}
    groups["only in the export"] = sorted(id for id in export.by_id if id not in original.by_id)
    yield from (f"{some_of(ids)} {state}" for state, ids in groups.items() if ids)
    if original.header and any(
        export.header_text(*key) != original.header_text(*key) for key in _HEADER_TEXT
    ):
        yield "the header changed"


def export_command(export: Ledger, names: tuple[str, str]) -> str:
    """The command that makes this export again, at its level and budget."""
    paths = [name if re.fullmatch(r"[\w./-]+", name) else f'"{name}"' for name in names]
    words = ["ledger-lint export", *paths, f"--level {export.level}"]
    if budget := budget_of(export):
        words.append(f"--max-words {budget}")
    if len(export.live) < len(export.records):
        words.append("--include-withdrawn")
    return " ".join([*words, "--force"])
