"""What `verify` has found out before. Nothing here uses the network."""

from collections.abc import Sequence

from ledger_lint.checks.registries import lock_status
from ledger_lint.project.model import Project
from ledger_lint.registries import lock
from ledger_lint.registries.lookup import Lookup
from ledger_lint.registries.model import Cited, Facts


def recalled(project: Project, citations: Sequence[Cited]) -> Facts:
    """The lock file's facts and those in the user's cache, where alone they are kept without a ledger."""
    in_cache = Lookup(deadline=0).facts_on(citations)
    return lock.merged(lock_status.known(project)[0], in_cache, is_complete=False)
