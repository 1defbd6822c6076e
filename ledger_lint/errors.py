"""Expected failures. Their messages are shown to users, so they never hold source text."""

import errno
import os
from collections.abc import Sequence


class LedgerLintError(Exception):
    """The job could not run: bad usage, bad settings or an unreadable path."""

    exit_status = 2


class Refused(LedgerLintError):
    """A write was refused and nothing was changed."""

    exit_status = 1

    def __init__(self, summary: str, reasons: Sequence[str] = (), fields: Sequence[str] = ()) -> None:
        super().__init__("\n".join([summary, *(f"- {reason}" for reason in reasons)]))
        self.reasons = tuple(reasons)
        self.fields = tuple(fields)
        """The fields of a record that are at fault, so that only those need be asked for again."""


def describe_os_error(error: OSError) -> str:
    """Windows denies access to a file that another program has open, also under WSL and on its shares."""
    reason = error.strerror or type(error).__name__
    if error.errno in (errno.EACCES, errno.EBUSY):
        return f"{reason}; if another program has the file open, close it and try again"
    return reason


def describe_crash(error: BaseException) -> str:
    """Name a bug by its type and place; its message or traceback could hold source text."""
    import traceback

    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if "ledger_lint" in frame.filename]
    place = f" at {os.path.basename(frames[-1].filename)}:{frames[-1].lineno}" if frames else ""
    return f"internal error ({type(error).__name__}{place}). This is a bug in ledger-lint; please report it."
