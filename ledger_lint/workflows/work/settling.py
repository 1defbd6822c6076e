"""What a person may do about each task, from a view that may be out of date, and how to take it back."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from hashlib import sha256
from typing import Literal, NamedTuple

from ledger_lint.errors import Refused
from ledger_lint.ledger.model import Entry, Record
from ledger_lint.ledger.signature import Signature
from ledger_lint.project.unsupported import Unsupported
from ledger_lint.text.messages import listing, some_of
from ledger_lint.workflows.sources import unsupported
from ledger_lint.workflows.work import actions, drafts
from ledger_lint.workflows.work.actions import Writer
from ledger_lint.workflows.work.opening import Paper
from ledger_lint.workflows.work.tasks import CUT_FROM_THE_PAPER, Task, WorkList

_UNDONE = "It was recorded by mistake."
_MOST_SENTENCES = 4
Undo = Callable[[Paper], list[str]]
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


class Stale(Refused):
    def __init__(self) -> None:
        super().__init__("This was changed meanwhile, so nothing was written. Please look at it again.")


class Unquoted(Refused):
    """The person may save the record all the same."""


class Done(NamedTuple):
    said: str
    warnings: Sequence[str] = ()
    undo: Undo | None = None


class NewRecord(NamedTuple):
    answers: Mapping[str, str]
    """Those of a `RecordForm`. With a `reason`, the claim needs no evidence."""
    more_sentences: int = 0
    like: str | None = None
    """The id of the record whose quote it takes."""
    replaces: bool = False
    is_vouched: bool = False
    despite_figures: bool = False


def stamp_of(task: Task) -> str:
    """A digest of all that a person goes by in settling the task."""
    cited = task.cited and (task.cited.state, task.cited.reason, task.cited.note)
    moves = [(move.old, move.new, move.cited_in) for move in task.moves]
    changes = task.renewal.changes if task.renewal else moves
    shown = task.kind, task.key, task.sentence, cited, changes, [record.data for record in task.records]
    return sha256(ascii(shown).encode()).hexdigest()[:16]


def as_shown(task: Task | None, stamp: str) -> Task:
    if task is None or stamp_of(task) != stamp:
        raise Stale
    return task


def named_tasks(work: WorkList) -> dict[str, Task]:
    """By a name that outlasts edits elsewhere in the paper, and the settling of the task itself."""
    named: dict[str, Task] = {}
    for task in sorted(work.everything, key=lambda task: task.place.start):
        known_by = task.key, task.sentence, task.ids if task.cited is None else None
        name = sha256(ascii(known_by).encode()).hexdigest()[:12]
        while name in named:
            name += "x"
        named[name] = task
    return named


def places_for(paper: Paper, task: Task) -> list[range]:
    """The sentences that a new record may stand for: the task's, and those with one more each time."""
    places = [task.place]
    while len(places) < _MOST_SENTENCES and (longer := drafts.next_sentence(paper, places[-1])):
        places.append(longer)
    return places


def record(writer: Writer, paper: Paper, task: Task, new: NewRecord) -> Done:
    _require(writer, paper, [task], "record")
    if not 0 <= new.more_sentences < len(places := places_for(paper, task)):
        raise Stale
    form, beside = drafts.form_for(paper, task, places[new.more_sentences], writer.ledger)
    form.set_quote("")
    form.answers |= new.answers
    if model := next((one for one in (*paper.live, *paper.withdrawn) if one.id == new.like), None):
        form.take_place_of(model)
    replaced = task.replaceable if new.replaces else []
    if not form.is_contestable:
        form.waive_evidence(form.answers["reason"])
    elif form.answers["relation"] == "supports" and not new.despite_figures:
        kept = [*beside, *(one for one in task.records if not (one.withdrawn or one in replaced))]
        if missing := drafts.figures_not_quoted(paper, kept, form.answers["claim"], form.answers["quote"]):
            raise Unquoted(f"The claim states {listing(missing)}, which no quote holds.")
    added, warnings = actions.record(writer, form.draft(), new.is_vouched)
    # The citation stays open, and its task then tells of an unconfirmed quote.
    warnings = [one for one in warnings if "[quote-unconfirmed]" not in one]
    warnings += actions.withdraw(paper, replaced, actions.REPLACED) if replaced else []
    instead = f" in place of {some_of([str(one.id) for one in replaced])}" if replaced else ""
    return Done(f"Recorded {added['id']}{instead}.", warnings, partial(_unrecord, added, _data(replaced)))


