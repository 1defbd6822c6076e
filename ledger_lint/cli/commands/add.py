from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ledger_lint import files
from ledger_lint.cli import console, given, options
from ledger_lint.cli.ledger_argument import ledger_or_default
from ledger_lint.document.model import format_of, read_document
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.store import write
from ledger_lint.store.records import adding

if TYPE_CHECKING:
    from ledger_lint.workflows.work.actions import Writer

_GAPS = ("uncovered", "returned")
_TRY_BLANK = "`ledger-lint add --blank` asks for a record field by field."


@click.command("add")
@click.argument("ledger", required=False, type=click.Path(path_type=Path, allow_dash=True))
@click.argument("file", required=False, type=click.Path(path_type=Path, allow_dash=True))
@click.option("--by", metavar="NAME", help="Who writes the records, unless they have a `provenance`.")
@click.option("--model", metavar="NAME", help="With --by: the writer is an agent, running this model.")
@click.option("--key", metavar="KEY", help="At a terminal: only the citations of this key.")
@click.option("--blank", is_flag=True, help="At a terminal: ask for every field of one record.")
@options.sources
@options.skip_source_check
def command(
    ledger: Path | None,
    file: Path | None,
    by: str | None,
    model: str | None,
    key: str | None,
    blank: bool,
    sources: tuple[Path, ...],
    skip_source_check: bool,
) -> None:
    """Add records to a ledger.

    At a terminal, you are shown each uncovered citation with the passages that may back it, and pick one.
    Otherwise records are read from FILE or stdin, as JSON, JSON Lines or YAML, and all are added or none.
    Ids, hashes, the identifier, the page and the date are filled in.
    """
    if model and not by:
        raise click.UsageError("--model needs --by.")
    if ledger and file is None and _holds_drafts(ledger):
        ledger, file = None, ledger
    from_file = given.read_objects(file) if file else None
    target = _existing(ledger_or_default(ledger, to_change=True))
    chosen = Options(sources=sources)

    if file is not None or not given.at_terminal():
        drafts = from_file or given.read_objects(None)
        if given.at_terminal() and not (model or skip_source_check):
            _ask_about_sources(target, drafts, chosen)
        signed = [_signed(draft, by, model) for draft in drafts]
        _report(adding.add_records(target, signed, None, chosen, not skip_source_check), target)
        return
    from ledger_lint.workflows.work.actions import Writer

    adding.editable(write.read(target, chosen).subject)
    signature = given.signature(by or given.own_name(target), model)
    _ask_for_records(Writer(target, signature, chosen, not skip_source_check), key, blank)


def _holds_drafts(path: Path) -> bool:
    """Whether a lone argument is FILE and not LEDGER. One that does not parse is, so its fault is named."""
    if str(path) == "-" or not (path.is_file() and format_of(path)):
        return str(path) == "-" or path.is_file()
    project = Project.of(path, Options())
    if project.is_declared(files.absolute(path)):
        return False
    document = read_document(project.tree, path)
    if document.faults:
        return True
    items = document.value if isinstance(document.value, list) else [document.value]
    is_laid_out = any(isinstance(one, dict) and one.keys() & {"ledger", "records"} for one in items)
    is_numbered = document.value is items and all(isinstance(one, dict) and "id" in one for one in items)
    return not (is_laid_out or is_numbered or project.load(files.absolute(path)))


def _existing(ledger: Path) -> Path:
    write.start_from_export(ledger, Options())
    if ledger.exists():
        return ledger
    project = Project.of(ledger, Options())
    if project.name(files.absolute(ledger)) in project.candidates.private_anywhere:
        raise LedgerLintError(
            f"there is no {ledger}. Git does not carry a private ledger: run `ledger-lint restore`."
        )
    raise LedgerLintError(f"there is no {ledger}. `ledger-lint init` starts a ledger.")


def _ask_about_sources(ledger: Path, drafts: list[dict[str, Any]], chosen: Options) -> None:
    from ledger_lint.cli import weak_matches
    from ledger_lint.workflows.sources.cited_works import CitedWorks

    keys = (one.get("key") for one in drafts if one.get("quote"))
    weak_matches.settled(CitedWorks(ledger, chosen), [key for key in keys if isinstance(key, str)])


def _report(stored: adding.Stored, ledger: Path) -> None:
    for record in stored.records:
        console.say(f"Added {record['id']} (claim {record['claim_id']}) to {ledger}.")
    console.warn_of(stored.warnings)


def _ask_for_records(writer: "Writer", key: str | None, blank: bool) -> None:
    from ledger_lint.cli.walk import recording, screen
    from ledger_lint.cli.walk.picking import Sources
    from ledger_lint.cli.walk.walk import Walk
    from ledger_lint.workflows.sources.cited_works import CitedWorks

    file, by, chosen, check_sources = writer
    project, subject = write.read_in_step(file, chosen)
    ledger = adding.editable(subject)
    if blank:
        with screen.keyboard():
            recording.blank(writer, ledger, Sources(CitedWorks(file, chosen), by.by_type == "human"))
    elif (work := project.works.locate(ledger)).file is None:
        console.say(f"There are no citations to go through: {work.why_not}. {_TRY_BLANK}")
    elif (walk := Walk(file, chosen, lambda task: task.kind in _GAPS and key in (None, task.key))).left:
        walk.run(by, check_sources)
    else:
        console.say(f"No citation lacks a record. {_TRY_BLANK}")


def _signed(draft: dict[str, Any], by: str | None, model: str | None) -> dict[str, Any]:
    if draft.get("provenance") is not None:
        return draft
    if by is None:
        raise Refused("Say who writes: give --by NAME (an agent also --model NAME), or a `provenance` field.")
    return {**draft, "provenance": given.provenance(by, model)}
