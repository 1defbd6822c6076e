"""A typed reference list, and the marks in the text that point into it."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger_lint.manuscript.entry import Typed
from ledger_lint.manuscript.model import Position


class PrintedEntry(NamedTuple):
    typed: Typed
    position: Position
    offset: int
    """Where in the prose it stands, or stood."""


class EntryLink(NamedTuple):
    """A PDF's link to an entry. It is known only to lie somewhere in `line`, a span of the prose."""

    line: range
    text: str
    entry: int


class PrintedList(NamedTuple):
    """All the lists of a manuscript. Elsewhere, an entry is given by its index here."""

    entries: Sequence[PrintedEntry]
    is_sure: bool
    """Whether it was read whole, so that a work which it lacks is really missing."""
    spans: Sequence[range] = ()
    """The prose that it takes up."""
    links: Sequence[EntryLink] = ()

    def linked_from(self, start: int, end: int, text: str) -> set[int]:
        """The entries to which links with this text lead from around this span."""
        near = (one for one in self.links if one.line.start < end and start < one.line.stop)
        return {one.entry for one in near if text in one.text}


class Mark(NamedTuple):
    """A span of the prose that cites."""

    start: int
    end: int
    entries: Sequence[int] = ()
    missing: Sequence[str] = ()
    """A key for each work that has no entry."""
    is_partial: bool = False
    """It cites more works than these."""

    @property
    def is_read(self) -> bool:
        """Otherwise it stays in the prose."""
        return bool(self.entries or self.missing)

    @property
    def is_whole(self) -> bool:
        return self.is_read and not self.is_partial
