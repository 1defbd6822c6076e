"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

PATH = click.Path(path_type=Path, readable=False)
"""Click does not check it, so that a file which cannot be read gets our own message."""
PATH_OR_STDIN = click.Path(path_type=Path, readable=False, allow_dash=True)

sources = click.option(
    "--sources",
    multiple=True,
    type=PATH,
    metavar="DIR",
    help="A folder that holds cited works.",
)
as_json = click.option(
    "--format",
    "as_json",
    type=click.Choice(["text", "json"]),
    default="text",
    callback=lambda _context, _option, name: name == "json",
    help="Print text for people, or JSON for programs.",
)
skip_source_check = click.option(
    "--skip-source-check", is_flag=True, help="Do not compare quotes with their sources."
)
_WORK_TYPES = click.Choice(("manuscript", "software", "dataset", "other"))


def work_of_a_bare_ledger(command: Callable[..., Any]) -> Callable[..., Any]:
    title = click.option("--title", help="The work's title, for a ledger with no header.")
    return title(
        click.option("--type", "type_", type=_WORK_TYPES, help="The work's type, likewise.")(command)
    )


def signer(command: Callable[..., Any]) -> Callable[..., Any]:
    """`--by` and `--model`, for a change whose author is kept beside the ledger."""
    by = click.option("--by", metavar="NAME", help="Your name.")
    model = click.option("--model", metavar="NAME", help="With --by: you are an agent, running this model.")
    return by(model(command))
