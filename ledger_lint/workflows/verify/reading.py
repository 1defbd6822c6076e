"""What `verify` gathers from the files that it is given, before it asks anyone."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ledger_lint.ledger.model import Ledger
from ledger_lint.registries.model import Cited
from ledger_lint.registries.results import Unread
from ledger_lint.text.messages import count, some_of


class Item(NamedTuple):
    cited: Cited
    path: str
    file: Path | None
    line: int
    """In a PDF, the page."""
    record: str | None = None
    key: str | None = None
    ledger: str | None = None
    """The ledger whose settings can hold a waiver for it."""
    waived: Collection[str] = ()
    """The rules that the settings waive for it."""


@dataclass
class Reading:
    items: list[Item] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    ledgers: list[Ledger] = field(default_factory=list)
    """Those that were read, whether or not they parse whole."""
    kept: list[Cited] = field(default_factory=list)
    """What the ledgers and their manuscripts cite. The lock file keeps the facts on these."""

    def extend(self, other: "Reading") -> None:
        self.items += other.items
        self.notes += other.notes
        self.unread += other.unread
        self.ledgers += other.ledgers
        self.kept += other.kept


def unread_lines(path: str, lines: list[int]) -> Unread:
    where = f"{'line' if len(lines) == 1 else 'lines'} {some_of(list(map(str, lines)))}"
    note = f"{path}: {count(len(lines), 'reference')} could not be read and went unchecked ({where})."
    return Unread(note, path, len(lines))
