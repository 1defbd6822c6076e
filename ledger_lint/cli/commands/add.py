from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from ledger_lint import files, git
from ledger_lint.cli import console, given, options
from ledger_lint.cli.interview import Interview
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.project.private_names import HOW_TO_GET_IT
from ledger_lint.store import records, write


@click.command("add")
@click.argument("ledger", type=click.Path(path_type=Path))
@click.argument("file", required=False, type=click.Path(path_type=Path, allow_dash=True))
@click.option("--by", metavar="NAME", help="Who writes the records, unless they have a `provenance`.")
@click.option("--model", metavar="NAME", help="With --by: the writer is an agent, running this model.")
@options.sources
@options.skip_source_check
def command(
    ledger: Path,
    file: Path | None,
    by: str | None,
    model: str | None,
    sources: tuple[Path, ...],
    skip_source_check: bool,
) -> None:
    """Add records to a ledger: all of them, or none.

    They are read from FILE or stdin, as JSON, JSON Lines or YAML. At a terminal, with no FILE, you are
    asked for each field. Ids, hashes and the date are filled in.
    """
    if model and not by:
        raise click.UsageError("--model needs --by.")
    if not ledger.exists():
        project = Project.of(ledger, Options())
        if project.name(files.absolute(ledger)) in project.candidates.guarded:
            raise LedgerLintError(
                f"there is no {ledger}. Git does not carry a private ledger: {HOW_TO_GET_IT}"
            )
        raise LedgerLintError(f"there is no {ledger}. `ledger-lint init` starts a ledger.")

    def add(drafts: list[dict[str, Any]], writer: str | None) -> records.Stored:
        signed = [_signed(draft, writer, model) for draft in drafts]
        return records.add_records(ledger, signed, None, Options(sources=sources), not skip_source_check)

    asks = file is None and given.at_terminal()
    stored = _ask(ledger, by, add) if asks else add(given.read_objects(file), by)
    for record in stored.records:
        console.say(f"Added {record['id']} (claim {record['claim_id']}) to {ledger}.")
    for warning in stored.warnings:
        console.warn(f"warning: {warning}")


def _signed(draft: dict[str, Any], by: str | None, model: str | None) -> dict[str, Any]:
    if draft.get("provenance") is not None:
        return draft
    if by is None:
        raise Refused("Say who writes: give --by NAME (an agent also --model NAME), or a `provenance` field.")
    return {**draft, "provenance": given.provenance(by, model)}


def _ask(
    file: Path, by: str | None, add: Callable[[list[dict[str, Any]], str], records.Stored]
) -> records.Stored:
    project, subject = write.read(file, Options())
    interview = Interview(records.editable(subject))
    by = by or git.user_name(project.root) or interview.name()
    while True:
        try:
            return add([interview.draft()], by)
        except Refused as refusal:
            for line in str(refusal).split("\n"):
                console.warn(line)
            if not click.confirm("Correct your answers? Enter keeps each one", default=True):
                raise Refused("The record was not added.") from None
