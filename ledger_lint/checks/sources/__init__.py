"""Quotes against cited works, artifacts against files, and numbers against quotes."""

from ledger_lint.project.model import Project


def applies(project: Project) -> bool:
    return bool(project.ledgers)
