"""The Review family: the verdict that stands, and the log that holds it."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ledger_lint.checks.ledger.rules.file import MERGE_CONFLICT, SYNTAX
from ledger_lint.checks.ledger.rules.publication import COPIED_SOURCE_TEXT
from ledger_lint.checks.ledger.rules.shape import SCHEMA
from ledger_lint.document.model import OffsetPlace, ValuePlace
from ledger_lint.findings import KeyPath, Point, Problem, Rule
from ledger_lint.ledger.model import Entry, Ledger, dotted, strings_in
from ledger_lint.ledger.source_text import SourceText
from ledger_lint.review.location import LOG_VERSION
from ledger_lint.text.messages import count, some_of

if TYPE_CHECKING:
    from ledger_lint.review.log import Log, Logged
    from ledger_lint.review.status import Status

REVIEW_FAILED = Rule(
    "review-failed",
    "Review",
    "A review says KILL, MAJOR or “misused”, or a required review is lacking.",
    """A review ends in a verdict: PASS, MINOR, MAJOR or KILL. KILL means a fabricated source or possible
harm, and MAJOR means real sources used to mislead. Both stand until a new review, whatever is edited
meanwhile, and also if the ledger is renamed or its log is deleted. A record that was judged misused fails
until its own sentence or evidence changes, in whichever ledger it is. With `require-review = true`,
anything but a current PASS or MINOR fails.

`ledger-lint review LEDGER` lists what is open. Correct it, and have the text reviewed again.""",
)
REVIEW_STALE = Rule(
    "review-stale",
    "Review",
    "The records or the manuscript changed after the latest review.",
    """A PASS or MINOR holds only for what the reviewer saw. Reformatting a ledger, renumbering its records or
editing a `note` does not count as a change.

Run `ledger-lint verify`, then review again: through the MCP prompt `review`, or by filling in
`ledger-lint review LEDGER --form`.""",
    "warning",
)

_MOST_POINTS = 3
_RESTORE = "Restore the log from git, or delete this line."


class Reviewed(NamedTuple):
    """A ledger, with its own log."""

    file: Path
    name: str
    log: "Log"

    def holds(self, logged: "Logged") -> bool:
        return logged in self.log.entries

    def problem(self, rule: Rule, logged: "Logged", field: str, message: str, help: str) -> Problem:
        """At the entry's field, or at the ledger if its log does not hold the entry."""
        document = self.log.document if self.holds(logged) else None
        place = ValuePlace(document, (logged.position, field)) if document else Point(self.file)
        return Problem(rule, place, message, help, ledger=self.file)


def unreviewed(ledger: Ledger, name: str) -> Problem:
    message = "The settings require a review, and this ledger has none."
    help = "Review its private original, commit that log, and name the original in the `export-of` setting."
    return Problem(
        REVIEW_FAILED, Point(ledger.file), message, help if ledger.is_redacted else _how_to_review(name)
    )


def out_of_reach(export: Ledger, help: str) -> Problem:
    message = "The settings require a review, and a clone without the private original could not confirm it."
    return Problem(REVIEW_FAILED, Point(export.file), message, help)


def unreadable_log(ledger_file: Path, cause: str) -> Problem:
    message = f"The verdict is unknown: {cause}."
    return Problem(REVIEW_FAILED, Point(ledger_file), message, "Make the log an ordinary, readable file.")


def failed(status: "Status", reviewed: Reviewed, log_name: str) -> Problem:
    """Only our own words are printed: a reviewer's note could hold source text."""
    judgement = status.judgement
    worst = [point for point in judgement.open if point.verdict == judgement.verdict][:_MOST_POINTS]
    points = [f"{point.reason}{f' in {point.record}' if point.record else ''}." for point in worst]
    if rest := len(judgement.open) - len(worst):
        points.append(f"Also open: {count(rest, 'other point')}.")
    message = f"The review gave {judgement.verdict}, grade {judgement.grade}. {' '.join(points)}"
    message += _whereabouts(status.logged, reviewed, log_name)
    help = f'Correct what `ledger-lint review "{reviewed.name}"` lists, then review again.'
    if status.changes:
        help += f" Only a new review lifts the verdict, though {' and '.join(status.changes)} changed since."
    return reviewed.problem(REVIEW_FAILED, status.logged, "verdict", message, help)


