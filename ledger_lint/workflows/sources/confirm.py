"""`source confirm`: notes each quote that its source confirms."""

from ledger_lint import files
from ledger_lint.errors import Refused
from ledger_lint.store import write
from ledger_lint.store.confirmations import Confirmed, confirm
from ledger_lint.store.records import adding
from ledger_lint.workflows.sources.cited_works import CitedWorks


def confirm_ledgers(works: CitedWorks) -> dict[str, Confirmed]:
    """Confirms the quotes of each full ledger, and returns what was done by the ledger's name."""
    whole = [one for one in works.ledgers if not one.is_redacted]
    originals = [one for one in whole if works.project.original_of(one) is None]
    if not originals:
        raise Refused(
            f"No ledger with whole quotes was found at {files.display_name(works.path)}. "
            "An export cannot be confirmed; run this where its original is."
        )
    done = {}
    for file in (one.file for one in originals):
        project, subject = write.read(file, works.project.options)
        ledger = adding.editable(subject)
        done[project.name(file)] = confirm(project, ledger, ledger.live)
    return done
