"""Picks a report's renderer, importing only that one."""

import os
from pathlib import Path

from ledger_lint import files
from ledger_lint.document.model import format_of
from ledger_lint.errors import LedgerLintError
from ledger_lint.findings import Report
from ledger_lint.output import text
from ledger_lint.project import loading
from ledger_lint.tree import Tree

NAMES = ("text", "json", "github", "sarif", "gitlab")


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
    """Write a report, but never over a ledger or another input: `--output paper.md` is an easy mistake."""
    if os.path.isfile(file) and format_of(file) and loading.load(Tree(), file.absolute(), forced=False):
        raise LedgerLintError(f"{file} is a ledger; choose another file for the report.")
    if os.path.isfile(file) and any(os.path.exists(one) and file.samefile(one) for one in report.inputs):
        raise LedgerLintError(f"{file} is one of the files that were checked; choose another for the report.")
    data = render(report, name, verbose=verbose).encode("utf-8", "backslashreplace")
    if not os.path.exists(file) or os.path.isfile(file) or os.path.isdir(file):
        files.replace_atomically(file.absolute(), data)
        return
    try:
        file.write_bytes(data)  # a device or a pipe
    except OSError as error:
        raise LedgerLintError(f"cannot write {file}: {error.strerror}") from None
