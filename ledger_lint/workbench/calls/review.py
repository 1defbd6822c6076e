"""The records to judge, each beside its sentence and its source."""

from ledger_lint.checks.review.review_status import current_basis, judgements_of
from ledger_lint.checks.review.side_by_side import pairs_of
from ledger_lint.errors import Refused
from ledger_lint.ledger.model import Ledger
from ledger_lint.ledger.signature import Signature
from ledger_lint.output.summary import labels
from ledger_lint.project.model import Project
from ledger_lint.review import basis
from ledger_lint.review.judgements import RecordJudgement
from ledger_lint.workbench.asked import Asked, Json
from ledger_lint.workbench.calls.passages import offered
from ledger_lint.workbench.calls.sources import beside
from ledger_lint.workbench.calls.tasks import described
from ledger_lint.workbench.desk import Desk
from ledger_lint.workflows.review import answers, authors
from ledger_lint.workflows.review.turns import fingerprint_of
from ledger_lint.workflows.review.unsettled import states_by_record
from ledger_lint.workflows.work.drafts import Offer, Recorded
from ledger_lint.workflows.work.settling import Stale


def records(desk: Desk, _: Asked) -> Json:
    now = desk.now()
    project, ledger = now.work.paper.project, now.ledger
    judged, stamps = judgements_of(project, ledger), _stamps_of(project, ledger)
    rows = [
        {
            "id": record.id,
            "stamp": stamps[record.id],
            "claim": record.text("claim") or "",
            "judged": _judged(judged.standing.get(record.id)),
            "isSettled": judged.is_settled(record.id),
            "isUnseen": authors.is_unseen(project, ledger, record),
        }
        for record in ledger.live
        if record.id
    ]
    return {"records": rows}


def _judged(one: RecordJudgement | None) -> Json | None:
    if one is None:
        return None
    who = Signature(date=one.date, **one.reviewer).who
    return {**labels.SUPPORT[one.support]._asdict(), "by": f"{who}, {one.date}", "note": one.note}


def pair(desk: Desk, asked: Asked) -> Json:
    now = desk.now()
    project, ledger = now.work.paper.project, now.ledger
    if (record := ledger.by_id.get(asked.text("id"))) is None or record.withdrawn:
        raise Stale
    found, quote = pairs_of(project, ledger, [record], with_context=False)[record], record.text("quote")
    work, shown = beside(desk, now, record.text("key") or "")
    remarks = {
        "Claim": None if found.sentence else "Its sentence was not found in the paper. This is its claim.",
        "State": states_by_record(project, ledger)[record].reason,
        "Quote": found.quote_check,
        "Before": judgements_of(project, ledger).lapsed.get(str(record.id)),
    }
    return {
        "stamp": _stamps_of(project, ledger)[record.id],
        "sentence": found.sentence or record.text("claim") or "",
        "remarks": [(name, text) for name, text in remarks.items() if text],
        "cautions": found.marks,
        "records": [described(record)],
        "work": work,
        "offers": offered(shown, [Offer.of(Recorded(record, quote))] if quote else []),
    }


def judge(desk: Desk, asked: Asked) -> Json:
    id, support, note = map(asked.text, ("id", "support", "note"))
    if support != "faithful" and not note:
        raise Refused("Say in a note what is wrong, or what you could not check.", fields=["note"])
    with desk.writing(asked) as (writer, now):
        project = now.work.paper.project
        if _stamps_of(project, now.ledger).get(id) != asked.text("stamp"):
            raise Stale
        review = {
            "fingerprint": fingerprint_of(current_basis(project, now.ledger), records_only=True),
            "reviewer": {"by_type": "human", "by": writer.by.by},
            "records": [{"id": id, "support": support, "note": note}],
        }
        answers.submit(now.ledger.file, review, desk.options)
    return {"said": f"{id}: {labels.SUPPORT[support].text.lower()}.", "warnings": []}


def _stamps_of(project: Project, ledger: Ledger) -> dict[str | None, str]:
    """By id, a digest of what a judgement of the record is about, and of the judgement that stands."""
    standing = judgements_of(project, ledger).standing
    judged = {id: (one.support, one.note, one.reviewer["by"]) for id, one in standing.items()}
    records = current_basis(project, ledger).records
    return {one.id: basis.digest([one.tie, one.quote, judged.get(one.id or "")]) for one in records}
