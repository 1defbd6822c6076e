"""The History rules, when the run has a commit to compare with."""

from collections.abc import Iterator

from ledger_lint.engine.project import Project
from ledger_lint.findings import Outcome


def check(project: Project) -> Iterator[Outcome]:
    if project.options.since is None:
        return
    from ledger_lint.engine.bases import bases_of

    found = bases_of(project)
    if found.failure or any(base.changed for base in found.bases):
        from ledger_lint.engine.history import check_history

        yield from check_history(project)
