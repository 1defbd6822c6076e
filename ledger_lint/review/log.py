"""The log beside a ledger: one JSON object a line, oldest first.

An entry is a review, a review of records alone, or a restart.
"""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint.document.model import Document, parse_bytes
from ledger_lint.ledger.schema import Validator
from ledger_lint.review import shape, verdict
from ledger_lint.review.verdict import Review

_SHAPES = {
    "restart": shape.logged_restart,
    "records_only": shape.logged_records,
    "verdict": shape.logged_review,
}
"""By the field that only such an entry has."""


class Log(NamedTuple):
    document: Document | None = None
    """None if there is no log, or nothing in it."""
    entries: tuple[tuple[int, Review], ...] = ()
    """The well-formed entries, each with its index in the document."""
    malformed: tuple[int, ...] = ()

    @property
    def is_damaged(self) -> bool:
        return bool(self.malformed or (self.document and self.document.faults))

    @property
    def reviews(self) -> list[tuple[int, Review]]:
        """Those of the whole text, which alone have a verdict and count as rounds."""
        return [(index, entry) for index, entry in self.entries if _kind(entry) == "verdict"]

    def failing_rounds(self) -> int:
        """How many reviews have failed since the last pass or restart."""
        rounds = 0
        for _, entry in reversed(self.entries):
            if _kind(entry) == "records_only":
                continue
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
    return Log(document, tuple(entries.items()), tuple(index for index in values if index not in entries))


def _kind(entry: Review) -> str:
    return next((field for field in _SHAPES if field in entry), "verdict")


def _is_entry(value: Any) -> bool:
    return isinstance(value, dict) and _validator(_kind(value)).fast_path(value)


@cache
def _validator(kind: str) -> Validator:
    return Validator(_SHAPES[kind]())
