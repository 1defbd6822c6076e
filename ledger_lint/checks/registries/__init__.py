"""Cited works against the registries' answers in the lock file. Nothing here uses the network."""

from ledger_lint.project.model import Project

LOCK_NAME = "ledger-lint.lock"


def applies(project: Project) -> bool:
    return bool(project.ledgers)
