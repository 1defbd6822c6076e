"""The baseline entries that this clone cannot check. They may still be needed in another, so they stay."""

import os
from collections import Counter
from collections.abc import Iterable

from ledger_lint.checks.sources.rules.passages import QUOTE_ALTERED, QUOTE_NOT_FOUND, WRONG_PAGE
from ledger_lint.findings import Outcome, Skipped
from ledger_lint.project import baseline
from ledger_lint.project.model import Project
from ledger_lint.project.source_folders import folders_of

_NEED_THE_SOURCE = frozenset(rule.name for rule in (QUOTE_NOT_FOUND, QUOTE_ALTERED, WRONG_PAGE))


def unverifiable(
    project: Project, outcomes: Iterable[Outcome], entries: Counter[baseline.Key]
) -> Counter[baseline.Key]:
    """Those of a private ledger that is not here, and of records whose sources are not."""
    skipped = (one for one in outcomes if isinstance(one, Skipped) and one.rule.name in _NEED_THE_SOURCE)
    unsourced = {(project.name(one.file), id) for one in skipped for id in one.records}
    for ledger in project.ledgers:
        if not any(folders_of(project, ledger)):
            unsourced.update((project.name(ledger.file), record.id) for record in ledger.live)

    def is_unverifiable(path: str, rule: str, subject: str) -> bool:
        is_withheld = path in project.candidates.private and not os.path.exists(project.root / path)
        return is_withheld or (rule in _NEED_THE_SOURCE and (path, subject) in unsourced)

    return Counter({key: number for key, number in entries.items() if is_unverifiable(*key)})
