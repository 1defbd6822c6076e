"""Options that several commands share."""

from pathlib import Path

import click

sources = click.option(
    "--sources",
    multiple=True,
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR",
    help="A folder that holds cited works.",
)
skip_source_check = click.option(
    "--skip-source-check", is_flag=True, help="Do not compare quotes with their sources."
)
