"""The `check` command: a lint, and what the hook does besides."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ledger_lint.engine import run
from ledger_lint.findings import Report
from ledger_lint.project.model import Project

if TYPE_CHECKING:
    from ledger_lint.store.records.fix import Fixing


def check(projects: Sequence[Project]) -> Report:
    report = run.report_on(projects)
    for project in projects:
        options = project.options
        if options.staged and _may_lack_files(project, report):
            from ledger_lint.workflows.lint.unstaged import with_git_add_advice

            report = with_git_add_advice(project, report)
        if (
            (options.since or options.staged)
            and project.candidates.in_git
            and project.candidates.private_anywhere
        ):
            from ledger_lint.store.keep import keep_private

            report = report._replace(notes=(*report.notes, *keep_private(project)))
    return report


def fix_and_check(projects: Sequence[Project], fixing: "Fixing") -> Report:
    """Fixes the working copies, then lints. A commit lacks the fixes until added; a push gets none."""
    from ledger_lint.store.records.fix import fix_project, with_fixes

    fixed, judged = [], []
    for project in projects:
        if project.tree.is_disk:
            fixed.append(fix_project(project, fixing))
            project = fixed[-1].project
        elif project.options.staged:
            fixed.append(
                fix_project(
                    Project(project.root, project.options._replace(staged=False), project.paths), fixing
                )
            )
        judged.append(project)
    return with_fixes(check(judged), fixed, fixing)


def _may_lack_files(project: Project, report: Report) -> bool:
    is_partly_read = any(one.rule in ("uncovered-citation", "unknown-key") for one in report.not_checked)
    return bool(report.findings) or is_partly_read or not project.subjects
