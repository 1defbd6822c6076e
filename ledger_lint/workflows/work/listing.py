"""The work list as JSON: whole for `repair`, and beside each citation for an agent."""

from collections.abc import Callable, Sequence
from typing import Any

from ledger_lint.workflows.sources.citations import Asked, ListedCitation
from ledger_lint.workflows.work import drafts
from ledger_lint.workflows.work.opening import Paper
from ledger_lint.workflows.work.tasks import CUT_FROM_THE_PAPER, Kind, Task, WorkList, work_list

_MOST_STRAYS = 50
Json = dict[str, Any]
_Row = tuple[ListedCitation, Task | None]
TO_DO: dict[Kind, str] = {
    "changed": "If the `quotes` still back it, pass `updates` to update_records with `brief`. "
    "Otherwise withdraw_records and add a record, or report_unsupported.",
    "deleted": f"Pass `records` to withdraw_records, with the reason: {CUT_FROM_THE_PAPER}",
    "returned": "Its text is back. Pass `records` to withdraw_records with `undo`.",
    "outdated": "Its file has changed. If the `quotes` still back it, pass `updates` to update_records. "
    "Without `updates`, give the new quote and a null `sha256`, or withdraw_records.",
    "uncovered": "Find a passage, or take a `recorded` quote, and complete `draft` for add_records.",
    "unconfirmed": "Get the source with fetch_sources, or quote another passage. Only a person can vouch.",
    "disputed": "Tell the user. The sentence, the citation or the quote must be corrected.",
    "unexported": "Ask the user to export the ledger again.",
}


def tasks_to_json(lists: Sequence[WorkList]) -> Json:
    """It holds no source text."""
    tasks = [_task(task) for work in lists for task in work.tasks]
    not_checked = [reason for work in lists for reason in work.citations.not_checked]
    return {"version": 1, "tasks": tasks, "not_checked": not_checked}


def _task(task: Task) -> Json:
    cited = task.cited.to_json() if task.cited else {}
    shown = {
        name: cited[name] for name in ("path", "line", "state", "reason", "note", "draft") if name in cited
    }
    own = {"kind": task.kind, "key": task.key, "sentence": task.sentence, "records": task.ids}
    return own | shown | _change(task) | {"baselined": task.is_excused}


def _change(task: Task) -> Json:
    described = {
        "old": " ".join(dict.fromkeys(move.old for move in task.moves)),
        "changed": "; ".join(dict.fromkeys(move.changed for move in task.moves if move.changed)),
        "file": ", ".join(task.renewal.files if task.renewal else ()),
        "caution": "; ".join(task.cautions),
    }
    return {name: text for name, text in described.items() if text}


def for_agent(asked: Asked, include_settled: bool, page_of: Callable[[list[_Row]], Sequence[_Row]]) -> Json:
    """A page of the citations, each with its task, and the tasks that belong to no citation."""
    work = work_list(Paper.of(asked.project, asked.main))
    citations = [one for one in work.citations.citations if asked.wants(one.key, one.file)]
    tasks = [
        task
        for task in work.everything
        if asked.wants(task.key, task.cited.file if task.cited else asked.only_in)
    ]
    rows: list[_Row] = [
        (task.cited, task) for task in tasks if task.cited and (include_settled or task.kind != "settled")
    ]
    if include_settled:
        firsts = {cited.number for cited, _ in rows}
        rows += [(one, None) for one in citations if one.number not in firsts]
        order = {one.number: at for at, one in enumerate(citations)}
        rows.sort(key=lambda row: order.get(row[0].number, 0))
    page, strays = page_of(rows), [task for task in tasks if task.cited is None]
    kinds = dict.fromkeys(task.kind for task in (*(task for _, task in page), *strays) if task)
    return {
        "version": 1,
        "todo": {kind: TO_DO[kind] for kind in kinds if kind in TO_DO},
        "citations": [_entry(work.paper, cited, task) for cited, task in page],
        "strays": [_details(work.paper, task) for task in strays[:_MOST_STRAYS]],
        "total_strays": len(strays),
        "not_checked": work.citations.not_checked,
        "total": len(citations),
        "covered": sum(one.covered for one in citations),
    }


def _entry(paper: Paper, cited: ListedCitation, task: Task | None) -> Json:
    if task and task.kind == "uncovered":
        cited = cited._replace(reason=None)  # its kind says so
    return cited.to_json() | (_details(paper, task) if task else {})


def _details(paper: Paper, task: Task) -> Json:
    """What an agent needs to settle the task, beyond what the list of citations says."""
    entry: Json = {"kind": task.kind, **_change(task)}
    if task.cited is None or task.kind in ("changed", "returned"):
        entry |= {"key": task.key, "sentence": task.sentence, "records": task.ids}
    if task.kind == "changed":
        entry["quotes"] = [paper.quote_of(record) for record in task.records]
        entry["updates"] = [{"id": move.record.id, "changes": move.changes} for move in task.moves]
    if task.renewal and task.renewal.changes:
        entry["quotes"] = [paper.quote_of(task.renewal.record)]
        entry["updates"] = [{"id": task.renewal.record.id, "changes": task.renewal.changes}]
    if task.kind == "uncovered" and task.cited:
        entry["draft"] = task.cited.draft or drafts.draft_of(paper, task, task.place)
        if recorded := drafts.recorded_quotes(paper, task):
            entry["recorded"] = [
                {"quote": one.quote, "locator": one.record.get("locator")} for one in recorded
            ]
        if task.records:
            entry["withdrawn"] = {str(one.id): one.text("withdrawn") for one in task.records}
    if task.records and len(paper.report.counted) > 1:
        entry["ledger"] = paper.project.name(paper.home_of(task.records[0]))
    return entry
