"""The paper, with the state of each citation and the list of its tasks."""

from ledger_lint.ledger.model import Entry
from ledger_lint.manuscript.claims.drafting import short_name
from ledger_lint.output.summary import labels
from ledger_lint.workbench.asked import Asked, Json
from ledger_lint.workbench.calls.session import offer
from ledger_lint.workbench.desk import Desk
from ledger_lint.workflows.review.one_by_one import is_unseen, writer_of
from ledger_lint.workflows.work.opening import Paper
from ledger_lint.workflows.work.reading import paragraphs_of
from ledger_lint.workflows.work.settling import named_tasks, stamp_of
from ledger_lint.workflows.work.tasks import Task


def overview(desk: Desk, _: Asked) -> Json:
    if desk.follower is None:
        return {"version": "", "start": offer(desk)}
    work, ledger, _works, version = desk.now()
    paper, named = work.paper, named_tasks(work)
    turns = {id(task): turn for turn, task in enumerate(work.everything)}
    owners = {number: name for name, task in named.items() for number in task.numbers}
    citations = sorted(work.citations.citations, key=lambda one: one.number)
    keys = dict.fromkeys([*(one.key for one in citations), *(task.key for task in work.everything)])
    return {
        "version": version,
        "title": ledger.header_text("work", "title") or paper.coverage.manuscript.main.name,
        "name": desk.name,
        "states": {
            state: {**label._asdict(), "meaning": labels.MEANINGS[label]}
            for state, label in labels.STATES.items()
        },
        "works": {
            key: short_name(next(iter(paper.coverage.library.entries(key)), None)) or key for key in keys
        },
        "paragraphs": [one._asdict() for one in paragraphs_of(paper.coverage.sentences)],
        "citations": [
            {"key": one.key, "state": one.state, "task": owners.get(one.number)} for one in citations
        ],
        "tasks": [{"id": name, "turn": turns[id(task)], **_row(paper, task)} for name, task in named.items()],
        "notChecked": work.citations.not_checked,
    }


def _row(paper: Paper, task: Task) -> Json:
    live: list[Entry] = [one for one in task.records if not one.withdrawn]
    return {
        "stamp": stamp_of(task),
        "kind": task.kind,
        "key": task.key,
        "state": task.cited.state if task.cited else "open",
        "place": [task.place.start, task.place.stop],
        "stray": None if task.cited else task.sentence,
        "records": task.ids,
        "by": list(dict.fromkeys(writer_of(one).who for one in live)),
        "isUnseen": any(is_unseen(paper.project, paper.ledger_of(one), one) for one in live),
    }
