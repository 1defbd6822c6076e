"""The Review rules, for projects that have or had a review log, or must have one."""

from collections.abc import Iterator

from ledger_lint.checks import check
from ledger_lint.checks.ledger.rules.file import MERGE_CONFLICT, SYNTAX
from ledger_lint.checks.ledger.rules.publication import COPIED_SOURCE_TEXT
from ledger_lint.checks.ledger.rules.shape import SCHEMA
from ledger_lint.checks.review import rules
from ledger_lint.findings import Outcome
from ledger_lint.project.model import Project


@check(rules.REVIEW_FAILED, rules.REVIEW_STALE, SYNTAX, MERGE_CONFLICT, SCHEMA, COPIED_SOURCE_TEXT)
def check_reviews(project: Project) -> Iterator[Outcome]:
    # This module is also loaded just to list its rules, and the other brings in the manuscript's readers.
    from ledger_lint.checks.review import verdicts

    return verdicts.check_reviews(project)
