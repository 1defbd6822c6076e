"""Cited works against the registries' answers in the lock file. Nothing here uses the network."""

from pathlib import Path

from ledger_lint.project.model import Project
from ledger_lint.tree import Tree

LOCK_NAME = "ledger-lint.lock"


def applies(project: Project) -> bool:
    return bool(project.ledgers)


def has_facts(project: Project) -> bool:
    """Whether there are answers to judge by: fresh ones, or a lock file."""
    lock = project.root / LOCK_NAME
    return project.fresh_facts is not None or tree_with_lock(project, lock).has(lock)


def tree_with_lock(project: Project, lock: Path) -> Tree:
    """What `verify` found counts for a commit even before the lock file is added to git."""
    return Tree() if project.options.staged and not project.tree.has(lock) else project.tree_of(lock)
