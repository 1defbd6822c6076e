"""One task beside its source, and what settles it."""

import secrets
from typing import cast, get_args

from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.ledger.model import Entry
from ledger_lint.ledger.signature import Signature
from ledger_lint.output.summary import labels
from ledger_lint.workbench.asked import Asked, Json
from ledger_lint.workbench.calls.passages import offered
from ledger_lint.workbench.calls.sources import beside
from ledger_lint.workbench.desk import Desk
from ledger_lint.workflows.review.authors import writer_of
from ledger_lint.workflows.work import drafts, settling
from ledger_lint.workflows.work.drafts import Offer, offers_for, way_of_reading
from ledger_lint.workflows.work.following import Snapshot
from ledger_lint.workflows.work.record_form import choices_for
from ledger_lint.workflows.work.settling import HEADINGS, Action, actions_for
from ledger_lint.workflows.work.tasks import Task

_A_PERSON = Signature("human", "", "")
_ANSWERS = ("claim", "type", "anchor", "identifier", "quote", "page", "section", "relation", "why", "reason")
_MOST_UNDOS = 200


def task(desk: Desk, asked: Asked) -> Json:
    now = desk.now()
    if (one := settling.named_tasks(now.work).get(asked.text("id"))) is None:
        raise settling.Stale
    paper, actions = now.work.paper, actions_for(now.work.paper, one, _A_PERSON)
    work, shown = beside(desk, now, one.key)
    places = settling.places_for(paper, one) if "record" in actions else []
    forms = [drafts.form_for(paper, one, place, desk.ledger)[0] for place in places]
    own = [
        Offer.of(drafts.Recorded(record, quote))
        for record in one.records
        if (quote := paper.quote_of(record))
    ]
    query, recorded = (forms[0].answers["claim"], drafts.recorded_quotes(paper, one)) if forms else ("", [])
    return {
        "id": asked.text("id"),
        "stamp": settling.stamp_of(one),
        "kind": one.kind,
        "heading": HEADINGS[one.kind],
        "sentence": one.sentence,
        "remarks": _remarks(one, has_source=shown is not None),
        "cautions": drafts.cautions_of(paper, [one]) if one.moves else one.cautions,
        "records": list(map(described, one.records)),
        "replaceable": [record.id for record in one.replaceable],
        "actions": actions,
        "forms": [form.answers for form in forms],
        "kindsOfClaim": choices_for("type"),
        "reasons": drafts.STOCK_REASONS,
        "work": work,
        "offers": offered(shown, [*own, *offers_for(shown.opened if shown else None, query, recorded)]),
    }


def _remarks(one: Task, has_source: bool) -> list[tuple[str, str]]:
    is_in_doubt = one.cited and one.kind in ("unconfirmed", "disputed", "settled")
    remarks = [
        *(("Before", move.old) for move in one.moves),
        *(("Changed", move.changed) for move in one.moves),
        *(("Cited in", move.cited_in) for move in one.moves),
        ("Reference", one.cited.reference if one.cited and not has_source else None),
        *(("File", name) for name in (one.renewal.files if one.renewal else ())),
        ("Because", one.cited.reason if one.cited and is_in_doubt else None),
        ("Note", one.cited.note if one.cited and not one.moves else None),
    ]
    return [(name, text) for name, text in dict.fromkeys(remarks) if text]


def described(record: Entry) -> Json:
    return {
        "id": record.id,
        "relation": labels.relation_of(record)._asdict(),
        "why": record.text("justification") or record.text("contestable_reason"),
        "by": writer_of(record).who,
        "withdrawn": record.text("withdrawn"),
    }


def record(desk: Desk, asked: Asked) -> Json:
    given = asked.part("answers")
    answers = {name: given.text(name) for name in _ANSWERS if given.has(name)}
    with desk.writing(asked) as (writer, now):
        one = _as_shown(now, asked)
        shown = beside(desk, now, one.key)[1]
        new = settling.NewRecord(
            answers | {"read": way_of_reading(shown.source.file if shown else None)},
            asked.number("moreSentences", range(100)),
            asked.text("like") or None,
            *map(asked.flag, ("replaces", "isVouched", "despiteFigures")),
        )
        return _told(desk, settling.record(writer, now.work.paper, one, new))


def settle(desk: Desk, asked: Asked) -> Json:
    if (action := asked.text("action")) not in set(get_args(Action)) - {"record"}:
        raise LedgerLintError("There is no such action.")
    with desk.writing(asked) as (writer, now):
        tasks = [_as_shown(now, one) for one in asked.parts("tasks")]
        done = settling.settle(writer, now.work.paper, tasks, cast(Action, action), asked.text("note"))
        return _told(desk, done)


def undo(desk: Desk, asked: Asked) -> Json:
    if (token := asked.text("undo")) not in desk.undos:
        raise Refused("That can no longer be undone.")
    with desk.writing(asked) as (_, now):
        warnings = desk.undos[token](now.work.paper)
    del desk.undos[token]
    return _told(desk, settling.Done("Undone.", warnings))


def _as_shown(now: Snapshot, asked: Asked) -> Task:
    return settling.as_shown(settling.named_tasks(now.work).get(asked.text("id")), asked.text("stamp"))


def _told(desk: Desk, done: settling.Done) -> Json:
    token = done.undo and secrets.token_hex(8)
    if token and done.undo:
        desk.undos = dict([*desk.undos.items(), (token, done.undo)][-_MOST_UNDOS:])
    return {"said": done.said, "warnings": done.warnings, "undo": token}
