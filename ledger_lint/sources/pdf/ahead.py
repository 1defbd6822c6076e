"""Keeps the other cores reading a few files or pages ahead of the one that is being used."""

from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

from ledger_lint.sources.pdf.client import PdfReader

if TYPE_CHECKING:
    from concurrent.futures import Future

Item = TypeVar("Item", bound=Hashable)
_LEAD = 6
"""Running further ahead would take the cores from the thread that everything waits for."""
_FEWEST = 4
"""Fewer are read in the time that it takes to start more workers."""


class ReadAhead(Generic[Item]):
    def __init__(self, reader: PdfReader, read: Callable[[Item], object], items: Sequence[Item]) -> None:
        """`read` must keep what it reads, so that calling it again costs little."""
        self._reader, self._read = reader, read
        self._items = items if len(items) >= _FEWEST else []
        self._places = {item: at for at, item in enumerate(self._items)}
        self._jobs: list[Future[None]] = []

    def wait_for(self, item: Item) -> None:
        """Raises nothing. The caller reads the item next, and so meets any failure in its turn."""
        if (at := self._places.get(item)) is not None:
            due = self._items[len(self._jobs) : at + _LEAD]
            self._jobs += [self._reader.threads.submit(self._read_and_drop, one) for one in due]
            self._jobs[at].exception()

    def _read_and_drop(self, item: Item) -> None:
        self._read(item)
