from functools import partial

import click

from ledger_lint.cli.commands import check

assert check.command.callback is not None
command = click.Command(
    "hook",
    params=check.command.params,
    callback=partial(check.command.callback, is_hook=True),
    help="""Check what git is about to commit or push, and compare it with what was there before.

    This is what pre-commit and prek run, and it takes the options of `check`. When no commit or push is under
    way, the files on disk are compared with the last commit. A pre-push script that you write yourself must
    pass `--pre-push "$1"`.
    """,
)
