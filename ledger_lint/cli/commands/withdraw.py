from pathlib import Path

import click

from ledger_lint.cli import console, given
from ledger_lint.cli.ledger_argument import split_off_ledger
from ledger_lint.project.options import Options
from ledger_lint.store.records import queries, updates


@click.command("withdraw")
@click.argument("words", nargs=-1, required=True, metavar="[LEDGER] ID...")
@click.option("--reason", help="Why, in your own words. It stays in the ledger.")
@click.option("--undo", is_flag=True, help="Bring withdrawn records back.")
def command(words: tuple[str, ...], reason: str | None, undo: bool) -> None:
    """Withdraw records, or bring them back. Records are never deleted."""
    ledger, ids = split_off_ledger(words, to_change=True)
    if not ids:
        raise click.UsageError("Name a record, such as R-0001.")
    if undo and reason is not None:
        raise click.UsageError("--undo takes no --reason.")
    if undo:
        stored = updates.undo_withdrawals(ledger, ids, Options())
    else:
        reason = _ask_reason(ledger, ids) if reason is None else reason
        stored = updates.withdraw_records(ledger, ids, reason, Options())
    done = ", ".join(record["id"] for record in stored.records)
    console.say(f"{'Brought back' if undo else 'Withdrew'} {done} in {ledger}.")
    console.warn_of(stored.warnings)


def _ask_reason(ledger: Path, ids: list[str]) -> str:
    if not given.at_terminal():
        raise click.UsageError("Missing option '--reason'.")
    for id in ids:
        console.say(f"{id}: {queries.get_record(ledger, id, Options()).text('claim')}")
    return given.ask("Why it is withdrawn, in your own words")
