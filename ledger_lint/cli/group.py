"""Parses the command line and finds the command."""

import os
import sys
from collections.abc import Mapping, Sequence
from glob import glob
from importlib import import_module

import click

from ledger_lint.cli import commands, console
from ledger_lint.cli.listing import Listing
from ledger_lint.errors import LedgerLintError
from ledger_lint.text.messages import closest
from ledger_lint.version import __version__

BY_TASK = {
    "Every day": ("open", "init", "check", "repair", "verify"),
    "Find the evidence": ("citations", "source", "unsupported"),
    "Write records": ("add", "update", "withdraw", "find", "reanchor", "rename-key"),
    "Share the evidence": ("summary", "embed", "relink", "export", "review"),
    "Look after a ledger": ("rule", "merge", "restore", "upgrade", "import"),
    "For git and AI agents": ("hook", "mcp"),
}
"""The headings of `--help`. A test makes sure that each command stands under one."""


def command_named(name: str) -> click.Command:
    command: click.Command = import_module(f"{commands.__name__}.{commands.MODULES[name]}").command
    return command


class _Commands(Listing):
    """Imports only the command that runs, and runs `check` when none is named."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(commands.MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return command_named(cmd_name) if cmd_name in commands.MODULES else None

    def sections(self) -> Mapping[str, Sequence[str]]:
        return BY_TASK

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        first = args[0] if args else ""
        if first in ("-h", "--help", "--version", *commands.MODULES):
            return super().parse_args(ctx, args)
        if first.isalpha() and not os.path.exists(first) and (meant := closest(first, commands.MODULES)):
            raise LedgerLintError(f"`{first}` is neither a command nor a path. Did you mean `{meant}`?")
        return super().parse_args(ctx, ["check", *args])


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(__version__, message="ledger-lint %(version)s")
def _ledger_lint() -> None:
    """Check that each citation in a paper has its evidence, and that the evidence is real.

    The evidence is kept in a ledger, a file with one record for each citation. To start one, run
    `ledger-lint init` in the paper's folder, or `ledger-lint open` to work in your browser.

    With no command, `check` runs on the current folder. `ledger-lint COMMAND --help` explains a command.
    """


def expanded(word: str) -> list[str]:
    """The paths that a word with `~/` or wildcards stands for. Windows shells leave that to us.

    click's own expansion also rewrites prose: it takes the `~50%` that opens a quote for a user's folder.
    """
    if word.startswith(("~/", "~\\")):
        word = os.path.expanduser(word)
    has_wildcard = "*" in word or "?" in word
    return (has_wildcard and sorted(glob(word.replace("[", "[[]"), recursive=True))) or [word]


def dispatch(arguments: Sequence[str] | None) -> int:
    """Run a command, which returns its exit status or None for 0."""
    if arguments is None and sys.platform == "win32":
        arguments = [path for word in sys.argv[1:] for path in expanded(word)]
    try:
        return _ledger_lint.main(arguments, "ledger-lint", standalone_mode=False) or 0
    except click.ClickException as error:
        error.show()
        return 2
    except click.Abort:
        console.warn("Stopped.")
        return 130
