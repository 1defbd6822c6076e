import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ledger_lint.cli import console, given, options
from ledger_lint.cli.options import PATH, PATH_OR_STDIN
from ledger_lint.errors import LedgerLintError
from ledger_lint.project.options import Options
from ledger_lint.settings import user_settings
from ledger_lint.text.messages import listing

if TYPE_CHECKING:
    from ledger_lint.registries.results import Result


@click.command("verify")
@click.argument("paths", nargs=-1, type=PATH_OR_STDIN)
@options.as_json
@click.option("--strict", is_flag=True, help="Also fail if a check for retractions was incomplete.")
@click.option(
    "--waive", multiple=True, metavar="NAME", help="Pass a reference that you have checked yourself."
)
@click.option("--refresh", is_flag=True, help="Ask again instead of using cached answers.")
@click.option("--config", type=PATH, metavar="FILE", help="Read the settings from this file.")
@click.option(
    "--set",
    "variable",
    metavar="NAME",
    help=f"Ask for one of these, and keep it in your own settings: {', '.join(user_settings.VARIABLES)}.",
)
def command(
    paths: tuple[Path, ...],
    as_json: bool,
    strict: bool,
    waive: tuple[str, ...],
    refresh: bool,
    config: Path | None,
    variable: str | None,
) -> int:
    """Look the cited works up online: do they exist, match and still stand?

    With no PATHS it looks up every work that the project's manuscripts and ledgers cite, and keeps the
    answers in ledger-lint.lock for the offline lint. PATHS are ledgers, folders, manuscripts, bibliographies,
    PDFs or text files; `-` is standard input.

    Exits with 1 if a reference is wrong, retracted, not found, unresolved or unread, and with 2 if no
    registry answered.
    """
    if variable is not None:
        return _set(variable.upper(), has_more=bool(paths))
    from ledger_lint.output import json_text, verification
    from ledger_lint.workflows.verify import cited_files, verifying

    named = [path for path in paths if str(path) != "-"]
    text = None
    if len(named) < len(paths):
        data = sys.stdin.buffer.read(cited_files.MOST_BYTES + 1) if sys.stdin else b""
        text = cited_files.text_of(data, "standard input")
    shown: set[Result] = set()

    def show(results: "Sequence[Result]") -> None:
        if not as_json:
            console.write(verification.render_results(results, console.wants_colour()))
            shown.update(results)

    found = verifying.verify(
        named, Options(config=config), text, refresh, waived=waive, show=show, warn=console.warn
    )
    show([one for one in found.results if one not in shown])
    console.write(
        json_text.to_json(found.to_json())
        if as_json
        else verification.render_ending(found, console.wants_colour())
    )
    if found.is_all_silent:
        raise LedgerLintError(verifying.ALL_SILENT)
    return int(found.failed(strict))


def _set(variable: str, has_more: bool) -> int:
    """The value is never an argument, which the shell would keep in its history."""
    if has_more or variable not in user_settings.VARIABLES:
        names = listing(user_settings.VARIABLES, "or")
        raise LedgerLintError(f"`--set` takes only a name, and then asks for the value: {names}.")
    if given.at_terminal():
        value = click.prompt(
            f"{variable} (not shown; leave it empty to remove it)", "", hide_input=True, show_default=False
        )
    else:
        value = sys.stdin.readline().lstrip("\ufeff") if sys.stdin else ""
    value = user_settings.checked(variable, value)
    user_settings.store(variable, value or None)
    file = user_settings.settings_file()
    console.say(f"{variable} is kept in {file}." if value else f"{variable} is no longer in {file}.")
    if value and file.parents[1] != Path(os.path.expanduser("~/.config")):
        console.say("An MCP server finds that file only if its client passes XDG_CONFIG_HOME on.")
    return 0
