"""Checks a reviewer's answers and adds them to the log."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ledger_lint.checks.registries.cited_works import waivers_of_record
from ledger_lint.checks.review import review_status
from ledger_lint.checks.review.side_by_side import pairs_of
from ledger_lint.errors import Refused
from ledger_lint.ledger.model import Ledger
from ledger_lint.ledger.signature import Signature
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.review import protocol, submission, verdict
from ledger_lint.review.judgements import Judgements
from ledger_lint.review.log import failing_rounds
from ledger_lint.review.status import Basis
from ledger_lint.store.records import reviews
from ledger_lint.workflows.review import authors, unsettled
from ledger_lint.workflows.review.status import show
from ledger_lint.workflows.review.turns import Json, fingerprint_of, require_turn


def submit(file: Path, answers: Any, options: Options, agent: Signature | None = None) -> Json:
    """Logs a review and returns where it stands. What an `agent` sends is an agent's, whatever it says."""
    answers = submission.without_blanks(answers)
    if agent:
        answers = submission.as_an_agents(answers)
    if records_only := submission.is_of_records_alone(answers):
        answers = submission.without_unjudged(answers)

    def entry(project: Project, ledger: Ledger) -> Json:
        require_turn(project, ledger, records_only)
        now = review_status.current_basis(project, ledger)
        judged = review_status.judgements_of(project, ledger)
        _require_complete(answers, now, judged, records_only)
        _require_own_words(project, ledger, answers["records"])
        logged = {key: value for key, value in answers.items() if key != "fingerprint"}
        logged["records"] = list(_with_facts(answers["records"], now, judged, records_only))
        ids = {answer["id"] for answer in logged["records"]}
        reviewer = [Signature.today(answers["reviewer"]), *filter(None, [agent])]
        logged["own_records"] = len(ids & authors.written_by(project, ledger, reviewer))
        if records_only:
            return {"records_only": True, **logged}
        review = _with_basis(logged, project, ledger, now)
        # This very review may clear a record of "misused", so the states are those that it leaves.
        after = reviews.as_if_logged(project, ledger, _with_verdict(review))
        return _with_verdict(review | {"unsettled": _in_the_way(after, ledger, review)})

    reviews.append(file, entry, options)
    return show(file, options)


def _require_complete(answers: Any, now: Basis, judged: Judgements, records_only: bool) -> None:
    ids = [str(record.id) for record in now.records]
    needed = [] if records_only else [id for id in ids if not judged.is_settled(id)]
    reasons = submission.objections(answers, ids, needed)
    current = (None, fingerprint_of(now, records_only), fingerprint_of(now, records_only=False))
    if isinstance(answers, dict) and answers.get("fingerprint") not in current:
        reasons.insert(
            0,
            "`fingerprint` is not the current one: the records, the manuscript or the look-up results "
            "changed after it was handed out. Fetch the packet or form again, and review what changed.",
        )
    if reasons:
        raise Refused(reviews.NOT_RECORDED, reasons[:100])


def _require_own_words(project: Project, ledger: Ledger, answers: Sequence[Json]) -> None:
    """Refuses a note that repeats the text around a quote, which no lint could find in the log later."""
    notes = {answer["id"]: answer["note"] for answer in answers if "note" in answer}
    pairs = pairs_of(project, ledger, [record for record in ledger.live if record.id in notes])
    reasons = [
        f"The note on {record.id} repeats its source. The log may be published, so use your own words."
        for record, pair in pairs.items()
        if pair.has_context_in(notes[record.id])
    ]
    if reasons:
        raise Refused(reviews.NOT_RECORDED, reasons)


def _with_facts(
    answers: Sequence[Json], now: Basis, judged: Judgements, records_only: bool
) -> Iterator[Json]:
    """The answers with their records' facts. A whole review also gets the earlier ones that stand."""
    given, misused = {answer["id"]: answer for answer in answers}, set(judged.misused)
    for record in now.records:
        facts = record.to_json()
        if answer := given.get(record.id):
            overrules = record.id in misused and answer["support"] != "misused"
            yield answer | facts | ({"overrules": True} if overrules else {})
        elif not records_only:
            yield {"id": record.id} | judged.standing[str(record.id)].carried() | facts


def _with_basis(answers: Json, project: Project, ledger: Ledger, now: Basis) -> Json:
    ids = [answer["id"] for answer in answers["records"]]
    waived = {record.id: waivers_of_record(project, ledger, record) for record in ledger.live}
    return {
        **answers,
        # Citing a retracted work on purpose is a person's decision, made in the settings.
        "retractions_accepted": [id for id in ids if "retracted-source" in waived.get(id, ())],
        "quotes_digest": now.quotes_digest,
        "work_digest": now.work_digest,
        "manuscript": review_status.manuscript_name(project, ledger),
    }


def _in_the_way(project: Project, ledger: Ledger, review: Json) -> list[Json]:
    """The open and disputed citations, less those whose record fails the review already."""
    failing = {point.record for point in verdict.judge(review).open if point.verdict in protocol.FAILING}
    citations = unsettled.citations_of(project, ledger)
    return unsettled.by_reason(
        one for one in citations if one.state == "open" or failing.isdisjoint(one.records)
    )


def _with_verdict(review: Json) -> Json:
    judgement = verdict.judge(review)
    return {"verdict": judgement.verdict, "grade": judgement.grade, **review}


def restart(file: Path, options: Options) -> Json:
    """Allow three more rounds. The verdict stands."""

    def entry(project: Project, ledger: Ledger) -> Json:
        if not failing_rounds(review_status.history_of(project, ledger)):
            raise Refused(
                "No round has failed since the last pass or restart, so there is nothing to restart."
            )
        return {"restart": True}

    reviews.append(file, entry, options)
    return show(file, options)
