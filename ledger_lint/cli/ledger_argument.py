"""The LEDGER of a command, which may be left out where the project has one full ledger."""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from ledger_lint import files
from ledger_lint.document.model import format_of
from ledger_lint.errors import LedgerLintError
from ledger_lint.project.exports import absent_originals
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.text.messages import listing


def ledger_or_default(given: Path | str | None, to_change: bool = False) -> Path:
    """The given ledger, or else the project's full one. Of several, that under the current folder.

    In a clone that lacks a private ledger it is the export, or `to_change` the ledger that a write rebuilds.
    """
    if given is not None:
        return Path(given)
    project = Project.of(Path.cwd(), Options())
    full = [one.file for one in project.visible if one.level is None and not project.is_public(one)]
    exports = {original: export.file for export, original in reversed(absent_originals(project).items())}
    full += exports if to_change else exports.values()
    near = [file for file in full if file.is_relative_to(project.paths[0])] or full
    if len(near) == 1:
        return Path(files.display_name(near[0]))
    if near:
        raise LedgerLintError(f"name the ledger: {listing(map(files.display_name, near[:8]), 'or')}.")
    if project.visible:
        export = files.display_name(project.visible[0].file)
        raise LedgerLintError(
            f"there is only an export here. To read it, put its name, `{export}`, in the command. "
            "For its private original, ask a co-author."
        )
    raise LedgerLintError("there is no ledger here. `ledger-lint init` starts one.")


def ledgers_with_a_manuscript(given: Path | None, to_change: bool = False) -> list[Path]:
    """The given ledger, or else one for each manuscript of the project."""
    if given and format_of(given):
        return [given]
    project = Project.of(given or Path.cwd(), Options())
    absent = absent_originals(project)
    own = (
        one for one in project.ledgers if one in absent or (one.level is None and not project.is_public(one))
    )
    by_work = {project.works.file_of(one): one for one in reversed(list(own))}
    found = [absent.get(one, one.file) if to_change else one.file for main, one in by_work.items() if main]
    return sorted(Path(files.display_name(file)) for file in found) or [ledger_or_default(given, to_change)]


def split_off_ledger(words: Sequence[str], to_change: bool = False) -> tuple[Path, list[str]]:
    """The ledger, and the other words. The first word is the ledger if it is named like a file."""
    is_named = bool(words) and (os.path.isfile(words[0]) or (format_of(words[0]) and "=" not in words[0]))
    return (
        (Path(words[0]), list(words[1:])) if is_named else (ledger_or_default(None, to_change), list(words))
    )


def ledger_and_out(first: Path, second: Path | None) -> tuple[Path, Path]:
    """The two paths of `[LEDGER] OUT`."""
    ledger = ledger_or_default(first if second else None)
    if second is None and files.absolute(first) == files.absolute(ledger):
        raise click.UsageError("Name the file to write.")
    return ledger, second or first
