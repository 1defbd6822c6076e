"""After a change to a private ledger, says how to bring its exports up to date."""

from ledger_lint import files
from ledger_lint.checks.publication.exports import export_command
from ledger_lint.cli import console
from ledger_lint.ledger.model import Ledger
from ledger_lint.project.exports import tracked_exports
from ledger_lint.project.model import Project


def advise_exporting(project: Project, ledger: Ledger) -> None:
    for export in tracked_exports(project, ledger):
        names = files.display_name(ledger.file), files.display_name(export.file)
        console.say(f"Git has only the export. Run `{export_command(export, names)}`.")
