"""Picks a report's renderer, importing only that one."""

import os
from pathlib import Path

from ledger_lint import files
from ledger_lint.errors import LedgerLintError
from ledger_lint.findings import Report
from ledger_lint.output import text

NAMES = ("text", "json", "github", "sarif", "gitlab")
_FOLDERS_OF_STREAMS = (Path("/dev"), Path("/dev/fd"), Path("/proc/self/fd"))


def render(report: Report, name: str, colour: bool = False, verbose: bool = False) -> str:
    if name == "text":
        return text.render(report, colour, verbose)
    if name == "github":
        from ledger_lint.output import github

        return github.annotations(report)
    from ledger_lint.output import json_text, machine

    if name == "json":
        return json_text.to_json(report.to_json())
    return machine.sarif(report) if name == "sarif" else machine.gitlab(report)


def save(report: Report, name: str, file: Path, verbose: bool = False) -> None:
    """Write a report, but replace only an earlier one: `--output chapter5.tex` is an easy mistake."""
    # /dev/stdout leads to an ordinary file if the shell sends the output to one.
    is_stream = file.parent in _FOLDERS_OF_STREAMS and os.path.exists(file)
    is_file = os.path.isfile(file)
    if is_file and not is_stream:
        _refuse_unless_report(file, report)
    data = render(report, name, verbose=verbose).encode("utf-8", "backslashreplace")
    if not is_stream and (is_file or not os.path.exists(file) or os.path.isdir(file)):
        files.replace_atomically(file.absolute(), data)
        return
    try:
        with open(file, "ab" if is_file else "wb") as stream:  # a device or a pipe
            stream.write(data)
    except OSError as error:
        raise LedgerLintError(f"cannot write {file}: {error.strerror}") from None


def _refuse_unless_report(file: Path, report: Report) -> None:
    from ledger_lint.output.earlier_report import is_report

    if any(os.path.exists(one) and file.samefile(one) for one in report.inputs):
        raise LedgerLintError(f"{file} is one of the files that were checked; choose another for the report.")
    if not is_report(file):
        raise LedgerLintError(f"{file} is not an earlier report, and was left alone. Choose another name.")
