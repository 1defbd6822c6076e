"""How much of each quote goes into a file that is made for other people."""

from typing import NamedTuple

from ledger_lint.checks.ledger.rules.publication import COPIED_SOURCE_TEXT
from ledger_lint.engine.run import check_content
from ledger_lint.findings import Skipped
from ledger_lint.ledger.model import Ledger
from ledger_lint.project.model import Project
from ledger_lint.project.open_text import wording_for
from ledger_lint.text.messages import some_of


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


def unchecked_claims(project: Project, export: Ledger) -> list[str]:
    """A warning if claims repeat a quote, and the manuscript cannot be read to tell whether they may."""
    gap = wording_for(project, export).gap if export.is_redacted else ""
    outcomes = check_content(project, export) if gap else ()
    skipped = (one for one in outcomes if isinstance(one, Skipped) and one.rule is COPIED_SOURCE_TEXT)
    ids = [id for one in skipped if one.reason.endswith(gap) for id in one.records if id]
    said = f"The claim or anchor of {some_of(sorted(set(ids)))} repeats a quote"
    return [f"{said}. Whether the manuscript does so too was not checked: {gap}."] if ids else []
