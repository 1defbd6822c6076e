"""The other ledgers whose records a ledger may build on."""

from ledger_lint import files
from ledger_lint.ledger.model import Ledger
from ledger_lint.memo import computed_once
from ledger_lint.project.exports import original_name
from ledger_lint.project.model import Project


@computed_once
def neighbours_of(project: Project, ledger: Ledger) -> list[Ledger]:
    """Those that the caller named, or else the project's. An export counts only if its original is absent."""
    if named := project.options.related:
        others = {files.resolved(file): file for file in named}
        others.pop(files.resolved(ledger.file), None)
        loaded = (project.load(files.absolute(file), forced=True) for file in others.values())
        return [one for one in loaded if isinstance(one, Ledger)]
    by_original = {original_name(project, ledger): ledger}
    for one in sorted(project.visible, key=lambda one: one.level is not None):
        by_original.setdefault(original_name(project, one), one)
    return list(by_original.values())[1:]
