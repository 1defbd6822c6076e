"""The account of a change, for reviewers. It names records and never holds source text."""

from typing import NamedTuple

from ledger_lint.output.github import escape_markdown, table
from ledger_lint.text import count

KINDS = ("deleted", "missing", "rewritten", "withdrawn", "added")
"""In the order shown, so that a table which is cut keeps what matters most."""

_MOST_BYTES = 300_000


class RecordChange(NamedTuple):
    kind: str
    path: str
    record: str
    relation: str
    detail: str = ""


class Waiver(NamedTuple):
    kind: str
    path: str
    subject: str
    rule: str


class Coverage(NamedTuple):
    covered: int
    citations: int


class Account(NamedTuple):
    since: str | None = None
    """The commit compared with; None if there is none."""
    records: tuple[RecordChange, ...] = ()
    waivers: tuple[Waiver, ...] = ()
    coverage_before: Coverage | None = None
    coverage_after: Coverage | None = None
    not_checked: tuple[str, ...] = ()


def markdown(account: Account) -> str:
    """A section for the job summary."""
    unchecked = [f"Not checked: {escape_markdown(reason)}.\n" for reason in account.not_checked]
    if account.since is None:
        return "\n".join(["### Changes", "", *unchecked, ""]) if unchecked else ""
    lines = [f"### Changes since {escape_markdown(account.since)}", "", _tally(account), "", *unchecked]
    if account.coverage_before or account.coverage_after:
        before, after = _share(account.coverage_before), _share(account.coverage_after)
        lines += [f"Citations covered by a record: {before} before, {after} now.", ""]
    if account.waivers:
        lines += [f"**{count(len(account.waivers), 'new waiver')}**", ""]
        lines += _table(["Waiver", "File", "For", "Rule"], [list(waiver) for waiver in account.waivers])
    if account.records:
        changes = sorted(account.records, key=lambda change: KINDS.index(change.kind))
        lines += _table(["Change", "Ledger", "Record", "Relation", "Detail"], [list(one) for one in changes])
    return "\n".join([*lines, ""])


def _tally(account: Account) -> str:
    numbers = {
        kind: len({one[:3] for one in account.records if one.kind == kind}) for kind in reversed(KINDS)
    }
    parts = [f"{number:,} {kind}" for kind, number in numbers.items() if number]
    return (
        f"Records: {', '.join(parts)}." if parts else "No record was added, withdrawn, rewritten or deleted."
    )


def _share(coverage: Coverage | None) -> str:
    return f"{coverage.covered:,} of {coverage.citations:,}" if coverage else "not known"


def _table(heads: list[str], rows: list[list[str]]) -> list[str]:
    """GitHub drops a whole summary that is too large, and this one shares it with the findings."""
    shown = rows
    while len("".join(lines := table(heads, shown)).encode()) > _MOST_BYTES // 2:
        shown = shown[: len(shown) // 2]
    return lines if shown is rows else [*lines, f"The table is cut; it has {len(rows):,} rows in all.", ""]
