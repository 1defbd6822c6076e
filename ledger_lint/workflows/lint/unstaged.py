"""Says so when `git add` would cure a finding, which a lint of the working copies shows."""

import os
from collections import Counter
from collections.abc import Hashable

from ledger_lint import git
from ledger_lint.engine import run
from ledger_lint.errors import LedgerLintError
from ledger_lint.findings import Finding, Report
from ledger_lint.project.model import Project
from ledger_lint.text.messages import some_of

_MOST_NAMES = 8


def with_git_add_advice(staged: Project, report: Report) -> Report:
    advised = _with_files_named(staged, report)
    # While their hooks run, pre-commit and prek take away the edits that are not staged.
    if advised is report and os.environ.get("PRE_COMMIT") and _may_lack_an_edit(report):
        note = "Only added files count. If `ledger-lint` passes by itself, `git add` what you changed."
        return report._replace(notes=(*report.notes, note))
    return advised


def _may_lack_an_edit(report: Report) -> bool:
    """Whether adding more files could cure the errors. It cannot if something private is in the commit."""
    rules = {finding.rule for finding in report.findings if finding.severity == "error"}
    return bool(rules) and rules.isdisjoint(("private-tracked", "private-text-tracked"))


def _with_files_named(staged: Project, report: Report) -> Report:
    unstaged = [
        name for name in git.unstaged_names(staged.root) if name not in staged.candidates.private_anywhere
    ]
    if not unstaged:
        return report
    try:
        working = Project(staged.root, staged.options._replace(staged=False), staged.paths)
        remaining = Counter(map(_identity, run.report_on([working]).findings))
    except LedgerLintError:
        return report
    used = working.files_read | {finding.file for finding in report.findings}
    names = [name for name in unstaged if staged.root / name in used]
    cured = Counter(map(_identity, report.findings)) - remaining
    if not names:
        return report
    if cured:
        advice = f" Your working copies do not have this problem. To commit them, run {_git_add(names)}."
        findings = (
            one._replace(help=one.help + advice) if _identity(one) in cured else one
            for one in report.findings
        )
        return report._replace(findings=tuple(findings))
    if new := [name for name in names if not staged.tree.has(staged.root / name)]:
        note = f"Not in this commit, so not checked: {some_of(new)}. If that is wrong, run {_git_add(new)}."
        return report._replace(notes=(*report.notes, note))
    return report


def _identity(finding: Finding) -> Hashable:
    """What is the same of a finding in the index and on disk. Lines move, also in a record's message."""
    return finding.rule, finding.file, finding.field, finding.record or finding.message


def _git_add(names: list[str]) -> str:
    quoted = " ".join(f'"{name}"' if " " in name else name for name in names[:_MOST_NAMES])
    return f"`git add {quoted}`" + (
        f" (and {len(names) - _MOST_NAMES:,} more)" if len(names) > _MOST_NAMES else ""
    )
