"""The Registries rules, offline, from the lock file."""

import os
from collections.abc import Iterator

from ledger_lint.checks.registries import rules as registries
from ledger_lint.findings import Outcome, Skipped
from ledger_lint.ledger.model import Ledger
from ledger_lint.project import policy, works
from ledger_lint.project.model import Project

LOCK_NAME = "ledger-lint.lock"
FRESH_FACTS = "fresh registry facts"
"""The `Project.once` key of a list whose last facts take the lock file's place."""
_SIGNS_OF_AN_IDENTIFIER = ("/10.", "=10.", "arxiv.org/", "pubmed", "europepmc.org/", "clinicaltrials.gov/")


def check(project: Project) -> Iterator[Outcome]:
    enabled = [rule for rule in registries.RULES if policy.is_enabled(project, rule)]
    if not (project.ledgers and enabled):
        return
    fresh: list[object] = project.once(FRESH_FACTS, list)
    if fresh or os.path.lexists(project.root / LOCK_NAME):
        yield from _by_the_facts(project)
        return
    # One rule speaks for the three, unless the user asked for them by name.
    named = enabled if project.options.select else enabled[:1]
    reason = f"{LOCK_NAME} is missing; run `ledger-lint verify`"
    for ledger in project.ledgers:
        if ids := _with_identifiers(project, ledger):
            yield from (Skipped(rule, ledger.file, reason, ids) for rule in named)


def _by_the_facts(project: Project) -> Iterator[Outcome]:
    from ledger_lint.checks.registries import lock_status

    facts, fault = lock_status.known(project)
    if fault:
        yield fault
        reason = f"{LOCK_NAME} cannot be read; run `ledger-lint verify`"
        yield from (Skipped(rule, one.file, reason) for one in project.ledgers for rule in registries.RULES)
        return
    for ledger in project.ledgers:
        for citation, standing in lock_status.judged(project, ledger, facts):
            if standing.tier != "T1" or standing.retracted:
                yield from registries.check_standing(citation.record, citation.field_of(standing), standing)


def _with_identifiers(project: Project, ledger: Ledger) -> list[str | None]:
    """The records that `verify` would look up, told at a glance so that no registry code is loaded."""
    bibliography = works.bibliography_of(project, ledger)

    def is_listed_with_one(key: str | None) -> bool:
        entry = bibliography.get(key or "")
        return bool(entry and (entry.doi or entry.pmid or entry.arxiv or _holds_identifier(entry.url)))

    return [
        record.id
        for record in ledger.live
        if "doi" in record.data
        or _holds_identifier(record.text("url"))
        or is_listed_with_one(record.text("key"))
    ]


def _holds_identifier(url: str | None) -> bool:
    return url is not None and any(map(url.lower().__contains__, _SIGNS_OF_AN_IDENTIFIER))
