"""AI Evidence files: their objects, signatures, sources and conformance level."""

from ledger_lint.project.model import Project


def applies(project: Project) -> bool:
    return len(project.subjects) > len(project.ledgers)
