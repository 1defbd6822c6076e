"""A lint run, from paths to a report. Every entry point lints through here."""

import os
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path

from ledger_lint import checks, files, progress
from ledger_lint.checks.ledger import checks as ledger_checks
from ledger_lint.engine.report import ReportBuilder
from ledger_lint.errors import LedgerLintError
from ledger_lint.findings import Outcome, Report
from ledger_lint.ledger.model import Ledger
from ledger_lint.project import policy
from ledger_lint.project.loading import Subject
from ledger_lint.project.model import Project, root_for
from ledger_lint.project.options import Options
from ledger_lint.tree import Tree


def lint(paths: Sequence[Path], options: Options) -> Report:
    return report_on(open_projects(paths, options))


@progress.step("Checking")
def report_on(projects: Sequence[Project]) -> Report:
    builder = ReportBuilder(projects)
    for project in projects:
        builder.add(project, outcomes_of(project))
    return builder.report()


def open_projects(paths: Sequence[Path], options: Options) -> list[Project]:
    checks.require_known(options.select | options.ignore | options.require)
    by_root: dict[Path, list[Path]] = {}
    for path in paths or [Path()]:
        if os.path.isdir(path) and not os.access(path, os.R_OK):
            raise LedgerLintError(f"cannot read {path}: permission denied")
        by_root.setdefault(root_for(path, options), []).append(path)
    return [_open(root, options, own_paths) for root, own_paths in by_root.items()]


def _open(root: Path, options: Options, paths: Sequence[Path]) -> Project:
    tree = Tree()
    if options.staged or options.rev:
        from ledger_lint.git.tree import tree_of_repository

        tree = recorded = tree_of_repository(root, options.rev)
        options = options._replace(rev=recorded.commit)
    for path in paths:
        if not (os.path.exists(path) or tree.exists(files.absolute(path))):
            raise LedgerLintError(f"cannot read {path}: there is no such file or folder")
    project = Project(root, options, paths, tree)
    if file := project.settings.file:
        checks.require_known(project.settings.rule_names(), f" in {file.name}")
    return project


@progress.step("Checking")
def outcomes_of(project: Project, families: Sequence[str] = checks.FAMILY_FOLDERS) -> list[Outcome]:
    return [
        outcome for family in families for one in _selected(project, family) for outcome in one.run(project)
    ]


def _selected(project: Project, family: str) -> Iterator[checks.Check[Project]]:
    if import_module(f"{checks.__name__}.{family}").applies(project):
        for one in checks.registered_in(import_module(f"{checks.__name__}.{family}.checks")):
            if any(rule.blocks_other_rules or policy.is_enabled(project, rule) for rule in one.rules):
                yield one


def check_content(project: Project, subject: Subject) -> Iterator[Outcome]:
    if isinstance(subject, Ledger):
        return ledger_checks.check_content(project, subject)
    from ledger_lint.checks.ai_evidence import checks as evidence_checks

    return evidence_checks.check_content(project, subject)
