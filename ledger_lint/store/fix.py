"""`--fix`, `--fix-hashes` and `--diff`."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ledger_lint.checks.ledger.rules.quotes import HASH_MISMATCH
from ledger_lint.document import values
from ledger_lint.document.model import keep_parsed
from ledger_lint.engine import run
from ledger_lint.errors import LedgerLintError
from ledger_lint.findings import Change, Fix, KeyPath, Problem, Report
from ledger_lint.ledger import schema
from ledger_lint.project import loading, policy
from ledger_lint.project.loading import Subject
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.store import write


class Fixing(NamedTuple):
    safe: bool = False
    hashes: bool = False
    dry_run: bool = False

    def wants(self, fix: Fix) -> bool:
        return (self.safe and fix.safe) or (self.hashes and fix.is_hash)


def fix_and_lint(paths: Sequence[Path], options: Options, fixing: Fixing) -> Report:
    """Make the fixes, then report what remains."""
    changes: list[Change] = []
    notes: list[str] = []
    projects = run.open_projects(paths, options)
    for project in projects:
        for subject in project.subjects:
            if not _fixes(project, subject, fixing):
                continue
            name = project.name(subject.file)
            keep_parsed(subject.document)
            try:
                written, fixes = _fix_file(subject.file, options, fixing)
            except LedgerLintError as refusal:
                notes.append(f"{name} was not fixed. {' '.join(str(refusal).splitlines())}")
                continue
            changes += [Change(name, fix) for fix in fixes]
            if not fixing.dry_run:
                project.remember(written.subject)
    report = run.report_on(projects)
    summary = {**report.summary, "fixed": 0 if fixing.dry_run else len(changes)}
    return report._replace(summary=summary, changes=tuple(changes), notes=(*notes, *report.notes))


def _fix_file(file: Path, options: Options, fixing: Fixing) -> tuple[write.Written, list[Fix]]:
    made: list[Fix] = []

    def change(project: Project, subject: Subject) -> write.Edit:
        made[:] = _fixes(project, subject, fixing)
        changes = [(fix.path, fix.value) for fix in made]
        value = values.with_values(subject.document.value, changes, schema.field_order("0.5.0"))
        return write.Edit(value, [fix.path for fix in made if fix.only_quotes], may_reveal=True)

    written = write.edit(file, change, options, fixing.dry_run)
    first_round = list(made)
    # A quote that has only now become text can be hashed.
    if not fixing.dry_run and any(fix.only_quotes and fix.field == "quote" for fix in first_round):
        return write.edit(file, change, options), first_round + made
    return written, first_round


def _fixes(project: Project, subject: Subject, fixing: Fixing) -> list[Fix]:
    fixes: dict[KeyPath, Fix] = {}
    waived: set[str | None] = set()
    for outcome in loading.check_subject(project, subject):
        if isinstance(outcome, Problem) and not policy.standing(project, [outcome]):
            waived.add(outcome.record if outcome.field == "quote_hash" else None)
        elif isinstance(outcome, Problem) and outcome.fix and fixing.wants(outcome.fix):
            fixes[outcome.fix.path] = outcome.fix
        elif isinstance(outcome, Fix) and fixing.wants(outcome):
            is_waived = outcome.record is not None and outcome.record in waived
            if policy.is_enabled(project, HASH_MISMATCH) and not is_waived:
                fixes[outcome.path] = outcome
    return list(fixes.values())
