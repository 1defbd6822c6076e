"""Applies settings and the baseline to what the checks yield, and makes the report with its notes."""

import os
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ledger_lint.engine.unchecked import Unchecked
from ledger_lint.findings import Finding, Fix, Outcome, Problem, Report, Skipped, Tally
from ledger_lint.project import baseline, own_folder
from ledger_lint.project.allowance import allowance_of, withheld
from ledger_lint.project.exports import original_name, repeats
from ledger_lint.project.model import Project
from ledger_lint.project.policy import baseline_key, is_enabled, is_ignored, to_finding
from ledger_lint.settings import config
from ledger_lint.text.messages import count

_COUNTS = ("ledgers", "records", "errors", "warnings", "not_checked", "ignored", "baselined", "fixed")
_UNSETTLED = ("citations_open", "citations_disputed", "quotes_unconfirmed")
_HIDDEN = "this rule is off, but what it reports keeps other rules from checking all of the file"


class ReportBuilder:
    """Gathers one report from any number of projects."""

    def __init__(self, projects: Sequence[Project]) -> None:
        self._findings: list[Finding] = []
        self._unchecked = Unchecked({subject.file for project in projects for subject in project.subjects})
        self._summary: dict[str, Any] = dict.fromkeys(_COUNTS, 0)
        self._phrases: dict[str, None] = {}
        self._notes: list[str] = []
        self._inputs: set[Path] = set()

    def add(self, project: Project, outcomes: list[Outcome]) -> None:
        for tally in (_size_of(project), *(one for one in outcomes if isinstance(one, Tally))):
            self._add_tally(tally)
        if any(isinstance(one, Tally) and "citations" in one.values for one in outcomes):
            self._add_states(project)
        problems = [one for one in outcomes if isinstance(one, Problem)]
        skips = [one for one in outcomes if isinstance(one, Skipped)]
        hidden = (
            one for one in problems if one.rule.blocks_other_rules and not is_enabled(project, one.rule)
        )
        self._unchecked.add(
            project, [*skips, *(Skipped(one.rule, one.place.file, _HIDDEN) for one in hidden)]
        )
        allowance = self._add_problems(project, problems, [one for one in outcomes if isinstance(one, Fix)])
        if self._summary["baselined"]:
            self._notes += _notes_on_untracked_baseline(project)
        self._notes += _notes_on_unused_baseline(project, allowance, self._unchecked.rules())
        self._notes += _notes_on_own_folder(project, outcomes)
        self._notes += _notes_on_settings(project)
        self._notes += _notes_on_private_ledgers(project)
        self._inputs |= project.files_read | project.sources_read

    def _add_problems(
        self, project: Project, problems: list[Problem], fixes: list[Fix]
    ) -> Counter[baseline.Key]:
        """Returns what is left unused of the baseline."""
        by_field = {(fix.file, fix.record, fix.field): fix for fix in fixes}
        allowance = allowance_of(project).copy()
        shown: list[Finding] = []
        for problem in (one for one in problems if is_enabled(project, one.rule)):
            if is_ignored(project, problem):
                self._waive(problem, "ignored")
            elif problem.rule.is_open_work and allowance[key := baseline_key(project, problem)] > 0:
                allowance[key] -= 1
                self._waive(problem, "baselined")
            else:
                own = by_field.get((problem.place.file, problem.record, problem.field or ""))
                shown.append(_with_fix(to_finding(project, problem), problem.fix or own))
        self._findings += _without_echoes(project, shown)
        return +allowance

    def _waive(self, problem: Problem, how: str) -> None:
        more = {f"citations_{how}": problem.citations} if problem.citations else {}
        self._add_tally(Tally({how: 1, **more}))

    def _add_states(self, project: Project) -> None:
        from ledger_lint.engine import states

        for main in project.works.files_of(one for one in project.ledgers if one.version):
            self._add_tally(states.tally_of(project, main))

    def _add_tally(self, tally: Tally) -> None:
        for name, value in tally.values.items():
            if isinstance(value, Mapping):
                self._summary[name] = {**self._summary.get(name, {}), **value}
            else:
                self._summary[name] = self._summary.get(name, 0) + value
        self._phrases[tally.phrase] = None

    def report(self) -> Report:
        findings = sorted(
            dict.fromkeys([*self._findings, *self._unchecked.findings]),
            key=lambda one: (one.path, one.line, one.column, one.rule, one.message),
        )
        not_checked = self._unchecked.entries()
        errors = sum(finding.severity == "error" for finding in findings)
        summary = self._summary | {
            "errors": errors,
            "warnings": len(findings) - errors,
            "not_checked": len(not_checked),
        }
        if records := self._unchecked.record_count():
            summary["records_not_checked"] = records
        phrases = tuple(self._all_phrases(summary))
        return Report(
            tuple(findings),
            not_checked,
            summary,
            phrases,
            tuple(self._notes),
            unchecked_phrases=self._unchecked.phrases(),
            inputs=frozenset(self._inputs),
            is_all_settled=not (any(map(summary.get, _UNSETTLED)) or self._unchecked.may_hide_citations()),
        )

    def _all_phrases(self, summary: Mapping[str, Any]) -> Iterator[str]:
        if "citations" in summary:
            from ledger_lint.engine.states import STATES, counted

            counts = {state: summary[f"citations_{state}"] for state in STATES}
            yield counted(counts, summary.get("citations_contrary", 0))
        if "quotes" in summary:
            yield _quotes_phrase(summary)
        elif summary.get("quotes_unconfirmed"):
            yield "the quotes were not checked"
        yield from (phrase.format(**summary) for phrase in self._phrases if phrase)
        if summary["baselined"]:
            yield f"{count(summary['baselined'], 'finding')} left for later by the baseline"
        if summary["ignored"]:
            yield f"{count(summary['ignored'], 'finding')} ignored"


