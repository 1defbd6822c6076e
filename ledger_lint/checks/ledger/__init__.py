"""The rules that need nothing but one ledger. The write path holds every change to them too."""

from ledger_lint.project.model import Project


def applies(project: Project) -> bool:
    return bool(project.subjects or project.unreadable)
