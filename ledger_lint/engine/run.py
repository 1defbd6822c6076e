"""A lint run, from paths to a report. Every door calls `lint`."""

import os
from collections.abc import Sequence
from pathlib import Path

from ledger_lint.checks.ai_evidence import checks as evidence
from ledger_lint.checks.history import checks as history
from ledger_lint.checks.ledger import checks as ledgers
from ledger_lint.checks.manuscript import checks as manuscripts
from ledger_lint.checks.publication import checks as exports
from ledger_lint.checks.registries import checks as registries
from ledger_lint.checks.review import checks as review
from ledger_lint.checks.sources import checks as sources
from ledger_lint.engine import catalog
from ledger_lint.errors import LedgerLintError
from ledger_lint.findings import Outcome, Report
from ledger_lint.project.model import Project, root_for
from ledger_lint.project.options import Options
from ledger_lint.project.policy import Judge

_STAGES = (ledgers, exports, evidence, manuscripts, sources, registries, review, history)


def lint(paths: Sequence[Path], options: Options) -> Report:
    return report_on(open_projects(paths, options))


def report_on(projects: Sequence[Project]) -> Report:
    judge = Judge()
    for project in projects:
        judge.add(project, outcomes_of(project))
    return judge.report()


def open_projects(paths: Sequence[Path], options: Options) -> list[Project]:
    catalog.require_known(options.select | options.ignore)
    by_root: dict[Path, list[Path]] = {}
    for path in paths or [Path()]:
        if not os.path.exists(path):
            raise LedgerLintError(f"cannot read {path}: there is no such file or folder")
        if os.path.isdir(path) and not os.access(path, os.R_OK):
            raise LedgerLintError(f"cannot read {path}: permission denied")
        by_root.setdefault(root_for(path, options), []).append(path)
    projects = [Project(root, options, own_paths) for root, own_paths in by_root.items()]
    for project in projects:
        if file := project.settings.file:
            catalog.require_known(project.settings.rule_names(), f" in {file.name}")
    return projects


def outcomes_of(project: Project) -> list[Outcome]:
    return [outcome for stage in _STAGES for outcome in stage.check(project)]
