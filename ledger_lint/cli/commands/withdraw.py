from pathlib import Path

import click

from ledger_lint.cli import console, given
from ledger_lint.project.options import Options
from ledger_lint.store import queries, updates


@click.command("withdraw")
@click.argument("ledger", type=click.Path(path_type=Path))
@click.argument("id")
@click.option("--reason", help="Why, in your own words. It stays in the ledger.")
def command(ledger: Path, id: str, reason: str | None) -> None:
    """Withdraw a record. Records are never deleted."""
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
