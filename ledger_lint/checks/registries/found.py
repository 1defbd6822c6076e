"""The identifier that `verify` found for an entry which has none, or none that was read surely."""

from typing import TYPE_CHECKING

from ledger_lint.checks.registries import has_facts
from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.project.model import Project

if TYPE_CHECKING:
    from ledger_lint.registries.model import Facts


def as_verified(project: Project, entry: BibEntry, facts: "Facts | None" = None) -> BibEntry:
    """The entry with that identifier, if its title and all else agreed. By default, by the lock file."""
    if entry.doi or entry.pmid or entry.arxiv or not (facts or has_facts(project)):
        return entry
    from ledger_lint.checks.registries import lock_status
    from ledger_lint.registries.tiers import standings_of

    for one in standings_of(lock_status.cited_in(project, entry), facts or lock_status.known(project)[0]):
        kind, _, value = (one.found_as or one.identifier or "").partition(":")
        if one.tier == "T1" and "title" in one.compared and kind in ("doi", "pmid", "arxiv"):
            return BibEntry(**{**entry._asdict(), kind: value})
    return entry
