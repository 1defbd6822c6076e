"""What a person is told of each kind of task, and what they may do about it."""

from typing import Literal

from ledger_lint.ledger.signature import Signature
from ledger_lint.workflows.work.opening import Paper
from ledger_lint.workflows.work.tasks import Task

Action = Literal["accept", "vouch", "take_back", "bring_back", "record", "report", "withdraw"]
HEADINGS = {
    "changed": "A backed sentence has changed",
    "deleted": "This text, or its citation, is no longer in the paper",
    "returned": "This text is back in the paper",
    "outdated": "The report or code behind this has changed",
    "uncovered": "No record backs this citation",
    "unconfirmed": "The evidence is not confirmed",
    "disputed": "This citation is disputed",
    "unexported": "Its record is not in the export yet",
    "settled": "This citation is settled",
}


def actions_for(paper: Paper, task: Task, by: Signature) -> list[Action]:
    is_reported = task.cited is not None and task.cited.number in paper.report.unsupported
    takes_evidence = task.cited is not None and not is_reported and task.kind != "returned"
    is_unconfirmed = task.kind == "unconfirmed" and not is_reported
    is_possible: dict[Action, bool] = {
        "accept": task.kind == "changed" or bool(task.renewal and task.renewal.changes),
        "vouch": is_unconfirmed and by.by_type == "human" and all(map(paper.quote_of, task.records)),
        "take_back": is_reported,
        "bring_back": any(one.withdrawn for one in task.records),
        "record": takes_evidence,
        "report": takes_evidence,
        "withdraw": any(not one.withdrawn for one in task.records),
    }
    return [] if task.kind == "unexported" else [action for action, is_so in is_possible.items() if is_so]
