from pathlib import Path
from typing import Any

import click

from ledger_lint.cli import console, given, options
from ledger_lint.cli.ledger_argument import split_off_ledger
from ledger_lint.errors import Refused
from ledger_lint.ledger.model import page_value
from ledger_lint.project.options import Options
from ledger_lint.store.records import updates


@click.command("update")
@click.argument("arguments", nargs=-1, metavar="[LEDGER] [ID] [FIELD=VALUE]...")
@click.option("--header", is_flag=True, help="Change the header instead of a record.")
@click.option("--remove", multiple=True, metavar="FIELD", help="Remove this field.")
@click.option("--file", type=click.Path(path_type=Path), help="Read the changes from this JSON or YAML file.")
@options.signer
@options.sources
@options.skip_source_check
def command(
    arguments: tuple[str, ...],
    header: bool,
    remove: tuple[str, ...],
    file: Path | None,
    by: str | None,
    model: str | None,
    sources: tuple[Path, ...],
    skip_source_check: bool,
) -> None:
    """Change a record, or the header.

    \b
      ledger-lint update R-0003 relation=contrasts locator.page=12
      ledger-lint update --header work.location=main.tex

    With no FIELD=VALUE, the changes are read from stdin as JSON or YAML, where null removes a field.
    A new quote gets a new hash, and `claim` and `importance` spread to the claim's other records.
    Giving the anchor accepts its sentence as it now reads.
    """
    ledger, words = split_off_ledger(arguments, to_change=True)
    if not header and (not words or "=" in words[0]):
        raise click.UsageError("Name a record, such as R-0001, or give --header.")
    changes = dict(map(_change, words if header else words[1:])) | dict.fromkeys(remove)
    if file or not changes:
        changes = _read_changes(file) | changes
    if header:
        stored = updates.update_header(ledger, changes, Options())
    else:
        # Away from a terminal this may be an agent, whose change must not stand under the user's name.
        signature = given.signature(by or (given.git_name(ledger) if given.at_terminal() else None), model)
        stored = updates.update_record(
            ledger, words[0], changes, signature, Options(sources=sources), not skip_source_check
        )
    console.say(f"Updated {'the header' if header else words[0]} in {ledger}.")
    console.warn_of(stored.warnings)


def _change(word: str) -> tuple[str, Any]:
    field, equals, text = word.partition("=")
    if not (field and equals):
        raise click.UsageError('Write each change as FIELD=VALUE, and one with spaces as "note=Two words".')
    if field == "contestable":
        return field, {"true": True, "false": False}.get(text.lower(), text)
    if field == "derived_from":
        return field, text.replace(",", " ").split()
    return field, page_value(text) if field in ("locator.page", "locator.chunk.index") else text


def _read_changes(file: Path | None) -> dict[str, Any]:
    if file is None and given.at_terminal():
        raise click.UsageError("Say what to change, as FIELD=VALUE or --remove FIELD.")
    changes, *more = given.read_objects(file)
    if more:
        raise Refused("The changes must be one object, not a list.")
    return changes
