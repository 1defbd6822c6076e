from pathlib import Path

import click

from ledger_lint.cli import console
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.settings import config
from ledger_lint.store.records.rename_key import rename_key


@click.command("rename-key")
@click.argument("old")
@click.argument("new")
def command(old: str, new: str) -> None:
    """Rename a citation key in the ledgers, baseline, settings and sources folder.

    The manuscript and the bibliography are yours to change; it says if they still have the old key.
    """
    project = Project.of(config.find_root(Path.cwd()), Options())
    for line in rename_key(project, old.removeprefix("@"), new.removeprefix("@")):
        console.say(line)
