"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

PATH = click.Path(path_type=Path, readable=False)
"""Click does not check it, so that a file which cannot be read gets our own message."""

sources = click.option(
    "--sources",
    multiple=True,
    type=PATH,
    metavar="DIR",
    help="A folder that holds cited works.",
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
