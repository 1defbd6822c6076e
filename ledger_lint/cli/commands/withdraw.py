from pathlib import Path

import click

from ledger_lint.cli import console
from ledger_lint.store import updates


@click.command("withdraw")
@click.argument("ledger", type=click.Path(path_type=Path))
@click.argument("id")
@click.option("--reason", required=True, help="Why, in your own words. It stays in the ledger.")
def command(ledger: Path, id: str, reason: str) -> None:
    """Withdraw a record. Records are never deleted."""
    stored = updates.withdraw_record(ledger, id, reason)
    console.say(f"Withdrew {id} in {ledger}.")
    for warning in stored.warnings:
        console.warn(f"warning: {warning}")
