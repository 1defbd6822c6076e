import sys
from pathlib import Path

import click

from ledger_lint.cli import console, options
from ledger_lint.cli.options import PATH, PATH_OR_STDIN
from ledger_lint.errors import LedgerLintError
from ledger_lint.project.options import Options


@click.command("verify")
@click.argument("paths", nargs=-1, type=PATH_OR_STDIN)
@options.as_json
@click.option("--strict", is_flag=True, help="Also fail if a check for retractions was incomplete.")
@click.option(
    "--waive", multiple=True, metavar="NAME", help="Pass a reference that you have checked yourself."
)
@click.option("--refresh", is_flag=True, help="Ask again instead of using cached answers.")
@click.option("--config", type=PATH, metavar="FILE", help="Read the settings from this file.")
def command(
    paths: tuple[Path, ...],
    as_json: bool,
    strict: bool,
    waive: tuple[str, ...],
    refresh: bool,
    config: Path | None,
) -> int:
    """Look the cited works up online: do they exist, match and still stand?

    With no PATHS it looks up every work that the project's manuscripts and ledgers cite, and keeps the
    answers in ledger-lint.lock for the offline lint. PATHS are ledgers, folders, manuscripts, bibliographies,
    PDFs or text files; `-` is standard input.

    Exits with 1 if a reference is wrong, retracted, not found, unresolved or unread, and with 2 if no
    registry answered.
    """
    from ledger_lint.output import json_text, verification
    from ledger_lint.workflows.verify import cited_files, verifying

    named = [path for path in paths if str(path) != "-"]
    text = None
    if len(named) < len(paths):
        data = sys.stdin.buffer.read(cited_files.MOST_BYTES + 1) if sys.stdin else b""
        text = cited_files.text_of(data, "standard input")
    chosen = Options(config=config)
    found = verifying.verify(named, chosen, text, refresh, waived=waive)
    console.write(
        json_text.to_json(found.to_json()) if as_json else verification.render(found, console.wants_colour())
    )
    if found.is_all_silent:
        raise LedgerLintError(verifying.ALL_SILENT)
    return int(found.failed(strict))
