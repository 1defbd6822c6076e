"""The HTML summary."""

from ledger_lint.ledger.levels import Level
from ledger_lint.server.arguments import LedgerPath, NewFile
from ledger_lint.server.toolbox import Object, Toolbox
from ledger_lint.workflows.summary import summarize


def register(tools: Toolbox) -> None:
    @tools.writes()
    def summarize_ledger(
        path: LedgerPath, out: NewFile, level: Level = "full", include_withdrawn: bool = False
    ) -> Object:
        """Write one self-contained HTML page for people: an overview, then each claim with its evidence,
        the sources' tiers and the review's verdict. Name `out` NAME.html.

        The level `full` shows whole quotes and is private; `masked` and `locator` may be shared.
        """
        done = summarize(tools.path(path), tools.path(out), level, include_withdrawn, tools.options)
        return {**done._asdict(), "path": str(done.path)}
