"""The log beside a ledger: one JSON object a line, oldest first.

An entry is a review, a review of records alone, or a restart.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint.document.model import Document, parse_bytes
from ledger_lint.ledger.schema import Validator
from ledger_lint.review import basis, shape, verdict
from ledger_lint.review.verdict import Review

_SHAPES = {
    "restart": shape.logged_restart,
    "records_only": shape.logged_records,
    "verdict": shape.logged_review,
}
"""By the field that only such an entry has."""


class Logged(NamedTuple):
    """A well-formed entry, and where it was found."""

    entry: Review
    file: Path
    position: int
    """Its index in the file."""
    order: tuple[int, str, int]
    """Sorts entries as they were written, whichever logs they are in and however git merged those."""
    identity: str
    """The same in every copy of the entry, also one whose notes were reworded."""
    is_lost: bool = False
    """Only git still has it."""


class Log(NamedTuple):
    document: Document | None = None
    """None if there is no log, or nothing in it."""
    entries: Sequence[Logged] = ()
    """Oldest first."""
    malformed: tuple[int, ...] = ()

    @property
    def is_damaged(self) -> bool:
        return bool(self.malformed or (self.document and self.document.faults))


def in_order(entries: Iterable[Logged]) -> list[Logged]:
    return sorted(entries, key=lambda one: one.order)


def whole_reviews(entries: Iterable[Logged]) -> list[Logged]:
    """Those of the whole text, which alone have a verdict and count as rounds."""
    return [one for one in entries if _kind(one.entry) == "verdict"]


def failing_rounds(entries: Sequence[Logged]) -> int:
    """How many reviews have failed since the last pass or restart."""
    rounds = 0
    for entry in (one.entry for one in reversed(entries) if _kind(one.entry) != "records_only"):
        if "restart" in entry or not verdict.judge(entry).fails:
            break
        rounds += 1
    return rounds


def parse_log(file: Path, data: bytes) -> Log:
    document = parse_bytes(file, data, "jsonl")
    if not document.text.strip() and len(data) < 100:
        return Log()
    values = dict(enumerate(document.value or ()))
    entries = {index: value for index, value in values.items() if _is_entry(value)}
    malformed = tuple(index for index in values if index not in entries)
    return Log(document, in_order(_logged(file, entries)), malformed)


def _logged(file: Path, entries: Mapping[int, Review]) -> Iterator[Logged]:
    """An entry without a `time` comes straight after the one above it."""
    time, date = 0, ""
    for index, entry in entries.items():
        time, date = entry.get("time", time), max(date, entry["date"])
        yield Logged(entry, file, index, (time, date, index), _identity(entry))


def _identity(entry: Review) -> str:
    outcome = verdict.judge(entry).verdict if _kind(entry) == "verdict" else _kind(entry)
    answers = [(one["digest"], one.get("tie"), one["support"]) for one in entry.get("records", ())]
    return basis.digest([entry["date"], entry.get("time"), entry.get("work_digest"), outcome, answers])


def _kind(entry: Review) -> str:
    return next((field for field in _SHAPES if field in entry), "verdict")


def _is_entry(value: Any) -> bool:
    return isinstance(value, dict) and _validator(_kind(value)).fast_path(value)


@cache
def _validator(kind: str) -> Validator:
    return Validator(_SHAPES[kind]())
