import click

from ledger_lint.cli import console, given
from ledger_lint.cli.ledger_argument import split_off_ledger
from ledger_lint.project.options import Options
from ledger_lint.store.records import queries, updates


@click.command("withdraw")
@click.argument("words", nargs=-1, required=True, metavar="[LEDGER] ID")
@click.option("--reason", help="Why, in your own words. It stays in the ledger.")
def command(words: tuple[str, ...], reason: str | None) -> None:
    """Withdraw a record. Records are never deleted."""
    ledger, ids = split_off_ledger(words)
    if len(ids) != 1:
        raise click.UsageError("Name one record, such as R-0001.")
    [id] = ids
    if reason is None:
        if not given.at_terminal():
            raise click.UsageError("Missing option '--reason'.")
        claim = queries.get_record(ledger, id, Options()).text("claim")
        console.say(f"{id}: {claim}")
        reason = str(click.prompt("Why it is withdrawn, in your own words"))
    stored = updates.withdraw_record(ledger, id, reason, Options())
    console.say(f"Withdrew {id} in {ledger}.")
    for warning in stored.warnings:
        console.warn(f"warning: {warning}")
