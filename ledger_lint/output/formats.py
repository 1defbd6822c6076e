"""Picks a report's renderer, importing only that one."""

import os
from pathlib import Path

from ledger_lint import files
from ledger_lint.document.model import format_of
from ledger_lint.errors import LedgerLintError
from ledger_lint.findings import Report
from ledger_lint.output import text
from ledger_lint.output.text import summary_line
from ledger_lint.project import loading
from ledger_lint.tree import Tree

__all__ = ["NAMES", "render", "save", "summary_line"]

NAMES = ("text", "json", "github", "sarif", "gitlab")


def render(report: Report, name: str, colour: bool = False, verbose: bool = False) -> str:
    if name == "text":
        return text.render(report, colour, verbose)
    if name == "github":
        from ledger_lint.output import github

        return github.annotations(report)
    from ledger_lint.output import machine

    if name == "json":
        return machine.to_json(report.to_json())
    return machine.sarif(report) if name == "sarif" else machine.gitlab(report)


def save(rendered: str, file: Path) -> None:
    """Write a report, but never over a ledger: `--output ledger.json` is an easy mistake."""
    if os.path.isfile(file) and format_of(file) and loading.load(Tree(), file.absolute(), forced=False):
        raise LedgerLintError(f"{file} is a ledger; choose another file for the report.")
    data = rendered.encode("utf-8", "backslashreplace")
    if os.path.exists(file) and not os.path.isfile(file) and not os.path.isdir(file):
        file.write_bytes(data)  # a device or a pipe
    else:
        files.replace_atomically(file.absolute(), data)
