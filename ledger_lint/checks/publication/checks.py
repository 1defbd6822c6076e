"""Compares each masked or locator export with its private original."""

from collections.abc import Iterator

from ledger_lint import files
from ledger_lint.findings import Outcome
from ledger_lint.project import policy
from ledger_lint.project.model import Project


def check(project: Project) -> Iterator[Outcome]:
    exports = [ledger for ledger in project.ledgers if ledger.is_redacted]
    if not exports:
        return
    from ledger_lint.checks.publication.rules import staleness

    for export in exports if policy.is_enabled(project, staleness.STALE_EXPORT) else ():
        original = project.original_of(export)
        names = files.display_name((original or export).file), files.display_name(export.file)
        yield from staleness.check_export(export, original, names)
