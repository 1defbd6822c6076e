"""Where the review of a ledger stands, and what to do next."""

from collections.abc import Iterator
from pathlib import Path

from ledger_lint.checks.review import review_status
from ledger_lint.project.options import Options
from ledger_lint.review import protocol
from ledger_lint.review.judgements import Judgements
from ledger_lint.review.log import Log
from ledger_lint.review.status import Status
from ledger_lint.store import write
from ledger_lint.store.records import adding, reviews
from ledger_lint.text.messages import count
from ledger_lint.workflows.review.turns import STOP, Json


def show(file: Path, options: Options) -> Json:
    project, subject = write.read(file, options)
    ledger = review_status.reviewed_ledger(project, adding.as_ledger(subject))
    log = reviews.sound_log(project, ledger)
    status, judged = review_status.status_of(project, ledger), review_status.judgements_of(project, ledger)
    result: Json = status.to_json() if status else {"verdict": None}
    notes = [*result.get("notes", ()), *_on_records_alone(log), *judged.notes()]
    return {
        "version": 1,
        "ledger": project.name(ledger.file),
        **result,
        "notes": notes,
        "records": judged.to_json(),
        "stop": bool(status and status.must_stop),
        "next": _next_step(status, judged),
    }


def is_failing(result: Json) -> bool:
    """Whether a result of `show` has a misused record, or a current verdict that fails."""
    is_misused = any(point["verdict"] in protocol.FAILING for point in result["records"]["open"])
    return is_misused or (result["verdict"] in protocol.FAILING and result["current"])


def _on_records_alone(log: Log) -> Iterator[str]:
    latest = log.entries[-1][1] if log.entries else {}
    if latest.get("records_only") and (own := latest["own_records"]):
        yield f"Not independent: the model that last judged records also wrote {own:,} of them."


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
    if judged.misused or (status.judgement.fails and not status.changes):
        return f"Correct what is open, look the sources up, then review again. {rounds}"
    return f"Look the sources up, then review again. {rounds}" if status.changes else "The review has passed."
