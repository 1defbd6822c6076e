"""Whether a round of review may take place, and what its answers must be about."""

from typing import Any

from ledger_lint import files
from ledger_lint.checks.registries import lock_status
from ledger_lint.checks.review import review_status
from ledger_lint.errors import Refused
from ledger_lint.ledger.model import Ledger
from ledger_lint.project.model import Project
from ledger_lint.review import basis, protocol, verdict
from ledger_lint.review.log import failing_rounds, whole_reviews
from ledger_lint.review.status import Basis
from ledger_lint.text.messages import listing

Json = dict[str, Any]
STOP = (
    "Stop: three rounds have failed. List what is open for the author, and submit no further review. "
    "Only a person may allow more rounds, with `ledger-lint review LEDGER --restart`."
)


def fingerprint_of(now: Basis, records_only: bool) -> str:
    """A digest of what is under review. For records alone, the rest of the text does not count."""
    return basis.digest([(one.id, one.tie, one.quote) for one in now.records] if records_only else now)


def require_turn(project: Project, ledger: Ledger, records_only: bool) -> None:
    history = review_status.history_of(project, ledger)
    if failing_rounds(history) >= protocol.MOST_ROUNDS:
        points = verdict.judge(whole_reviews(history)[-1].entry).open
        raise Refused(STOP, [f"{one.verdict} {one.record or 'text'}: {one.reason}." for one in points])
    if records_only:
        return
    _require_look_up(project, ledger)
    withdrawn = {record.text("key") for record in ledger.records if record.withdrawn}
    if still_cited := [key for key in review_status.unrecorded_keys(project, ledger) if key in withdrawn]:
        raise Refused(
            f"The manuscript still cites {listing(still_cited)}, with only withdrawn records. Withdrawing "
            "does not correct the text: remove the citation and what rests on it, or add a new record."
        )


def _require_look_up(project: Project, ledger: Ledger) -> None:
    standings = lock_status.standings(project, ledger)
    if not (waiting := [id for id, standing in standings.items() if standing.tier == "unresolved"]):
        return
    names = listing(waiting) if len(waiting) <= 10 else f"{len(waiting):,} records"
    way_out = f'Run `ledger-lint verify "{files.display_name(ledger.file)}"`.'
    if not project.root.is_relative_to(project.boundary):
        way_out = (
            f"The answers are kept in {project.root}, so the server's `--root` must include that folder."
        )
    raise Refused(
        f"The look-up comes before the review, and no registry has answered for {names}. {way_out}"
        " To judge records alone, with no look-up and no verdict, ask with `--records`."
    )
