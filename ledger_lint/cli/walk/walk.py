"""Goes through the work list a step at a time. It is made anew after each, since one can settle others."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from ledger_lint import files
from ledger_lint.cli import console
from ledger_lint.cli.walk import screen
from ledger_lint.cli.walk.picking import Sources
from ledger_lint.cli.walk.steps import Steps
from ledger_lint.errors import Refused
from ledger_lint.ledger.signature import Signature
from ledger_lint.project.options import Options
from ledger_lint.text.messages import count, place_name
from ledger_lint.workflows.sources.cited_works import CitedWorks
from ledger_lint.workflows.work import actions
from ledger_lint.workflows.work.actions import Writer
from ledger_lint.workflows.work.opening import Paper
from ledger_lint.workflows.work.settling import HEADINGS
from ledger_lint.workflows.work.tasks import Task, WorkList, open_work, steps_of

_COUNTED = {"added": "record", "accepted": "change", "reported as unsupported": "citation"}
_Name = tuple[str, str, tuple[str, ...]]
"""What a task is known by in the next list: its key, its sentence, and the records if the text is gone."""


def heading(paper: Paper, step: Sequence[Task]) -> str:
    task = step[0]
    if task.kind in ("deleted", "returned"):
        return f"{HEADINGS[task.kind]}."
    if task.renewal:
        return f"{', '.join(task.renewal.files)}: {HEADINGS[task.kind]}."
    position = paper.coverage.sentences.position(task.place.start)
    excused = " (left for later)" if task.is_excused else ""
    return f"{place_name(files.display_name(position.file), position.line)}: {HEADINGS[task.kind]}{excused}."


class Walk:
    def __init__(self, ledger: Path, options: Options, is_wanted: Callable[[Task], bool]) -> None:
        self._ledger, self._options, self._is_wanted = files.absolute(ledger), options, is_wanted
        self._history: list[Sequence[Task]] = []
        self._done = Counter[str]()
        self._work = open_work(ledger, options)
        self.was_quit = False

    @property
    def left(self) -> list[Task]:
        return list(filter(self._is_wanted, self._work.tasks))

    def run(self, by: Signature, check_sources: bool = True) -> None:
        try:
            with screen.keyboard():
                self._through(Writer(self._ledger, by, self._options, check_sources))
        except screen.Quit:
            self.was_quit = True
        finally:
            done = (f"{count(n, _COUNTED.get(what, 'record'))} {what}" for what, n in self._done.items() if n)
            console.say("")
            console.say(f"{', '.join(done) or 'Nothing was changed'}; {count(len(self.left), 'task')} left.")

    def _through(self, writer: Writer) -> None:
        sources = Sources(CitedWorks(self._ledger, self._options), may_ask=writer.by.by_type == "human")
        again: Sequence[Task] = ()
        while steps := [*filter(None, [again]), *self._steps_left(again)]:
            step, again, number = steps[0], (), len(self._history) + 1
            console.say("")
            screen.show(f"[{number} of {number + len(steps) - 1}] {heading(self._work.paper, step)}")
            try:
                dealt_with = Steps(writer, self._work.paper, sources, self._done).take(step)
            except screen.Skip:
                self._history.append(step)
                if self._work.paper.is_current:
                    continue
                dealt_with = ()
            except screen.Back:
                again = self._step_before()
                continue
            except Refused as refusal:
                console.warn_of(str(refusal).split("\n"))
                dealt_with = ()
            self._history += filter(None, [dealt_with])
            self._work = open_work(self._ledger, self._options)

    def _steps_left(self, shown_again: Sequence[Task]) -> list[Sequence[Task]]:
        """A citation that was just reported as unsupported needs no second look."""
        seen = {
            (kind, _name(task))
            for step in (*self._history, shown_again)
            for task in step
            for kind in (task.kind, "disputed")
        }
        return steps_of([task for task in self.left if (task.kind, _name(task)) not in seen])

    def _step_before(self) -> Sequence[Task]:
        """As it now stands. The records that it has withdrawn come back, unless others took their place."""
        if not self._history:
            return ()
        step = self._history.pop()
        ids = {record.id for task in step for record in task.records if not record.withdrawn}
        gone = (record for record in self._work.paper.withdrawn if record.id in ids)
        if withdrawn := [record for record in gone if record.text("withdrawn") != actions.REPLACED]:
            actions.bring_back(self._work.paper, withdrawn)
            self._done["withdrawn"] -= len(withdrawn)
            self._work = open_work(self._ledger, self._options)
        return _now(self._work, step)


def _now(work: WorkList, step: Sequence[Task]) -> Sequence[Task]:
    names = set(map(_name, step))
    return next(iter(steps_of([task for task in work.everything if _name(task) in names])), ())


def _name(task: Task) -> _Name:
    return task.key, task.sentence, tuple(task.ids) if task.kind in ("deleted", "outdated") else ()
