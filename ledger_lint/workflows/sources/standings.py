"""How each cited work stands with the registries, by the lock file."""

from pathlib import Path

from ledger_lint.checks.registries import has_facts
from ledger_lint.project.model import Project
from ledger_lint.registries.model import Standing


def standing_of_work(project: Project, main: Path, key: str) -> Standing | None:
    """The worst that is known of it, as the manuscript or any record cites it. None before a look-up."""
    if not has_facts(project):
        return None
    from ledger_lint.checks.registries import cited_works, lock_status, references
    from ledger_lint.registries import tiers

    cited = [one.cited for one in references.by_key(project, main) if key in one.names and not one.is_unread]
    records = [
        one for work in cited_works.keyed_works(project, main) if key in work.keys for one in work.records
    ]
    for ledger in cited_works.recording_ledgers(project, main) if records else ():
        cited += (one.cited for one in lock_status.citations(project, ledger) if one.record in records)
    return tiers.overall([lock_status.standing_of(project, one) for one in cited]) if cited else None
