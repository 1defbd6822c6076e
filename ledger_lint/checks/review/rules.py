"""The Review family: the verdict that stands, and the log that holds it."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ledger_lint.checks.ledger.rules.file import MERGE_CONFLICT, SYNTAX
from ledger_lint.checks.ledger.rules.publication import COPIED_SOURCE_TEXT
from ledger_lint.checks.ledger.rules.shape import SCHEMA
from ledger_lint.document.model import Document, OffsetPlace, ValuePlace
from ledger_lint.findings import KeyPath, Point, Problem, Rule
from ledger_lint.ledger.model import Entry, Ledger, dotted, strings_in
from ledger_lint.ledger.source_text import SourceText
from ledger_lint.review.location import LOG_VERSION
from ledger_lint.text.messages import count

if TYPE_CHECKING:
    from ledger_lint.review.judgements import Judgements
    from ledger_lint.review.log import Log
    from ledger_lint.review.status import Status

REVIEW_FAILED = Rule(
    "review-failed",
    "Review",
    "A review says KILL, MAJOR or “misused”, or a required review is lacking.",
    """A review ends in a verdict: PASS, MINOR, MAJOR or KILL. KILL means a fabricated source or possible
harm, and MAJOR means real sources used to mislead. The verdict stands until the records, the manuscript
or the look-up results change. Then it gives way to `review-stale`, so that corrections can be committed.
A record that was judged misused fails until its own sentence or evidence changes. With
`require-review = true`, anything but a current PASS or MINOR fails.

`ledger-lint review LEDGER` lists what is open. Correct it, and have the text reviewed again.""",
)
REVIEW_STALE = Rule(
    "review-stale",
    "Review",
    "The records or the manuscript changed after the latest review.",
    """A verdict holds only for what the reviewer saw. Reformatting a ledger, renumbering its records or
editing a `note` does not count as a change.

Run `ledger-lint verify`, then review again: through the MCP prompt `review`, or by filling in
`ledger-lint review LEDGER --form`.""",
    "warning",
)

_MOST_POINTS = 3
_RESTORE = "Restore the log from git, or delete this line."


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


def check_status(
    status: "Status", log: Document, ledger_file: Path, name: str, is_required: bool
) -> Iterator[Problem]:
    """Only our own words are printed: a reviewer's note could hold source text."""
    judgement, place = status.judgement, ValuePlace(log, (status.entry, "verdict"))
    if status.changes:
        message = f"Since the review that gave {judgement.verdict}, {' and '.join(status.changes)} changed."
        if is_required:
            message += " The settings require a current review."
        rule = REVIEW_FAILED if is_required else REVIEW_STALE
        yield Problem(rule, place, message, _how_to_review(name), ledger=ledger_file)
    elif judgement.fails:
        worst = [point for point in judgement.open if point.verdict == judgement.verdict][:_MOST_POINTS]
        points = [f"{point.reason}{f' in {point.record}' if point.record else ''}." for point in worst]
        if rest := len(judgement.open) - len(worst):
            points.append(f"Also open: {count(rest, 'other point')}.")
        message = f"The review gave {judgement.verdict}, grade {judgement.grade}. {' '.join(points)}"
        help = f'Correct what `ledger-lint review "{name}"` lists, then review again.'
        yield Problem(REVIEW_FAILED, place, message, help, ledger=ledger_file)


def still_misused(judged: "Judgements", log: Document, ledger_file: Path, name: str) -> Problem:
    message = f"Judged misused, and neither sentence nor evidence has changed since: {_some(judged.misused)}."
    help = f'`ledger-lint review "{name}"` says why. Reword the sentence, or replace the evidence.'
    place = ValuePlace(log, (judged.standing[judged.misused[0]].entry, "records"))
    return Problem(REVIEW_FAILED, place, message, help, ledger=ledger_file)


def lapsed(judged: "Judgements", log: Document, ledger_file: Path, name: str) -> Problem:
    message = f"The sentence or the evidence has changed since it was judged: {_some(list(judged.lapsed))}."
    help = f'Have your agent judge it, or fill in and submit `ledger-lint review "{name}" --records --form`.'
    return Problem(REVIEW_STALE, ValuePlace(log, (len(log.value) - 1,)), message, help, ledger=ledger_file)


def _some(ids: Sequence[str]) -> str:
    rest = len(ids) - _MOST_POINTS
    return ", ".join(ids[:_MOST_POINTS]) + (f" and {rest:,} more" if rest > 0 else "")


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
    for index, entry in log.entries:
        assert log.document is not None
        for path, message in copied_text(entry, quoted_record):
            place = ValuePlace(log.document, (index, *path))
            yield Problem(COPIED_SOURCE_TEXT, place, message, help, field=dotted(path))
