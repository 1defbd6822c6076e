"""Each ledger against its work, and each work against all its ledgers."""

from ledger_lint.project.model import Project


def applies(project: Project) -> bool:
    return bool(project.ledgers)
