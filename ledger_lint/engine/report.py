"""Applies settings and the baseline to what the checks yield, and makes the report."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from ledger_lint import config
from ledger_lint.findings import Finding, Fix, NotChecked, Outcome, Problem, Report, Skipped, Tally
from ledger_lint.project import baseline
from ledger_lint.project.model import Project
from ledger_lint.project.policy import baseline_key, is_enabled, is_ignored, to_finding
from ledger_lint.text import count

_COUNTS = ("ledgers", "records", "errors", "warnings", "not_checked", "ignored", "baselined", "fixed")


def _with_fix(finding: Finding, fix: Fix | None) -> Finding:
    if fix is None:
        return finding
    flag = "--fix" if fix.safe else "--fix-hashes"
    hint = "" if flag in finding.help else f" `ledger-lint {flag}` does it."
    return finding._replace(fixable=True, help=finding.help + hint)


class ReportBuilder:
    """Gathers one report from any number of projects."""

    def __init__(self) -> None:
        self._findings: list[Finding] = []
        self._skipped: dict[tuple[str, str, str], dict[str, None]] = {}
        self._summary: dict[str, Any] = dict.fromkeys(_COUNTS, 0)
        self._phrases: dict[str, None] = {}
        self._notes: list[str] = []

    def add(self, project: Project, outcomes: list[Outcome]) -> None:
        self._summary["ledgers"] += len(project.subjects)
        self._summary["records"] += sum(len(subject.records) for subject in project.subjects)
        for outcome in outcomes:
            if isinstance(outcome, Tally):
                self._add_tally(outcome)
            elif isinstance(outcome, Skipped) and is_enabled(project, outcome.rule):
                group = outcome.rule.name, project.name(outcome.file), outcome.reason
                self._skipped.setdefault(group, {}).update(dict.fromkeys(filter(None, outcome.records)))
        fixes = {(fix.file, fix.record, fix.field): fix for fix in outcomes if isinstance(fix, Fix)}
        allowance = baseline.read(project.tree, project.root)
        for problem in outcomes:
            if not isinstance(problem, Problem):
                continue
            if not is_enabled(project, problem.rule):
                self._note_unread(project, problem)
            elif is_ignored(project, problem):
                self._summary["ignored"] += 1
            elif baseline.can_excuse(problem) and allowance[key := baseline_key(project, problem)] > 0:
                allowance[key] -= 1
                self._summary["baselined"] += 1
            else:
                own = fixes.get((problem.place.file, problem.record, problem.field or ""))
                self._findings.append(_with_fix(to_finding(project, problem), problem.fix or own))
        self._note_baseline(project, outcomes, +allowance)
        self._note_idle_settings(project)
        self._note_unread_settings(project)

    def _note_unread(self, project: Project, problem: Problem) -> None:
        if problem.rule.hides_others:
            reason = "this rule is off, but what it reports keeps other rules from checking all of the file"
            self._skipped.setdefault((problem.rule.name, project.name(problem.place.file), reason), {})

    def _add_tally(self, tally: Tally) -> None:
        for name, value in tally.values.items():
            if isinstance(value, Mapping):
                self._summary[name] = {**self._summary.get(name, {}), **value}
            else:
                self._summary[name] = self._summary.get(name, 0) + value
        self._phrases[tally.phrase] = None

    def _note_baseline(
        self, project: Project, outcomes: list[Outcome], unused: Counter[baseline.Key]
    ) -> None:
        listing = project.candidates.listing if project.options.since and self._summary["baselined"] else None
        if listing and baseline.FILE_NAME in listing.untracked:
            self._notes.append(
                f"Git does not track {baseline.FILE_NAME} yet; without it, CI reports what it excuses."
            )
        if (
            not unused
            or project.root not in project.paths
            or project.options.select
            or project.options.ignore
        ):
            return
        from ledger_lint.engine.unverifiable_baseline import unverifiable

        unsure = {rule for rule, _, _ in self._skipped}
        spare = unused - unverifiable(project, outcomes, unused)
        if total := sum(number for (_, rule, _), number in spare.items() if rule not in unsure):
            advice = "run `ledger-lint --update-baseline`"
            self._notes.append(f"The baseline could shrink by {count(total, 'finding')}: {advice}.")

    def _note_idle_settings(self, project: Project) -> None:
        """A private ledger is absent from a fresh clone, and a deleted one may still have waivers."""
        settings = project.settings
        for name, own in settings.ledgers.items():
            is_expected = own.ignore or config.matches(settings.private, name)
            if not (is_expected or project.tree_of(file := project.root / name).exists(file)):
                self._notes.append(f"The settings have a table for {name}, but there is no such file.")

    def _note_unread_settings(self, project: Project) -> None:
        """A paper's folder that was moved into a larger repository would lose its `private` guard unseen."""
        folders = {folder for subject in project.subjects for folder in subject.file.parents}
        for folder in () if project.options.config else sorted(folders):
            file = folder / config.SETTINGS_FILE
            if project.root in folder.parents and project.tree.is_file(file):
                self._notes.append(f"{project.name(file)} is not read: settings belong at the project root.")

    def report(self) -> Report:
        findings = sorted(
            set(self._findings), key=lambda one: (one.path, one.line, one.column, one.rule, one.message)
        )
        not_checked = [NotChecked(*group, tuple(records)) for group, records in sorted(self._skipped.items())]
        errors = sum(finding.severity == "error" for finding in findings)
        summary = self._summary | {
            "errors": errors,
            "warnings": len(findings) - errors,
            "not_checked": len(not_checked),
        }
        phrases = tuple(phrase.format(**summary) for phrase in self._phrases if phrase)
        return Report(tuple(findings), tuple(not_checked), summary, phrases, tuple(self._notes))
