"""The rules that need nothing but one ledger. The write path holds every change to them too."""

from ledger_lint.project.model import Project


def applies(project: Project) -> bool:
    return bool(project.subjects or project.unreadable) or may_have_unread_ledgers(project)


def may_have_unread_ledgers(project: Project) -> bool:
    return bool(project.absent or project.misshapen) or project.tree.has(project.root / ".gitmodules")
