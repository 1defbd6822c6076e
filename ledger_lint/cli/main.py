"""The entry point: runs a command, and turns failures into messages and exit statuses."""

import gc
import os
import sys
from collections.abc import Sequence

from ledger_lint.cli import commands, console
from ledger_lint.errors import LedgerLintError, describe_crash


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        words = sys.argv[1:] if arguments is None else arguments
        with console.showing_progress():
            if plain := _plain_check(words):
                return _check(*plain)
            from ledger_lint.cli.group import dispatch

            return dispatch(arguments)
    except KeyboardInterrupt:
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


def _plain_check(arguments: Sequence[str]) -> tuple[list[str], bool, bool, str | None] | None:
    """The arguments of `_check` for `[check | hook] [--staged] [--since HEAD] [PATH...]`, or else None.

    That is what people and hooks run most, and importing click would be a fifth of its time.
    """
    rest = list(arguments)
    name = rest.pop(0) if rest and rest[0] in ("check", "hook") else "check"
    rest, staged = (rest[1:], True) if rest[:1] == ["--staged"] else (rest, False)
    paths, since = (rest[2:], "HEAD") if rest[:2] == ["--since", "HEAD"] else (rest, None)
    are_paths = all(
        path[:1] != "-" and path not in commands.MODULES and os.path.exists(path) for path in paths
    )
    return (paths, name == "hook", staged, since) if are_paths else None


def _check(names: list[str], is_hook: bool, staged: bool, since: str | None) -> int:
    from pathlib import Path

    from ledger_lint.cli import hook
    from ledger_lint.output import text
    from ledger_lint.project.options import Options
    from ledger_lint.workflows.lint.check import check

    paths = [Path(name) for name in names]
    options = Options(since=since, staged=staged)
    report = check(hook.open_projects(paths, options, is_hook))
    console.write(text.render(report, console.wants_colour()))
    return int(report.failed())


def run(arguments: Sequence[str] | None = None) -> None:
    # Modules and parsed ledgers hold no garbage, yet the collector would rescan them often, and at exit.
    gc.set_threshold(200_000, 20, 20)
    console.use_utf8()
    status = main(arguments)
    if _plain_check(sys.argv[1:] if arguments is None else arguments):
        # Everything is written and flushed by now, and an orderly shutdown would slow each commit.
        os._exit(status)
    gc.freeze()
    sys.exit(status)


def run_mcp() -> None:
    run(["mcp", *sys.argv[1:]])
