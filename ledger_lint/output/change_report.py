"""What a change did to the evidence, for reviewers. It never holds source text."""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from ledger_lint.checks.history.rules import Waiver
from ledger_lint.engine.states import STATES, State
from ledger_lint.manuscript.claims import cautions
from ledger_lint.output.github import LONGEST_CELL, MOST_ROWS, escape_markdown, table
from ledger_lint.output.summary import labels
from ledger_lint.text.messages import count

KINDS = ("deleted", "missing", "rewritten", "withdrawn", "edited", "added")
"""In the order shown, so that a table which is cut keeps what matters most."""

SOFTENED = "contrary evidence was softened"
WAS_DISPUTED = "it was disputed before"
NO_SOURCE = "it has no source now"
STALE_CLAIM = "the record's claim still has the old words"
RAISED, LOWERED = "it now counts as full support", "it no longer counts as it did"
_BY_AN_AGENT = "by an agent"
_GRAVEST_FIRST = (
    *(cautions.NEGATION, cautions.NUMBER, cautions.DIRECTION, SOFTENED, "disputed:", WAS_DISPUTED),
    *(cautions.STRENGTH, f"accepted {_BY_AN_AGENT}", NO_SOURCE, RAISED, "open:", LOWERED, _BY_AN_AGENT),
)
"""A caution is known by holding one of these."""

_MOST_BYTES = 150_000
"""Of one table. GitHub drops a summary of more than a megabyte, and these share it with the findings."""
_CONTEXT = 100


def by_an_agent(act: str) -> str:
    return f"{act} {_BY_AN_AGENT}"


class Row(NamedTuple):
    """One sentence with all its sources, or one claim or relation."""

    place: str
    change: str
    before: str
    now: str
    works: tuple[str, ...] = ()
    who: str = ""
    cautions: tuple[str, ...] = ()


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
    rows: tuple[Row, ...] = ()


def markdown(report: ChangeReport) -> str:
    """A section for the job summary."""
    unchecked = [f"Not checked: {escape_markdown(reason)}.\n" for reason in report.not_checked]
    if report.since is None:
        return "\n".join(["### Changes", "", *unchecked, ""]) if unchecked else ""
    lines = [f"### Changes since {escape_markdown(report.since)}", "", _tally(report), "", *unchecked]
    if report.states_before or report.states_now:
        lines += table(["Citations", "Before", "Now"], [_state_row(report, state) for state in STATES])
    if report.rows:
        lines += [f"**{count(len(report.rows), 'change')} to review**, the riskiest first", ""]
        heads = ["Place", "Change", "Before", "Now", "Work, page and state", "Who", "Caution"]
        lines += _table(heads, [_cells(row) for row in sorted(report.rows, key=_risk)])
    if report.waivers:
        lines += [f"**{count(len(report.waivers), 'new waiver')}**", ""]
        lines += _table(["Waiver", "File", "For", "Rule"], [list(waiver.row) for waiver in report.waivers])
    if report.records:
        changes = sorted(report.records, key=lambda change: KINDS.index(change.kind))
        lines += _table(["Change", "Ledger", "Record", "Relation", "Detail"], [list(one) for one in changes])
    return "\n".join([*lines, ""])


def _risk(row: Row) -> tuple[list[int], bool]:
    """Sorts the riskiest first. Without a caution, reworded text comes before what only came or went."""
    ranks = [rank for rank, sign in enumerate(_GRAVEST_FIRST) if any(sign in one for one in row.cautions)]
    return [*ranks, len(_GRAVEST_FIRST)], not (row.before and row.now)


def _cells(row: Row) -> list[str]:
    works, warnings = "; ".join(row.works), "; ".join(row.cautions)
    return [row.place, row.change, *_from_the_change([row.before, row.now]), works, row.who, warnings]


def _from_the_change(texts: Sequence[str]) -> Sequence[str]:
    """Texts that are too long for a cell start shortly before they differ."""
    alike = sum(takewhile(bool, map(str.__eq__, *texts)))
    start = texts[0].rfind(" ", 0, max(alike - _CONTEXT, 0))
    is_too_long = max(map(len, texts)) > LONGEST_CELL
    return [f"…{text[start:]}" for text in texts] if is_too_long and start > 0 else texts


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
    shown = rows[:MOST_ROWS]
    while len("".join(lines := table(heads, shown)).encode()) > _MOST_BYTES:
        shown = shown[: len(shown) * 4 // 5]
    is_cut = len(shown) < len(rows)
    return [*lines, f"The table is cut; it has {len(rows):,} rows in all.", ""] if is_cut else lines