def settle(writer: Writer, paper: Paper, tasks: Sequence[Task], action: Action, note: str = "") -> Done:
    """Any action but recording. Several tasks can be withdrawn or brought back at once."""
    _require(writer, paper, tasks, action)
    task, (ledger, by, _, _) = tasks[0], writer
    records = list(dict.fromkeys(record for one in tasks for record in one.records))
    ids = some_of([str(record.id) for record in records])
    if action == "withdraw":
        reason = CUT_FROM_THE_PAPER if task.kind == "deleted" else actions.NO_BACKING
        warnings = actions.withdraw(paper, records, reason)
        return Done(f"Withdrew {ids}.", warnings, partial(_bring_back, _data(records)))
    if action == "bring_back":
        undo = partial(_withdraw, _data(records), str(records[0].text("withdrawn")))
        return Done(f"Brought back {ids}.", actions.bring_back(paper, records), undo)
    if action == "accept" and task.renewal:
        return Done(f"Renewed the hash of {ids}.", actions.renew(paper, [task.renewal], by))
    if action == "accept":
        return Done(f"Accepted the changed sentence for {ids}.", actions.accept(paper, task.moves, by))
    if action == "vouch":
        return Done(f"You vouched for {ids}.", actions.vouch_for(paper, records, by))
    assert task.cited is not None
    cited = unsupported.Cited(ledger, task.cited.key, task.cited.sentence)
    if action == "take_back":
        old = paper.report.unsupported[task.cited.number]
        unsupported.take_back(cited, by, paper.project.options)
        return Done("The report was taken back.", (), partial(_report_again, cited, old))
    made = unsupported.report(cited, note, by, paper.project.options)
    said = "Reported. The check fails until you correct the sentence or cite another work."
    return Done(said, (), partial(_take_back, cited, made))


def _require(writer: Writer, paper: Paper, tasks: Sequence[Task], action: Action) -> None:
    if not tasks or any(action not in actions_for(paper, task, writer.by) for task in tasks):
        raise Refused("That cannot be done for this citation.")
    if len(tasks) > 1 and action not in ("withdraw", "bring_back"):
        raise Refused("That is done for one citation at a time.")


def _data(records: Sequence[Entry]) -> list[Record]:
    return [record.data for record in records]


def _unrecord(added: Record, replaced: list[Record], now: Paper) -> list[str]:
    earlier = _same(replaced, now.withdrawn)
    return _withdraw([added], _UNDONE, now) + actions.bring_back(now, earlier)


def _withdraw(records: list[Record], reason: str, now: Paper) -> list[str]:
    return actions.withdraw(now, _same(records, now.live), reason)


def _bring_back(records: list[Record], now: Paper) -> list[str]:
    return actions.bring_back(now, _same(records, now.withdrawn))


def _same(records: list[Record], among: Mapping[Entry, object]) -> list[Entry]:
    """Those records as they are now, unless someone has changed one since."""

    def identity(record: Record) -> list[object]:
        return [record.get(field) for field in ("id", "key", "quote_hash", "relation")]

    wanted = list(map(identity, records))
    if len(found := [one for one in among if identity(one.data) in wanted]) != len(wanted):
        raise Stale
    return found


def _take_back(cited: unsupported.Cited, made: Unsupported, now: Paper) -> list[str]:
    if made not in now.report.unsupported.values():
        raise Stale
    unsupported.take_back(cited, made.reported, now.project.options)
    return []


def _report_again(cited: unsupported.Cited, old: Unsupported, now: Paper) -> list[str]:
    if any(one[:2] == old[:2] for one in now.report.unsupported.values()):
        raise Stale
    unsupported.report(cited, old.note, old.reported, now.project.options)
    return []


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
