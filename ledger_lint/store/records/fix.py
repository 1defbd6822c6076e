"""`--fix`, `--fix-hashes` and `--diff`."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ledger_lint.checks.ledger.rules.quotes import HASH_MISMATCH
from ledger_lint.document import values
from ledger_lint.document.model import keep_parsed
from ledger_lint.engine import run
from ledger_lint.engine.run import check_content
from ledger_lint.errors import LedgerLintError
from ledger_lint.findings import Change, Fix, Problem, Report
from ledger_lint.ledger import schema
from ledger_lint.ledger.model import Ledger
from ledger_lint.project import policy
from ledger_lint.project.loading import Subject
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.store import write
from ledger_lint.store.records.completion import completions


class Fixing(NamedTuple):
    safe: bool = False
    hashes: bool = False
    dry_run: bool = False

    def wants(self, fix: Fix) -> bool:
        return (self.safe and fix.safe) or (self.hashes and fix.is_hash)


class Fixed(NamedTuple):
    project: Project
    """As it is after the fixes."""
    changes: list[Change]
    notes: list[str]


def fix_and_lint(paths: Sequence[Path], options: Options, fixing: Fixing) -> Report:
    """Make the fixes, then report what remains."""
    fixed = [fix_project(project, fixing) for project in run.open_projects(paths, options)]
    return with_fixes(run.report_on([one.project for one in fixed]), fixed, fixing)


def with_fixes(report: Report, fixed: Sequence[Fixed], fixing: Fixing) -> Report:
    changes = tuple(change for one in fixed for change in one.changes)
    notes = (*(note for one in fixed for note in one.notes), *report.notes)
    summary = {**report.summary, "fixed": 0 if fixing.dry_run else len(changes)}
    return report._replace(summary=summary, changes=changes, notes=notes)


def fix_project(project: Project, fixing: Fixing) -> Fixed:
    fixed, changes, notes = project, list[Change](), list[str]()
    for subject in (one for one in project.subjects if _fixes(project, one, fixing)):
        name = project.name(subject.file)
        keep_parsed(subject.document)
        try:
            written, fixes = _fix_file(subject.file, project.options, fixing)
        except LedgerLintError as refusal:
            notes.append(f"{name} was not fixed. {' '.join(str(refusal).splitlines())}")
            continue
        changes += [Change(name, fix) for fix in fixes]
        if not fixing.dry_run:
            fixed = fixed.replacing(written.subject)
    return Fixed(fixed, changes, notes)


def _fix_file(file: Path, options: Options, fixing: Fixing) -> tuple[write.Written, list[Fix]]:
    def change(project: Project, subject: Subject) -> write.Edit[list[Fix]]:
        fixes = _fixes(project, subject, fixing)
        changes = [(fix.path, fix.value) for fix in fixes]
        value = values.with_values(subject.document.value, changes, schema.field_order("0.5.0"))
        return write.Edit(value, fixes, [fix.path for fix in fixes if fix.only_quotes], may_reveal=True)

    written, first_round = write.edit(file, change, options, fixing.dry_run)
    # A quote that has only now become text, or been given its page, can be hashed.
    if not fixing.dry_run and any(fix.field in ("quote", "locator") for fix in first_round):
        written, second_round = write.edit(file, change, options)
        return written, first_round + second_round
    return written, first_round


def _fixes(project: Project, subject: Subject, fixing: Fixing) -> list[Fix]:
    outcomes = list(check_content(project, subject))
    fixes = [problem.fix for problem in policy.unwaived(project, outcomes) if problem.fix]
    if policy.is_enabled(project, HASH_MISMATCH):
        of_hashes = (one for one in outcomes if isinstance(one, Problem) and one.field == "quote_hash")
        waived = {one.record for one in of_hashes if one.record and not policy.unwaived(project, [one])}
        fixes += [one for one in outcomes if isinstance(one, Fix) and one.record not in waived]
    if fixing.safe and isinstance(subject, Ledger) and not project.options.select:
        fixes += completions(project, subject)
    return list({fix.path: fix for fix in fixes if fixing.wants(fix)}.values())