def out_of_date(status: "Status", reviewed: Reviewed, is_required: bool) -> Problem:
    message = (
        f"Since the review that gave {status.judgement.verdict}, {' and '.join(status.changes)} changed."
    )
    if is_required:
        message += " The settings require a current review."
    rule = REVIEW_FAILED if is_required else REVIEW_STALE
    return reviewed.problem(rule, status.logged, "verdict", message, _how_to_review(reviewed.name))


def still_misused(ids: Sequence[str], logged: "Logged", reviewed: Reviewed, log_name: str) -> Problem:
    some = some_of(ids, _MOST_POINTS)
    message = f"Judged misused, and neither sentence nor evidence has changed since: {some}."
    message += _whereabouts(logged, reviewed, log_name)
    help = (
        f'`ledger-lint review "{reviewed.name}"` says why. Reword the sentence, '
        "or pick a new passage in `ledger-lint repair`."
    )
    return reviewed.problem(REVIEW_FAILED, logged, "records", message, help)


def lapsed(ids: Sequence[str], reviewed: Reviewed) -> Problem:
    message = f"The sentence or the evidence has changed since it was judged: {some_of(ids, _MOST_POINTS)}."
    form = f'`ledger-lint review "{reviewed.name}" --records --form`'
    help = f"Have your agent judge it, or fill in and submit {form}."
    return reviewed.problem(REVIEW_STALE, reviewed.log.entries[-1], "date", message, help)


def _whereabouts(logged: "Logged", reviewed: Reviewed, log_name: str) -> str:
    """A sentence to append, if the ledger's own log does not hold the review."""
    if logged.is_lost:
        return f" That review was deleted from {log_name}, but git has it."
    return "" if reviewed.holds(logged) else f" That review is in {log_name}."


def _how_to_review(name: str) -> str:
    return f'Have your agent review it, or fill in and submit `ledger-lint review "{name}" --form`.'


def check_log(log: "Log") -> Iterator[Problem]:
    if (document := log.document) is None:
        return
    for fault in document.faults:
        place = OffsetPlace(document, fault.offset)
        if fault.kind == "merge-conflict":
            yield Problem(
                MERGE_CONFLICT, place, fault.message, "Delete the marker lines and keep both sides."
            )
        else:
            yield Problem(SYNTAX, place, fault.message, _RESTORE)
    for index in log.malformed:
        entry = document.value[index]
        version = entry.get("version") if isinstance(entry, dict) else None
        if isinstance(version, int) and version > LOG_VERSION:
            message, help = "A newer ledger-lint wrote this review.", "Upgrade ledger-lint."
        else:
            message, help = "This line is not a review as ledger-lint writes them.", _RESTORE
        yield Problem(SCHEMA, ValuePlace(document, (index,)), message, help)


def copied_text(entry: object, quoted_record: Callable[[str], Entry | None]) -> Iterator[tuple[KeyPath, str]]:
    """Where a well-formed review repeats a quote, with a sentence that says so."""
    for path, text in strings_in(entry):
        if record := quoted_record(text):
            yield path, f"`{dotted(path)}` repeats the quote of {record.id or 'a record'}."


def check_copied_text(log: "Log", ledger: Ledger, source_text: SourceText) -> Iterator[Problem]:
    quoted_record = source_text.finder(ledger)
    help = "Reword it in the log, or list stock wording under `allow-phrases`."
    for logged in log.entries:
        assert log.document is not None
        for path, message in copied_text(logged.entry, quoted_record):
            place = ValuePlace(log.document, (logged.position, *path))
            yield Problem(COPIED_SOURCE_TEXT, place, message, help, field=dotted(path))
