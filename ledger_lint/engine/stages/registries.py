"""The Registries rules, offline, from the lock file."""

import os
from collections.abc import Iterator

from ledger_lint.engine.project import Project
from ledger_lint.findings import Outcome, Skipped

LOCK_NAME = "ledger-lint.lock"
FRESH_FACTS = "fresh registry facts"
"""The `Project.once` key of a list whose last facts take the lock file's place."""


def check(project: Project) -> Iterator[Outcome]:
    fresh: list[object] = project.once(FRESH_FACTS, list)
    has_facts = bool(fresh) or os.path.lexists(project.root / LOCK_NAME)
    if not (project.ledgers and (has_facts or project.options.select)):
        return
    from ledger_lint.engine import judge, verified
    from ledger_lint.rules import registries

    if not any(judge.is_enabled(project, rule) for rule in registries.RULES):
        return
    facts, fault = verified.known(project)
    if fault:
        yield fault
    for ledger in project.ledgers:
        if fault or not has_facts:
            reason = f"{LOCK_NAME} {'cannot be read' if fault else 'is missing'}; run `ledger-lint verify`"
            yield from (Skipped(rule, ledger.file, reason) for rule in registries.RULES)
            continue
        for citation, standing in verified.judged(project, ledger, facts):
            if standing.tier != "T1" or standing.retracted:
                yield from registries.check_standing(citation.record, citation.field_of(standing), standing)
