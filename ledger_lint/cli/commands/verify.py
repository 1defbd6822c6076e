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
@click.option("--strict", is_flag=True, help="Also fail on what is not found, or got no answer.")
@click.option("--refresh", is_flag=True, help="Ask again instead of using cached answers.")
@click.option("--config", type=PATH, metavar="FILE", help="Read the settings from this file.")
def command(paths: tuple[Path, ...], as_json: bool, strict: bool, refresh: bool, config: Path | None) -> int:
    """Look the cited works up online: do they exist, match and still stand?

    PATHS are ledgers, folders of ledgers, bibliographies, PDFs or text files; `-` is standard input.
    Answers about ledgers are kept in ledger-lint.lock for the offline lint.

    Exits with 1 on a mismatch (tier T3), a fabrication (T4), a retraction or a ledger that does not parse,
    and 2 if no registry answered.
    """
    from ledger_lint.output import json_text, verification
    from ledger_lint.workflows.verify import cited_files, verifying

    named = [path for path in paths if str(path) != "-"]
    text = None
    if len(named) < len(paths):
        data = sys.stdin.buffer.read(cited_files.MOST_BYTES + 1) if sys.stdin else b""
        text = cited_files.text_of(data, "standard input")
    found = verifying.verify(named, Options(config=config, progress=console.progress()), text, refresh)
    console.write(
        json_text.to_json(found.to_json()) if as_json else verification.render(found, console.wants_colour())
    )
    if found.is_all_silent:
        raise LedgerLintError(verifying.ALL_SILENT)
    return int(found.failed(strict))
