import click

from ledger_lint.cli import console, given, options
from ledger_lint.cli.ledger_argument import split_off_ledger
from ledger_lint.project.options import Options
from ledger_lint.workflows.sources import unsupported


@click.command("unsupported")
@click.argument("words", nargs=-1, required=True, metavar="[LEDGER] KEY")
@click.option("--sentence", metavar="WORDS", help="Words of the sentence, if the work is cited in several.")
@click.option("--note", help="What the source says instead, in your own words.")
@click.option("--undo", is_flag=True, help="Take the report back.")
@options.signer
def command(
    words: tuple[str, ...],
    sentence: str | None,
    note: str | None,
    undo: bool,
    by: str | None,
    model: str | None,
) -> None:
    """Report that you looked, and the cited work does not back its sentence.

    The citation is then disputed, until the sentence or the citation is corrected.
    """
    ledger, keys = split_off_ledger(words)
    if len(keys) != 1:
        raise click.UsageError("Name one citation key.")
    citation = unsupported.Cited(ledger, keys[0], sentence)
    signature = given.signature(by or given.own_name(ledger), model)
    if undo:
        unsupported.take_back(citation, signature, Options())
        console.say(f"Took back the report on {citation.key}.")
        return
    report = unsupported.report(citation, note or _ask_note(), signature, Options())
    console.say(f"Reported that {report.key} does not back: {report.sentence}")


def _ask_note() -> str:
    if not given.at_terminal():
        raise click.UsageError("Missing option '--note'.")
    return given.ask("What the source says instead, in your own words")
