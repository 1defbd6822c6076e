"""What a change did to the evidence, for reviewers. It names records and never holds source text."""

from collections.abc import Mapping
from typing import NamedTuple

from ledger_lint.checks.history.rules import Waiver
from ledger_lint.engine.states import STATES, State
from ledger_lint.output.github import escape_markdown, table
from ledger_lint.output.summary import labels
from ledger_lint.text.messages import count

KINDS = ("deleted", "missing", "rewritten", "withdrawn", "added")
"""In the order shown, so that a table which is cut keeps what matters most."""

_MOST_BYTES = 300_000


class RecordChange(NamedTuple):
    kind: str
    path: str
    record: str
    relation: str
    detail: str = ""


class ChangeReport(NamedTuple):
    since: str | None = None
    """The commit compared with; None if there is none."""
    records: tuple[RecordChange, ...] = ()
    waivers: tuple[Waiver, ...] = ()
    states_before: Mapping[State, int] | None = None
    """How many citations had each state; None if no manuscript could be read."""
    states_now: Mapping[State, int] | None = None
    not_checked: tuple[str, ...] = ()


def markdown(report: ChangeReport) -> str:
    """A section for the job summary."""
    unchecked = [f"Not checked: {escape_markdown(reason)}.\n" for reason in report.not_checked]
    if report.since is None:
        return "\n".join(["### Changes", "", *unchecked, ""]) if unchecked else ""
    lines = [f"### Changes since {escape_markdown(report.since)}", "", _tally(report), "", *unchecked]
    if report.states_before or report.states_now:
        lines += table(["Citations", "Before", "Now"], [_state_row(report, state) for state in STATES])
    if report.waivers:
        lines += [f"**{count(len(report.waivers), 'new waiver')}**", ""]
        lines += _table(["Waiver", "File", "For", "Rule"], [list(waiver.row) for waiver in report.waivers])
    if report.records:
        changes = sorted(report.records, key=lambda change: KINDS.index(change.kind))
        lines += _table(["Change", "Ledger", "Record", "Relation", "Detail"], [list(one) for one in changes])
    return "\n".join([*lines, ""])


def _tally(report: ChangeReport) -> str:
    numbers = {kind: len({one[:3] for one in report.records if one.kind == kind}) for kind in reversed(KINDS)}
    parts = [f"{number:,} {kind}" for kind, number in numbers.items() if number]
    return (
        f"Records: {', '.join(parts)}." if parts else "No record was added, withdrawn, rewritten or deleted."
    )


def _state_row(report: ChangeReport, state: State) -> list[str]:
    counts = (report.states_before, report.states_now)
    return [labels.STATES[state].text, *("not known" if one is None else f"{one[state]:,}" for one in counts)]


def _table(heads: list[str], rows: list[list[str]]) -> list[str]:
    """GitHub drops a whole summary that is too large, and this one shares it with the findings."""
    shown = rows
    while len("".join(lines := table(heads, shown)).encode()) > _MOST_BYTES // 2:
        shown = shown[: len(shown) // 2]
    return lines if shown is rows else [*lines, f"The table is cut; it has {len(rows):,} rows in all.", ""]
