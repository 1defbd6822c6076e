"""Each ledger against its work, and each work against all its ledgers."""

from ledger_lint.document.model import format_of
from ledger_lint.project import own_folder
from ledger_lint.project.model import Project


def applies(project: Project) -> bool:
    return bool(project.ledgers) or may_lack_a_ledger(project)


def may_lack_a_ledger(project: Project) -> bool:
    names_a_manuscript = any(project.tree.is_file(path) and not format_of(path) for path in project.paths)
    return names_a_manuscript or own_folder.is_set_up(project)
