"""Printing that survives any console."""

import errno
import os
import sys
from collections.abc import Callable

from ledger_lint.errors import LedgerLintError
from ledger_lint.text import printable


def say(line: str) -> None:
    """One line that may hold text from files."""
    write(f"{printable(line)}\n")


def warn(line: str) -> None:
    write(f"{printable(line)}\n", to_stderr=True)


def write(text: str, to_stderr: bool = False) -> None:
    """Text that is already safe. A closed pipe, as after `| head`, does not change the exit status."""
    stream = sys.stderr if to_stderr else sys.stdout
    if stream is None:
        return
    encoding = stream.encoding or "utf-8"
    text = text.encode(encoding, "backslashreplace").decode(encoding)
    try:
        if sys.platform == "win32" and "\x1b[" in text:
            import click

            click.echo(text, stream, nl=False, color=True)  # an old Windows console needs its help
        else:
            stream.write(text)
            stream.flush()
    except OSError as error:
        # Python flushes once more as it exits, which must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        # Windows reports a closed pipe as an invalid argument.
        is_closed_pipe = isinstance(error, BrokenPipeError) or (
            sys.platform == "win32" and error.errno == errno.EINVAL
        )
        if not (is_closed_pipe or to_stderr):
            raise LedgerLintError(f"cannot write to standard output: {error.strerror}") from None


def wants_colour(choice: str = "auto") -> bool:
    if choice != "auto":
        return choice == "always"
    if os.environ.get("NO_COLOR"):
        return False
    is_terminal = sys.stdout is not None and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return bool(os.environ.get("FORCE_COLOR")) or is_terminal


def progress() -> Callable[[str], None]:
    """Reports a slow step on stderr: silent for the first two seconds, then a line every two."""
    import time

    due = time.monotonic() + 2

    def show(message: str) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + 2
            warn(message)

    return show
