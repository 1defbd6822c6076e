"""What git may hold of private ledgers, and whether their exports are current."""

from ledger_lint.project.model import Project


def applies(project: Project) -> bool:
    has_secrets = project.candidates.private_anywhere or project.options.public_repository
    has_evidence_files = len(project.subjects) > len(project.ledgers)
    return bool(has_secrets) or has_evidence_files or any(ledger.is_redacted for ledger in project.ledgers)
