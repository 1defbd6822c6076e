"""The report for a terminal: `path:line:column` first, so that editors can jump to it."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

from ledger_lint import files
from ledger_lint.findings import Change, Finding, NotChecked, Report
from ledger_lint.text.messages import count, place_name, printable, some_of

Paint = Callable[[str, str], str]
_CODES = {"error": "1;31", "warning": "1;33", "ok": "32", "bold": "1", "dim": "2"}


def painter(colour: bool) -> Paint:
    return lambda text, role: f"\x1b[{_CODES[role]}m{text}\x1b[0m" if colour else text


def render(report: Report, colour: bool = False, verbose: bool = False) -> str:
    paint, name = painter(colour), cache(files.display_name)
    lines = list(change_lines(report))
    for finding in report.findings:
        lines += _finding_lines(finding, name(finding.file), paint)
    if verbose:
        lines += [paint(not_checked_line(entry), "dim") for entry in report.not_checked]
    lines += map(printable, report.notes)
    is_green = (
        report.is_all_settled and report.summary["ledgers"] and not (report.findings or report.not_checked)
    )
    role = "ok" if is_green else "bold"
    lines.append(paint(summary_line(report, is_explained=verbose), role))
    return "\n".join(lines) + "\n"


def _finding_lines(finding: Finding, name: str, paint: Paint) -> Iterator[str]:
    place = paint(printable(f"{place_name(name, finding.line, finding.column)}:"), "bold")
    label = paint(f"{finding.severity}[{finding.rule}]", finding.severity)
    yield f"{place} {label} {printable(headline(finding))}"
    yield f"  {paint('help:', 'dim')} {printable(finding.help)}"


def headline(finding: Finding) -> str:
    return f"{finding.record}: {finding.message}" if finding.record else finding.message


def change_lines(report: Report) -> Iterator[str]:
    verb = "fixed" if report.summary["fixed"] else "would fix"
    return (printable(f"{verb} {change.path}: {_describe(change)}") for change in report.changes)


def _describe(change: Change) -> str:
    fix = change.fix
    field = f"{fix.record} {fix.field}" if fix.record else fix.field
    if fix.only_quotes:
        return f"{field}: put in quotation marks"
    new = fix.value if isinstance(fix.value, str) else json.dumps(fix.value)
    return f"{field}: {fix.old or '(none)'} -> {new}"


def not_checked_line(entry: NotChecked) -> str:
    records = f" ({some_of(entry.records)})" if entry.records else ""
    return printable(f"not checked [{entry.rule}] {entry.path}: {entry.reason}{records}")


def summary_line(report: Report, is_explained: bool = False) -> str:
    """With `is_explained`, the reasons for what was not checked stand above it."""
    summary = report.summary
    problems = [count(summary[f"{kind}s"], kind) for kind in ("error", "warning") if summary[f"{kind}s"]]
    if summary["ledgers"] or problems:
        verdict = " and ".join(problems) or ("No problems" if report.is_all_settled else "No errors")
        parts = [f"{verdict} in {_scope(summary)}", *report.phrases]
    elif report.not_checked:
        parts = ["No ledger was read"]
    else:
        parts = ["No ledger found; `ledger-lint init` starts one"]
    if summary["fixed"]:
        parts.append(f"{summary['fixed']:,} fixed")
    if report.unchecked_phrases:
        hint = "" if is_explained else " (-v says why)"
        parts.append(f"not checked: {', '.join(report.unchecked_phrases)}{hint}")
    return printable("; ".join(parts) + ".")


def _scope(summary: Mapping[str, Any]) -> str:
    exports = summary.get("exports", 0)
    ledgers = count(summary["ledgers"] - exports, "ledger")
    if exports:
        ledgers += " and its export" if summary["ledgers"] == 2 else f" and {count(exports, 'export')}"
    return f"{ledgers} ({count(summary['records'], 'record')})"
