"""The level of a copy that an agent makes for other people."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from ledger_lint.errors import Refused
from ledger_lint.ledger.levels import Level
from ledger_lint.server.toolbox import Toolbox
from ledger_lint.store import write
from ledger_lint.store.exchange.sharing import sharing
from ledger_lint.store.records.adding import as_ledger

FullByDefault = Annotated[Level | None, Field(description="`full` by default; name it for a private ledger.")]


def chosen_level(tools: Toolbox, file: Path, asked: Level | None) -> str:
    """For our own tools, which choose as the commands do."""
    if asked:
        return asked
    project, subject = write.read(file, tools.options)
    level, note = sharing(project, as_ledger(subject), None)
    tools.warn([f"The level is `{level}`. {note}"])
    return level


def reference_level(tools: Toolbox, file: Path, asked: Level | None) -> str:
    """For the tools of evidence-ledger-mcp, whose default is `full`."""
    if asked:
        return asked
    project, subject = write.read(file, tools.options)
    # From an export, a `full` page would take whole passages from the sources.
    if project.is_private(subject) or as_ledger(subject).is_redacted:
        what = "a private ledger" if project.is_private(subject) else "an export"
        raise Refused(
            f"Nothing was written. {file.name} is {what}, so name the `level`: `masked` or `locator` for "
            "other people, or `full` for a private copy with whole quotes."
        )
    return "full"
