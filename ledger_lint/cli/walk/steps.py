"""Shows one step of the work list, and does what the person chooses."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from ledger_lint.cli import console, given
from ledger_lint.cli.walk import screen
from ledger_lint.cli.walk.picking import Sources
from ledger_lint.cli.walk.recording import Recording
from ledger_lint.ledger.model import Entry
from ledger_lint.text.messages import listing
from ledger_lint.workflows.work import actions, drafts
from ledger_lint.workflows.work.actions import Writer
from ledger_lint.workflows.work.opening import Paper
from ledger_lint.workflows.work.settling import Action, actions_for, settle
from ledger_lint.workflows.work.tasks import Task

_OTHER_EVIDENCE = {"p": "pick a new passage", "u": "the source does not say so", "w": "withdraw"}
_KEYS: dict[Action, dict[str, str]] = {
    "vouch": {"v": "vouch that you read this in the source"},
    "take_back": {"t": "take the report back"},
    "record": {"p": _OTHER_EVIDENCE["p"]},
    "report": {"u": _OTHER_EVIDENCE["u"]},
    "withdraw": {"w": _OTHER_EVIDENCE["w"]},
}


class Steps:
    """Each method takes the tasks of one step, and returns those of them that it has dealt with."""

    def __init__(self, writer: Writer, paper: Paper, sources: Sources, done: Counter[str]) -> None:
        self._writer, self._paper, self._sources, self._done = writer, paper, sources, done

    def take(self, tasks: Sequence[Task]) -> Sequence[Task]:
        kind = tasks[0].kind
        if kind in ("deleted", "returned"):
            return self._in_bulk(tasks)
        if kind == "outdated":
            return self._outdated(tasks)
        if kind == "changed":
            return self._changed(tasks)
        return self._uncovered(tasks) if kind == "uncovered" else self._recorded(tasks)

    def _in_bulk(self, tasks: Sequence[Task]) -> Sequence[Task]:
        is_deleted = tasks[0].kind == "deleted"
        for task in tasks:
            screen.show(f"{', '.join(task.ids)} ({task.key}): {task.sentence}", "  ", "    ")
        action = "withdraw the records" if is_deleted else "bring the records back"
        choices = {"y": action, **({"e": "decide for each"} if len(tasks) > 1 else {}), **screen.MOVING_ON}
        screen.move_on_if_asked(key := screen.choose("Your choice", choices))
        chosen = [task for task in tasks if key == "y" or self._is_chosen(task, action)]
        records = list(dict.fromkeys(record for task in chosen for record in task.records))
        console.warn_of((actions.withdraw if is_deleted else actions.bring_back)(self._paper, records))
        self._done["withdrawn" if is_deleted else "brought back"] += len(records)
        return tasks

    def _is_chosen(self, task: Task, action: str) -> bool:
        screen.show(task.sentence, "  ")
        return screen.choose(", ".join(task.ids), {"y": action, "k": "skip"}) == "y"

    def _changed(self, tasks: Sequence[Task]) -> Sequence[Task]:
        moves = [move for task in tasks for move in task.moves]
        cautions = drafts.cautions_of(self._paper, tasks)
        texts = {
            "old": (move.old for move in moves),
            "new": (task.sentence for task in tasks),
            "cited in": (move.cited_in for move in moves),
            "changed": (move.changed for move in moves),
        }
        for label, own in texts.items():
            for text in dict.fromkeys(own):
                screen.show_labelled(label, text)
        for task in tasks:
            self._show_evidence(task)
        for caution in cautions:
            screen.show_labelled("take care", caution)
        accepting = {"a": "accept it all the same"} if cautions else {"y": "the quote still backs it"}
        key = screen.choose("Your choice", {**accepting, **_OTHER_EVIDENCE, **screen.MOVING_ON})
        if key not in accepting:
            return self._replace(key, tasks)
        console.warn_of(actions.accept(self._paper, moves, self._writer.by))
        self._done["accepted"] += 1
        return tasks

    def _outdated(self, tasks: Sequence[Task]) -> Sequence[Task]:
        renewals, cautions = [task.renewal for task in tasks if task.renewal], tasks[0].cautions
        for task in tasks:
            screen.show(task.sentence, "  ")
            self._show_records(task)
        for caution in cautions:
            screen.show_labelled("take care", caution)
        key = "a" if cautions else "y"
        renewing = {key: "it still backs this, so renew the hash"} if renewals[0].changes else {}
        key = screen.choose("Your choice", {**renewing, "w": _OTHER_EVIDENCE["w"], **screen.MOVING_ON})
        if key not in renewing:
            return self._replace(key, tasks)
        console.warn_of(actions.renew(self._paper, renewals, self._writer.by))
        self._done["renewed"] += len(renewals)
        return tasks

    def _recorded(self, tasks: Sequence[Task]) -> Sequence[Task]:
        """A citation that is disputed, unconfirmed or settled."""
        [task], paper, by = tasks, self._paper, self._writer.by
        assert task.cited is not None
        screen.show(task.sentence, "  ")
        self._show_evidence(task)
        screen.show_labelled(task.cited.state, task.cited.reason)
        screen.show_labelled("note", task.cited.note)
        choices = {key: text for one in actions_for(paper, task, by) for key, text in _KEYS[one].items()}
        key = screen.choose("Your choice", {**choices, **screen.MOVING_ON})
        if key == "v":
            console.warn_of(actions.vouch_for(paper, task.records, by))
            self._done["vouched for"] += len(task.ids)
        elif key == "t":
            settle(self._writer, paper, tasks, "take_back")
        else:
            return self._replace(key, tasks)
        return tasks

    def _show_evidence(self, task: Task) -> None:
        screen.show_labelled("work", drafts.work_name(self._paper, task.key))
        self._show_records(task)

    def _show_records(self, task: Task) -> None:
        for record in task.records:
            quote = self._paper.quote_of(record)
            absent = "The quote is not on this computer." if record.text("quote_hash") else "It has no quote."
            screen.show_labelled(str(record.id), f"{f'“{quote}”' if quote else absent} ({_remarks(record)})")

    def _replace(self, key: str, tasks: Sequence[Task]) -> Sequence[Task]:
        screen.move_on_if_asked(key)
        task = self._one_of(tasks)
        if key == "w":
            console.warn_of(actions.withdraw(self._paper, task.records, actions.NO_BACKING))
            self._done["withdrawn"] += len(task.records)
            console.say(f"Withdrew {', '.join(task.ids)}. `b` undoes that.")
        elif task.cited is None:
            console.say("This sentence cites no such work, so the record can only be accepted or withdrawn.")
            return []
        elif key == "u":
            self._report(task)
        elif (instead := self._record(task, {"u": _OTHER_EVIDENCE["u"], **screen.MOVING_ON})) is None:
            console.warn_of(actions.withdraw(self._paper, task.replaceable, actions.REPLACED))
        else:
            return [] if instead == "b" else self._replace(instead, [task])
        return [task]

    def _one_of(self, tasks: Sequence[Task]) -> Task:
        if len(tasks) == 1:
            return tasks[0]
        keys = dict(zip("123456789abcdefghijklmnopqrstuvwxyz", tasks, strict=False))
        return keys[
            screen.choose(
                "For which work",
                {key: task.ids[0] if task.renewal else task.key for key, task in keys.items()},
            )
        ]

    def _uncovered(self, tasks: Sequence[Task]) -> Sequence[Task]:
        [task] = tasks
        assert task.cited is not None
        screen.show(task.sentence, "  ")
        screen.show_labelled("work", drafts.work_name(self._paper, task.key))
        screen.show_labelled("note", task.cited.note)
        for record in task.records:
            screen.show_labelled(str(record.id), f"was withdrawn: {record.text('withdrawn')}")
        returning = {"r": f"bring back {listing(task.ids)}"} if task.records else {}
        key = self._record(task, {**returning, "u": _OTHER_EVIDENCE["u"], **screen.MOVING_ON})
        screen.move_on_if_asked(key or "")
        if key == "u":
            self._report(task)
        elif key == "r":
            console.warn_of(actions.bring_back(self._paper, task.records))
            self._done["brought back"] += len(task.records)
        return tasks

    def _report(self, task: Task) -> None:
        note = given.ask("What the source says instead, in your own words")
        console.say(settle(self._writer, self._paper, [task], "report", note).said)
        self._done["reported as unsupported"] += 1

    def _record(self, task: Task, more: dict[str, str]) -> str | None:
        """None once a record is saved, or else the key that was chosen of `more`."""
        paper, place = self._paper, task.place
        picker = self._sources.picker(task.key, drafts.recorded_quotes(paper, task))
        while True:
            if longer := drafts.next_sentence(paper, place):
                screen.show_labelled("next", paper.coverage.sentences.with_keys(longer[-1]))
            form, beside = drafts.form_for(paper, task, place, self._writer.ledger)
            picker.search(form.answers["claim"])
            recording = Recording(
                self._writer, form, picker, partial(drafts.figures_not_quoted, paper, beside)
            )
            try:
                key = recording.run({"i": "include the next sentence", **more} if longer else more)
            finally:
                self._done["added"] += len(recording.saved)
            if not (key == "i" and longer):
                return key
            place = longer
            screen.show_labelled("claim", drafts.draft_of(paper, task, place)["claim"])


def _remarks(record: Entry) -> str:
    place = f"page {record.page}" if record.page else record.text("locator", "section")
    return ", ".join(filter(None, [place, (record.text("relation") or "").replace("_", " ")]))
