"""Tools that write records and headers."""

from typing import Annotated, Literal

from pydantic import Field

from ledger_lint.ledger.model import Record
from ledger_lint.server import arguments
from ledger_lint.server.arguments import Draft, LedgerPath, Provenance, RecordId, SkipSourceCheck
from ledger_lint.server.toolbox import Object, Toolbox
from ledger_lint.store import records as store
from ledger_lint.store import updates


def register(tools: Toolbox) -> None:
    def reply(stored: store.Stored) -> list[Record]:
        tools.warn(stored.warnings)
        return stored.records

    @tools.writes()
    def create_ledger(
        path: LedgerPath,
        work: arguments.Work,
        description: str | None = None,
        notes: str | None = None,
        schema_version: Literal["0.4.0", "0.5.0"] = "0.4.0",
    ) -> Object:
        """Start a ledger and return its header. Never overwrites.

        Set `work.location` to the manuscript's path from the ledger's folder, so that citations are checked.
        Version 0.5.0 adds evidence from the work's own analyses and code.
        """
        file = tools.path(path)
        return reply(store.create_ledger(file, work, tools.options, description, notes, schema_version))[0]

    @tools.writes()
    def add_record(
        path: LedgerPath, record: Draft, provenance: Provenance, skip_source_check: SkipSourceCheck = False
    ) -> Object:
        """Record one passage of one source as evidence for one claim, and return the stored record.

        Assigns `id`, `quote_hash`, the provenance date and, unless given, `claim_id`, the bibliography's
        identifier and the page on which the source has the quote.
        """
        return reply(
            store.add_records(tools.path(path), [record], provenance, tools.options, not skip_source_check)
        )[0]

    @tools.writes()
    def add_records(
        path: LedgerPath,
        records: Annotated[list[Draft], Field(min_length=1)],
        provenance: Provenance,
        skip_source_check: SkipSourceCheck = False,
    ) -> list[Record]:
        """Add several records as `add_record` does: all of them, or none.

        Records that back one new claim share it if you give them the same unused `claim_id`.
        """
        return reply(
            store.add_records(tools.path(path), records, provenance, tools.options, not skip_source_check)
        )

    @tools.writes(destructive=True, idempotent=True)
    def update_record(
        path: LedgerPath,
        id: RecordId,
        changes: arguments.RecordChanges,
        skip_source_check: SkipSourceCheck = False,
    ) -> Object:
        """Correct a record and return it.

        A new quote gets a new hash. `claim` and `importance` spread to the claim's other records.
        `id`, `withdrawn`, `quote_hash` and `provenance` cannot be changed, nor can a withdrawn record.
        """
        return reply(
            updates.update_record(tools.path(path), id, changes, tools.options, not skip_source_check)
        )[0]

    @tools.writes(destructive=True, idempotent=True)
    def withdraw_record(path: LedgerPath, id: RecordId, reason: str) -> Object:
        """Retire a record for good, and return it. It stays in the ledger with the reason.

        Evidence that contradicts the claim is no reason: keep it as `relation: contrasts`.
        """
        return reply(updates.withdraw_record(tools.path(path), id, reason, tools.options))[0]

    @tools.writes(destructive=True, idempotent=True)
    def update_header(path: LedgerPath, changes: arguments.HeaderChanges) -> Object:
        """Change a ledger's header, or give it one, and return the header."""
        return reply(updates.update_header(tools.path(path), changes, tools.options))[0]
