"""Holds new quotes against their sources before they are written."""

from collections.abc import Sequence
from typing import Any

from ledger_lint.engine import judge
from ledger_lint.engine.project import Project
from ledger_lint.engine.source_folders import source_folders
from ledger_lint.errors import Refused
from ledger_lint.ledger import schema, values
from ledger_lint.ledger.model import DEFAULT_VERSION, Entry, Ledger
from ledger_lint.sources.verdict import Answer

Record = dict[str, Any]
_WAY_OUT = "If the quote is right all the same, pass `--skip-source-check` (`skip_source_check` over MCP)."


def checked_against_sources(project: Project, ledger: Ledger, records: list[Record]) -> list[Record]:
    """The records with missing pages filled in. Raises `Refused` where a lint would report an error."""
    if not source_folders(project, ledger):
        return records
    from ledger_lint.engine.confirmed import ask
    from ledger_lint.rules.sources import check_passage

    entries = [Entry(ledger.document, (), record) for record in records]
    answers = ask(project, ledger, entries)
    reasons = []
    for number, entry in enumerate(entries, 1):
        outcomes = (
            check_passage(entry, answers[entry], project.options.show_quotes) if entry in answers else ()
        )
        for problem in judge.standing(project, outcomes):
            if problem.field == "quote" and judge.severity_of(project, problem) == "error":
                place = f"record {number}: " if len(records) > 1 else ""
                reasons.append(f"{place}{problem.message} [{problem.rule.name}]")
    if reasons:
        advice = f"Copy the passage word for word from the source. {_WAY_OUT}"
        raise Refused(f"Nothing was written to {ledger.file.name}:", [*reasons, advice])
    order = schema.field_order(ledger.version or DEFAULT_VERSION)
    return [_with_page(entry.data, answers.get(entry), order) for entry in entries]


def _with_page(record: Record, answer: Answer | None, order: Sequence[str]) -> Record:
    locator = record.get("locator", {})
    page = answer.verdict.page if answer and answer.verdict.result == "found" else None
    if page is None or not isinstance(locator, dict) or locator.get("page") is not None:
        return record
    rest = {key: value for key, value in locator.items() if key != "page"}
    return values.with_key(record, "locator", {"page": int(page) if page.isdigit() else page, **rest}, order)
