"""A lint run, from paths to a report. Every entry point lints through here."""

import os
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path

from ledger_lint import checks
from ledger_lint.engine import catalog
from ledger_lint.engine.report import ReportBuilder
from ledger_lint.errors import LedgerLintError
from ledger_lint.findings import Outcome, Report
from ledger_lint.project import policy
from ledger_lint.project.model import Project, root_for
from ledger_lint.project.options import Options


def lint(paths: Sequence[Path], options: Options) -> Report:
    return report_on(open_projects(paths, options))


def report_on(projects: Sequence[Project]) -> Report:
    builder = ReportBuilder()
    for project in projects:
        builder.add(project, outcomes_of(project))
    return builder.report()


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


def outcomes_of(project: Project, families: Sequence[str] = catalog.FAMILY_FOLDERS) -> list[Outcome]:
    return [
        outcome for family in families for one in _selected(project, family) for outcome in one.run(project)
    ]


def _selected(project: Project, family: str) -> Iterator[checks.Check[Project]]:
    if import_module(f"{checks.__name__}.{family}").applies(project):
        for one in checks.registered_in(import_module(f"{checks.__name__}.{family}.checks")):
            if any(rule.hides_others or policy.is_enabled(project, rule) for rule in one.rules):
                yield one
