"""Which work each ledger covers."""

from pathlib import Path
from typing import TYPE_CHECKING

from ledger_lint import files
from ledger_lint.ledger.model import Ledger

if TYPE_CHECKING:
    from ledger_lint.engine.project import Project


def work_file(project: "Project", ledger: Ledger) -> Path | None:
    """The existing file that the `work` setting or the header's `work.location` names."""
    setting = project.settings_for(ledger).work
    location = setting or ledger.header_text("work", "location")
    bases = [project.root] if setting else [ledger.file.parent, project.root]
    found = (files.confined(location, base, [project.boundary]) for base in bases) if location else ()
    return next((file for file in found if file and file.is_file()), None)


def ledgers_covering(project: "Project", file: Path) -> list[Ledger]:
    return [ledger for ledger in project.visible if work_file(project, ledger) == files.resolved(file)]
