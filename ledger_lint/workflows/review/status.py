"""Where the review of a ledger stands, and what to do next."""

from collections.abc import Iterator
from pathlib import Path

from ledger_lint.checks.review import review_status
from ledger_lint.engine.states import CONTRARY
from ledger_lint.ledger.model import Ledger
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.review import protocol
from ledger_lint.review.judgements import Judgements
from ledger_lint.review.log import Log
from ledger_lint.review.pair import Unsettled
from ledger_lint.review.status import Status
from ledger_lint.review.verdict import Review
from ledger_lint.store import write
from ledger_lint.store.records import adding, reviews
from ledger_lint.text.messages import count
from ledger_lint.workflows.review import unsettled
from ledger_lint.workflows.review.turns import STOP, Json


def status_of(project: Project, ledger: Ledger) -> Status | None:
    """The latest review as it is to be shown: a PASS is out of date once citations are open or disputed."""
    if (status := review_status.status_of(project, ledger)) is None:
        return None
    citations = unsettled.citations_of(project, ledger)
    if status.judgement.verdict == "PASS" and any(_is_news(one, status.review) for one in citations):
        status = status._replace(changes=(*status.changes, "the state of the citations"))
    return status._replace(unsettled=len(citations))


def _is_news(citation: Unsettled, passed: Review) -> bool:
    """Before version 3 of the log, a review could pass open citations and contrary evidence."""
    return "unsettled" in passed or (citation.state == "disputed" and citation.reason != CONTRARY)


def show(file: Path, options: Options) -> Json:
    project, subject = write.read(file, options)
    ledger = review_status.reviewed_ledger(project, adding.as_ledger(subject))
    log = reviews.sound_log(project, ledger)
    status, judged = status_of(project, ledger), review_status.judgements_of(project, ledger)
    result: Json = status.to_json() if status else {"verdict": None}
    notes = [*result.get("notes", ()), *_on_records_alone(log), *judged.notes()]
    return {
        "version": 1,
        "ledger": project.name(ledger.file),
        **result,
        "notes": notes,
        "records": judged.to_json(),
        "unsettled": unsettled.by_reason(unsettled.citations_of(project, ledger)) if status else [],
        "stop": bool(status and status.must_stop),
        "next": _next_step(status, judged),
    }


def is_failing(result: Json) -> bool:
    """Whether a result of `show` has a misused record, or a verdict that fails."""
    is_misused = any(point["verdict"] in protocol.FAILING for point in result["records"]["open"])
    return is_misused or result["verdict"] in protocol.FAILING


def _on_records_alone(log: Log) -> Iterator[str]:
    latest = log.entries[-1].entry if log.entries else {}
    if latest.get("records_only") and (own := latest["own_records"]):
        who = "model that" if latest["reviewer"]["by_type"] == "agent" else "person who"
        yield f"Not independent: the {who} last judged records also wrote {own:,} of them."


def _next_step(status: Status | None, judged: Judgements) -> str:
    if status is None:
        if judged.misused:
            return "Correct what is open, then judge those records again."
        if not judged.standing:
            return "Look the sources up, then review them."
        if left := judged.total - len(judged.standing):
            return f"Judge the other {count(left, 'record')}."
        return "Every record is judged. For a verdict, look the sources up and review the whole text."
    if status.must_stop:
        return STOP
    rounds = f"Rounds left: {protocol.MOST_ROUNDS - status.failing_rounds}."
    if status.judgement.fails and status.changes:
        return f"The verdict stands until a new review. Look the sources up, then review again. {rounds}"
    if judged.misused or status.judgement.fails:
        return f"Correct what is open, look the sources up, then review again. {rounds}"
    if status.unsettled:
        return unsettled.WAY_OUT
    if status.changes:
        return f"Look the sources up, then review again. {rounds}"
    if status.review.get("unsettled"):
        return "No citation is open or disputed any longer, so review again."
    return "The review has passed."
