"""Applies settings and the baseline to what the checks yield, and makes the report."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ledger_lint.engine import advice
from ledger_lint.engine.unchecked import Unchecked
from ledger_lint.findings import Finding, Fix, Outcome, Problem, Report, Skipped, Tally
from ledger_lint.project import baseline
from ledger_lint.project.allowance import allowance_of
from ledger_lint.project.exports import repeats
from ledger_lint.project.model import Project
from ledger_lint.project.policy import baseline_key, is_enabled, is_ignored, to_finding
from ledger_lint.text.messages import count

_COUNTS = ("ledgers", "records", "errors", "warnings", "not_checked", "ignored", "baselined", "fixed")
_WAIVED = ("baselined", "ignored")
_HIDDEN = "this rule is off, but what it reports keeps other rules from checking all of the file"


class ReportBuilder:
    """Gathers one report from any number of projects."""

    def __init__(self, projects: Sequence[Project]) -> None:
        self._findings: list[Finding] = []
        self._unchecked = Unchecked({subject.file for project in projects for subject in project.subjects})
        self._summary: dict[str, Any] = dict.fromkeys(_COUNTS, 0)
        self._waived_citations: Counter[str] = Counter()
        self._waived_others: Counter[str] = Counter()
        self._phrases: dict[str, None] = {}
        self._notes: list[str] = []
        self._inputs: set[Path] = set()

    def add(self, project: Project, outcomes: list[Outcome]) -> None:
        for tally in (_size_of(project), *(one for one in outcomes if isinstance(one, Tally))):
            self._add_tally(tally)
        problems = [one for one in outcomes if isinstance(one, Problem)]
        skips = [one for one in outcomes if isinstance(one, Skipped)]
        hidden = (
            one for one in problems if one.rule.blocks_other_rules and not is_enabled(project, one.rule)
        )
        self._unchecked.add(
            project, [*skips, *(Skipped(one.rule, one.place.file, _HIDDEN) for one in hidden)]
        )
        fixes = {(fix.file, fix.record, fix.field): fix for fix in outcomes if isinstance(fix, Fix)}
        allowance = allowance_of(project).copy()
        for problem in (one for one in problems if is_enabled(project, one.rule)):
            if is_ignored(project, problem):
                self._waive(problem, "ignored")
            elif baseline.can_excuse(problem) and allowance[key := baseline_key(project, problem)] > 0:
                allowance[key] -= 1
                self._waive(problem, "baselined")
            else:
                own = fixes.get((problem.place.file, problem.record, problem.field or ""))
                self._findings.append(_with_fix(to_finding(project, problem), problem.fix or own))
        if self._summary["baselined"]:
            self._notes += advice.on_untracked_baseline(project)
        self._notes += advice.on_unused_baseline(project, outcomes, +allowance, self._unchecked.rules())
        self._notes += advice.on_confirmations(project, outcomes)
        self._notes += advice.on_settings(project)
        self._notes += advice.on_private_ledgers(project)
        self._inputs |= project.files_read | project.sources_read

    def _waive(self, problem: Problem, how: str) -> None:
        self._summary[how] += 1
        if problem.citations:
            self._waived_citations[how] += problem.citations
        else:
            self._waived_others[how] += 1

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
        summary |= {f"citations_{how}": number for how, number in self._waived_citations.items()}
        phrases = tuple(self._all_phrases(summary))
        return Report(
            tuple(findings),
            not_checked,
            summary,
            phrases,
            tuple(self._notes),
            unchecked_phrases=self._unchecked.phrases(),
            inputs=frozenset(self._inputs),
        )

    def _all_phrases(self, summary: Mapping[str, Any]) -> Iterator[str]:
        if "citations" in summary:
            yield _citations_phrase(
                summary["citations_covered"], summary["citations"], self._waived_citations
            )
        if "quotes" in summary:
            yield _quotes_phrase(summary)
        yield from (phrase.format(**summary) for phrase in self._phrases if phrase)
        for how in (one for one in _WAIVED if self._waived_others[one]):
            noun = "other finding" if self._waived_citations else "finding"
            yield f"{count(self._waived_others[how], noun)} {how}"


def _size_of(project: Project) -> Tally:
    """A record that an export repeats counts once."""
    repeated = repeats(project)
    records = sum(len(subject.records) for subject in project.subjects) - sum(map(len, repeated.values()))
    sizes = {"ledgers": len(project.subjects), "records": records}
    if repeated:
        sizes["exports"] = len(repeated)
    return Tally(sizes)


def _citations_phrase(covered: int, total: int, waived: Counter[str]) -> str:
    """Where some citations are waived, the parts add up to the total."""
    parts = [
        f"{covered:,} of {total:,} citations covered",
        *(f"{waived[how]:,} {how}" for how in _WAIVED if waived[how]),
    ]
    if waived and (rest := total - covered - waived.total()):
        parts.append(f"{rest:,} open")
    return ", ".join(parts)


def _quotes_phrase(summary: Mapping[str, Any]) -> str:
    total, found = summary["quotes"], summary["quotes_found"]
    earlier = summary.get("quotes_confirmed_earlier")
    if earlier and not found:
        return f"{earlier:,} of {total:,} quotes confirmed earlier"
    more = f", {earlier:,} confirmed earlier" if earlier else ""
    return f"{found:,} of {total:,} quotes found in their sources{more}"


def _with_fix(finding: Finding, fix: Fix | None) -> Finding:
    if fix is None:
        return finding
    flag = "--fix" if fix.safe else "--fix-hashes"
    hint = "" if flag in finding.help else f" `ledger-lint {flag}` does it."
    return finding._replace(fixable=True, help=finding.help + hint)
