"""Cited works against the registries' answers in the lock file. Nothing here uses the network."""

from ledger_lint.project.model import Project

LOCK_NAME = "ledger-lint.lock"


def applies(project: Project) -> bool:
    return bool(project.ledgers)


def has_facts(project: Project) -> bool:
    """Whether there are answers to judge by: fresh ones, or a lock file."""
    lock = project.root / LOCK_NAME
    return project.options.registry_facts is not None or project.tree_of(lock).has(lock)
