"""`source confirm`: notes each quote that its source confirms."""

from collections.abc import Sequence

from ledger_lint import files, progress
from ledger_lint.errors import Refused
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.store import write
from ledger_lint.store.confirmations import Confirmed, confirm
from ledger_lint.store.records import adding
from ledger_lint.workflows.sources.cited_works import CitedWorks


@progress.step("Confirming quotes")
def confirm_ledgers(works: CitedWorks, ids: Sequence[str] = (), read_by: str = "") -> dict[str, Confirmed]:
    """Confirms the quotes of each full ledger, and returns what was done by the ledger's name.

    With `ids`, only those records are confirmed. `read_by` vouches for the ones that no file can confirm.
    """
    whole = [one for one in works.ledgers if not one.is_redacted]
    originals = [one for one in whole if works.project.original_of(one) is None]
    if not originals:
        raise Refused(
            f"No ledger with whole quotes was found at {files.display_name(works.path)}. "
            "An export cannot be confirmed; run this where its original is."
        )
    done = {}
    for file in (one.file for one in (_holding(originals, ids) if ids else originals)):
        project, subject = write.read_in_step(file, works.project.options, ids)
        ledger = adding.editable(subject)
        done[project.name(file)] = confirm(
            project, ledger, _quoting(ledger, ids) if ids else ledger.live, read_by
        )
    return done


def _holding(ledgers: list[Ledger], ids: Sequence[str]) -> list[Ledger]:
    """The one ledger that has these records. If none has, the first, which then says what it lacks."""
    holding = [ledger for ledger in ledgers if not ledger.by_id.keys().isdisjoint(ids)]
    if len(holding) > 1:
        raise Refused("Several ledgers have such records. Name the one that you mean with --ledger.")
    return holding or ledgers[:1]


def _quoting(ledger: Ledger, ids: Sequence[str]) -> list[Entry]:
    records = [adding.record_by_id(ledger, id) for id in ids]
    for record in records:
        if record.withdrawn or not (record.text("quote") and record.cites_a_work):
            raise Refused(f"{record.id} is withdrawn or quotes no cited work, so nothing was confirmed.")
    return records
