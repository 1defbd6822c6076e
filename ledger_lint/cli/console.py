"""Printing that survives any console."""

import errno
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING, TypeGuard

from ledger_lint import progress
from ledger_lint.errors import LedgerLintError
from ledger_lint.text.messages import printable

if TYPE_CHECKING:
    from ledger_lint.cli.progress_line import ProgressLine

_line: "ProgressLine | None" = None


def use_utf8() -> None:
    """Makes pipes and files carry UTF-8 and LF. Windows would use its code page, and CRLF."""
    if _is_redirected(sys.stdin):
        sys.stdin.reconfigure(encoding="utf-8", errors="replace")
    for stream in (sys.stdout, sys.stderr):
        if _is_redirected(stream):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def _is_redirected(stream: object) -> TypeGuard[io.TextIOWrapper]:
    return isinstance(stream, io.TextIOWrapper) and not stream.isatty()


def say(line: str) -> None:
    """Prints one line, with any control characters from files escaped."""
    write(f"{printable(line)}\n")


def warn(line: str) -> None:
    write(f"{printable(line)}\n", to_stderr=True)


def warn_of(warnings: Iterable[str]) -> None:
    for warning in warnings:
        warn(f"warning: {warning}")


def write(text: str, to_stderr: bool = False) -> None:
    """Prints text that is already safe. A closed pipe, as after `| head`, is no error."""
    stream = sys.stderr if to_stderr else sys.stdout
    if stream is None:
        return
    encoding = stream.encoding or "utf-8"
    text = text.encode(encoding, "backslashreplace").decode(encoding)
    try:
        with _line.erased() if _line else nullcontext():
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


@contextmanager
def showing_progress() -> Iterator[None]:
    """At a terminal only. pre-commit gives a hook a terminal too, but shows its output afterwards."""
    global _line
    is_terminal = sys.stderr is not None and sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
    if not is_terminal or os.environ.get("PRE_COMMIT"):
        yield
        return
    from ledger_lint.cli.progress_line import ProgressLine

    _line = ProgressLine(sys.stderr)
    try:
        with progress.told_to(_line.tell):
            yield
    finally:
        _line.tell("")
