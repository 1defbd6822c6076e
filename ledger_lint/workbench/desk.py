"""What the server keeps between requests. All that matters is in the project's files."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ledger_lint import files
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.ledger.signature import Signature
from ledger_lint.project.options import Options
from ledger_lint.workbench.asked import Asked
from ledger_lint.workflows.sources.showing import Shelf, Shown
from ledger_lint.workflows.work.actions import Writer
from ledger_lint.workflows.work.following import Follower, Snapshot
from ledger_lint.workflows.work.settling import Undo

if TYPE_CHECKING:
    from ledger_lint.workflows.sources.fetch_sources import Fetcher


class Desk:
    def __init__(self, path: Path | None, ledger: Path | None, options: Options, name: str) -> None:
        """`path` is what the user named. Without a `ledger`, the page offers to start one."""
        self.path, self.name, self.options = path, name, options
        self.follower = Follower(ledger, self.options) if ledger else None
        self.lock = threading.Lock()
        """Held while a request reads the project, which is not made for threads."""
        self.shelf = Shelf()
        self.undos: dict[str, Undo] = {}
        self.made: Path | None = None
        """The summary or copy that was last written."""
        self.fetcher: Fetcher | None = None
        self.progress = ""
        self.stop: Callable[[], None] = lambda: None

    @property
    def ledger(self) -> Path:
        return self._following().ledger

    def now(self) -> Snapshot:
        return self._following().now()

    def source(self, asked: Asked) -> Shown:
        return self.shelf.show(self.now().works, asked.text("key"))

    @contextmanager
    def writing(self, asked: Asked) -> Iterator[tuple[Writer, Snapshot]]:
        """No other writer comes between the snapshot and the write."""
        if not (name := asked.text("by")):
            raise Refused("Give your name first, so that others can see who judged this.", fields=["by"])
        with files.locked(self.ledger):
            yield (
                Writer(self.ledger, Signature.today({"by_type": "human", "by": name}), self.options),
                self.now(),
            )

    def _following(self) -> Follower:
        if self.follower is None:
            raise LedgerLintError("There is no ledger yet.")
        return self.follower

    def tell(self, message: str) -> None:
        self.progress = message