def _without_echoes(project: Project, findings: list[Finding]) -> Iterator[Finding]:
    """Leaves out an export's warning about a record if the original, where it is mended, has it too."""
    originals = {project.name(export.file): original_name(project, export) for export in repeats(project)}
    said = {(one.path, one.rule, one.record, one.message) for one in findings}
    for one in findings:
        is_echo = (originals.get(one.path), one.rule, one.record, one.message) in said
        if not (is_echo and one.record and one.severity == "warning"):
            yield one


def _size_of(project: Project) -> Tally:
    """A record that an export repeats counts once."""
    repeated = repeats(project)
    records = sum(len(subject.records) for subject in project.subjects) - sum(map(len, repeated.values()))
    sizes = {"ledgers": len(project.subjects), "records": records}
    if repeated:
        sizes["exports"] = len(repeated)
    return Tally(sizes)


def _quotes_phrase(summary: Mapping[str, Any]) -> str:
    ways = (
        (summary["quotes_found"], "found in their sources"),
        (summary["quotes_confirmed_earlier"], "confirmed earlier"),
        (summary["quotes_vouched"], "vouched for"),
    )
    (first, how), *others = [way for way in ways if way[0]] or ways[:1]
    more = (f"{number:,} {how}" for number, how in others)
    return ", ".join([f"{first:,} of {summary['quotes']:,} quotes {how}", *more])


def _with_fix(finding: Finding, fix: Fix | None) -> Finding:
    if fix is None:
        return finding
    flag = "--fix" if fix.safe else "--fix-hashes"
    hint = "" if flag in finding.help else f" `ledger-lint {flag}` does it."
    return finding._replace(fixable=True, help=finding.help + hint)


def _notes_on_untracked_baseline(project: Project) -> Iterator[str]:
    listing = project.candidates.listing if project.options.since else None
    if listing and baseline.FILE_NAME in listing.untracked:
        yield f"Git does not track {baseline.FILE_NAME} yet; without it, CI reports what it excuses."


def _notes_on_unused_baseline(
    project: Project, unused: Counter[baseline.Key], unchecked_rules: Collection[str]
) -> Iterator[str]:
    options = project.options
    if not unused or project.root not in project.paths or options.select or options.ignore:
        return
    spare = unused - withheld(project, unused)
    if total := sum(number for (_, rule, _), number in spare.items() if rule not in unchecked_rules):
        yield f"The baseline could shrink by {count(total, 'finding')}: run `ledger-lint --update-baseline`."


def _notes_on_own_folder(project: Project, outcomes: list[Outcome]) -> Iterator[str]:
    """What passes here, and would fail or go unchecked in CI."""
    if project.options.staged:
        on_disk = (name for name in own_folder.FILES if os.path.isfile(project.root / name))
        if any(not project.tree.has(project.root / name) for name in on_disk):
            yield f"Git lacks files in {own_folder.FOLDER} that CI needs: run `git add {own_folder.FOLDER}`."
    tallies = (one.values for one in outcomes if isinstance(one, Tally))
    total = sum(values.get("quotes_to_confirm", 0) for values in tallies)
    if total and project.candidates.in_git and own_folder.is_set_up(project):
        quotes = count(total, "quote")
        yield f"Others cannot check {quotes} without your sources: run `ledger-lint source confirm`."


def _notes_on_settings(project: Project) -> Iterator[str]:
    for name, own in project.settings.ledgers.items():
        # A private ledger is absent from a fresh clone, and a deleted one may still have waivers.
        is_expected, file = own.ignore or name in project.candidates.private, project.root / name
        if not (is_expected or project.tree_of(file).exists(file)):
            yield f"The settings have a table for {name}, but there is no such file."
    folders = {folder for subject in project.subjects for folder in subject.file.parents}
    for folder in () if project.options.config else sorted(folders):
        if project.root in folder.parents and project.tree.is_file(file := folder / config.SETTINGS_FILE):
            yield f"{project.name(file)} is not read, but for `private`: settings belong at the project root."


def _notes_on_private_ledgers(project: Project) -> Iterator[str]:
    if not (project.candidates.in_git and project.candidates.private_anywhere) or project.options.rev:
        return
    for ledger in project.private_ledgers:
        name = project.name(ledger.file)
        if not project.is_private(ledger):
            yield f"{name} is private in this clone, but the settings here do not list it under `private`."
        elif not ledger.is_whole:
            yield f"Git does not have {name}, but `ledger-lint restore --list` shows its kept versions."
