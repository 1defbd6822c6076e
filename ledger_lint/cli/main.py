"""The entry point: finds the command, and turns failures into messages and exit statuses."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec

import click

from ledger_lint.cli import commands, console
from ledger_lint.errors import LedgerLintError, describe_crash
from ledger_lint.text import closest
from ledger_lint.version import __version__


class _Commands(click.Group):
    """Imports only the command that runs, and runs `check` when none is named."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        import pkgutil

        return [module.name.rstrip("_") for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = f"{commands.__name__}.{'import_' if cmd_name == 'import' else cmd_name}"
        if not (cmd_name.isalpha() and cmd_name.islower() and find_spec(module)):
            return None
        command: click.Command = import_module(module).command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        first = args[0] if args else ""
        if first in ("-h", "--help", "--version") or self.get_command(ctx, first):
            return super().parse_args(ctx, args)
        if (
            first.isalpha()
            and not os.path.exists(first)
            and (meant := closest(first, self.list_commands(ctx)))
        ):
            raise LedgerLintError(f"`{first}` is neither a command nor a path. Did you mean `{meant}`?")
        return super().parse_args(ctx, ["check", *args])


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(__version__, message="ledger-lint %(version)s")
def _ledger_lint() -> None:
    """Check evidence ledgers against the manuscript, the sources and the registries.

    With no command, `check` runs: `ledger-lint` lints the current folder, and `ledger-lint --fix`
    mends what it safely can. See `ledger-lint check --help`.
    """


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, which returns its exit status or None for 0."""
    try:
        return _ledger_lint.main(arguments, "ledger-lint", standalone_mode=False) or 0
    except click.ClickException as error:
        error.show()
        return 2
    except click.Abort:
        console.warn("Stopped.")
        return 130
    except LedgerLintError as error:
        first, *rest = str(error).split("\n")
        for line in (f"{'refused' if error.exit_status == 1 else 'error'}: {first}", *rest):
            console.warn(line)
        return error.exit_status
    except MemoryError:
        console.warn("error: there is not enough memory for these files.")
        return 2
    except Exception as error:
        if os.environ.get("LEDGER_LINT_TRACEBACK"):
            raise
        console.warn(f"error: {describe_crash(error)}")
        return 2


def run() -> None:
    import gc

    # Parsed ledgers hold no cycles, and the default threshold rescans them again and again.
    gc.set_threshold(200_000, 20, 20)
    sys.exit(main())


def run_mcp() -> None:
    sys.exit(main(["mcp", *sys.argv[1:]]))
