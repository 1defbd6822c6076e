"""How much of each quote goes into a file that is made for other people."""

from typing import NamedTuple

from ledger_lint.ledger.model import Ledger
from ledger_lint.project.model import Project


class Sharing(NamedTuple):
    level: str
    note: str | None
    """A line for the user: that the file is private, or how to get one that is."""


def sharing(project: Project, ledger: Ledger, asked: str | None, replaced: str | None = None) -> Sharing:
    """With no level `asked` it is `masked`, or `locator` if the ledger or the `replaced` file is that."""
    if asked:
        return Sharing(asked, "It holds whole quotes: keep it private." if asked == "full" else None)
    level = "locator" if "locator" in (project.level_of(ledger), replaced) else "masked"
    origin = "start from the original ledger and " if ledger.is_redacted else ""
    return Sharing(level, f"For a private copy with whole quotes, {origin}give `--level full`.")
