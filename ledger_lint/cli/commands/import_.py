from pathlib import Path
from typing import Any

import click

from ledger_lint.ai_evidence.from_evidence import Supplement
from ledger_lint.cli import console, given, options
from ledger_lint.cli.ledger_argument import ledger_or_default
from ledger_lint.cli.options import PATH
from ledger_lint.output.json_text import to_json
from ledger_lint.project.options import Options
from ledger_lint.store.exchange.evidence_import import import_evidence
from ledger_lint.workflows.work.record_form import choices_for


@click.command("import")
@click.argument("file", type=PATH)
@click.argument("ledger", required=False, type=PATH)
@click.option("--by", required=True, metavar="NAME", help="Who answers for the new records.")
@click.option("--model", metavar="MODEL", help="The model's name, if that is an agent.")
@click.option(
    "--claim-type",
    type=click.Choice(choices_for("type")),
    help="For claims that the ledger does not have.",
)
@click.option("--justification", metavar="TEXT", help="Why the quotes bear on the claims, in your words.")
@click.option(
    "--retrieved-via",
    type=click.Choice(choices_for("read")),
    help="How the sources were read.",
)
@click.option("--contestable-reason", metavar="TEXT", help="Why claims with no quote are common ground.")
@options.skip_source_check
@click.option("--title", metavar="TEXT", help="The work's title, to start LEDGER if it does not exist.")
@options.as_json
def command(
    file: Path,
    ledger: Path | None,
    by: str,
    model: str | None,
    title: str | None,
    skip_source_check: bool,
    as_json: bool,
    **supplied: Any,
) -> int:
    """Add the objects of an AI Evidence file to a ledger.

    What a record needs and an object lacks comes from the options. Objects that the ledger already has
    are passed over, so you can run it again with more options. Exits with 1 if any object was refused.
    """
    provenance = given.provenance(by, model)
    conversion = import_evidence(
        file,
        ledger_or_default(ledger),
        provenance,
        Supplement(**supplied),
        title,
        Options(),
        check_sources=not skip_source_check,
    )
    if as_json:
        console.write(to_json({"version": 1, **conversion.to_json()}))
    else:
        for line in conversion.lines():
            console.say(line)
    return int(bool(conversion.refused))
