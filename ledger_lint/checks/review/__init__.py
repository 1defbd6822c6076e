"""The verdicts in a ledger's review log, and whether they still apply."""

from pathlib import Path

from ledger_lint import files
from ledger_lint.ledger.model import Ledger
from ledger_lint.project.model import Project
from ledger_lint.review.location import log_file


def applies(project: Project) -> bool:
    return any(is_under_review(project, ledger) for ledger in project.ledgers)


def is_under_review(project: Project, ledger: Ledger) -> bool:
    log = log_path(project, ledger)
    return project.settings.require_review or project.tree_of(log).has(log)


def log_path(project: Project, ledger: Ledger) -> Path:
    """Where the private original is absent, as in CI, the `export-of` setting leads to its log."""
    named = project.settings_for(ledger).export_of
    return log_file(files.absolute(project.root / named) if named else ledger.file)
