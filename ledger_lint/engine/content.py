"""The rules that need only one file's content. The write path runs them before anything is written."""

from collections.abc import Iterator

from ledger_lint.checks.ledger import checks as ledger_checks
from ledger_lint.findings import Outcome
from ledger_lint.ledger.model import Ledger
from ledger_lint.project.loading import Subject
from ledger_lint.project.model import Project


def check_content(project: Project, subject: Subject) -> Iterator[Outcome]:
    if isinstance(subject, Ledger):
        return ledger_checks.check_content(project, subject)
    from ledger_lint.checks.ai_evidence import checks as evidence_checks

    return evidence_checks.check_content(project, subject)
