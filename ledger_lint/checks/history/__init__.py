"""What a change did to the evidence, when the run has a commit to compare with."""

from ledger_lint.project.model import Project

_RULES = ("record-deleted", "evidence-rewritten", "check-weakened")


def applies(project: Project) -> bool:
    return project.options.since is not None or not project.options.require.isdisjoint(_RULES)
