"""GitHub Actions: annotations and the job summary."""

import re

from ledger_lint.findings import Finding, Report
from ledger_lint.output import text
from ledger_lint.text.messages import place_name, printable

MOST_ROWS = 500
LONGEST_CELL = 400


def _worst_first(report: Report) -> list[Finding]:
    """GitHub shows only the first ten annotations of each kind."""
    return sorted(report.findings, key=lambda finding: finding.severity != "error")


def annotations(report: Report) -> str:
    lines = [*text.change_lines(report), *map(_annotation, _worst_first(report))]
    lines += [*map(text.not_checked_line, report.not_checked), *map(printable, report.notes)]
    return "\n".join([*lines, text.summary_line(report, is_explained=True), ""])


def _annotation(finding: Finding) -> str:
    properties = {
        "file": finding.path,
        "line": finding.line,
        "endLine": finding.end_line,
        "col": finding.column,
        "endColumn": finding.end_column,
        "title": f"ledger-lint ({finding.rule})",
    }
    listed = ",".join(f"{name}={_property(str(value))}" for name, value in properties.items())
    # The log shows the message alone, so it repeats the place.
    message = f"{place_name(finding.path, finding.line)}: {text.headline(finding)} {finding.help}"
    return f"::{finding.severity} {listed}::{escape_message(message)}"


def escape_message(message: str) -> str:
    return printable(message).replace("%", "%25")


def _property(value: str) -> str:
    return escape_message(value).replace(":", "%3A").replace(",", "%2C")


def escape_markdown(words: str) -> str:
    """Text that stays text in a table cell: no markup, HTML, link or mention."""
    return re.sub(r"[\\`*_\[\]<>|&~$@#!:]|(?<=www)\.", lambda match: f"&#{ord(match[0])};", printable(words))


def table(heads: list[str], rows: list[list[str]]) -> list[str]:
    """A Markdown table of untrusted text, cut to a size that GitHub accepts."""
    body = [[escape_markdown(_cut(cell)) for cell in row] for row in rows[:MOST_ROWS]]
    lines = [f"| {' | '.join(cells)} |" for cells in (heads, ["---"] * len(heads), *body)]
    more = [f"And {len(rows) - MOST_ROWS:,} more; see the log.", ""] if len(rows) > MOST_ROWS else []
    return [*lines, "", *more]


def _cut(cell: str) -> str:
    return cell if len(cell) <= LONGEST_CELL else f"{cell[: LONGEST_CELL - 1]}…"


def job_summary(report: Report, changes: str = "") -> str:
    """`changes` is Markdown. It comes before the findings, so that many of those cannot crowd it out."""
    lines = ["## ledger-lint", "", escape_markdown(text.summary_line(report, is_explained=True)), ""]
    if changes:
        lines.append(changes)
    if report.findings:
        rows = [
            [one.severity, one.rule, place_name(one.path, one.line), text.headline(one), one.help]
            for one in _worst_first(report)
        ]
        lines += ["### Findings", ""]
        lines += table(["Severity", "Rule", "Place", "Finding", "What to do"], rows)
    if report.not_checked:
        rows = [[one.rule, one.path, one.reason, str(len(one.records) or "")] for one in report.not_checked]
        lines += ["### Not checked", "", *table(["Rule", "File", "Why", "Records"], rows)]
    return "\n".join([*lines, *map(escape_markdown, report.notes), ""])
