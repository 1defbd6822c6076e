"""Tools that write records and headers."""

from typing import Annotated, Any

from pydantic import Field

from ledger_lint.errors import Refused
from ledger_lint.ledger.model import Record
from ledger_lint.server import arguments
from ledger_lint.server.arguments import Draft, LedgerPath, Provenance, RecordId, Related, SkipSourceCheck
from ledger_lint.server.replies import receipts
from ledger_lint.server.toolbox import Object, Toolbox
from ledger_lint.settings.config import SchemaVersion
from ledger_lint.store.exchange import upgrade
from ledger_lint.store.records import adding as store
from ledger_lint.store.records import move
from ledger_lint.store.records import updates as updating
from ledger_lint.workflows.setup.init import keep_private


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
        schema_version: SchemaVersion | None = None,
        private: Annotated[
            bool, Field(description="In git, let it track only an export without quotes.")
        ] = not tools.is_a_stand_in,
    ) -> Object:
        """Start a ledger and return its header. Never overwrites.

        Set `work.location` to the manuscript's path from the ledger's folder, so that citations are checked.
        """
        file = tools.path(path)
        [header] = reply(store.create_ledger(file, work, tools.options, description, notes, schema_version))
        if private:
            tools.warn(keep_private(file, tools.options))
        return header

    @tools.writes()
    def add_record(
        path: LedgerPath,
        record: Draft,
        provenance: Provenance,
        skip_source_check: SkipSourceCheck = False,
        related: Related = None,
    ) -> Object:
        """Record one passage of one source as evidence for one claim, and return the stored record.

        Assigns `id`, `quote_hash`, the provenance date and, unless given, `claim_id`, the bibliography's
        identifier and the page on which the source has the quote.
        """
        return reply(
            store.add_records(
                tools.path(path), [record], provenance, tools.relating(related), not skip_source_check
            )
        )[0]

    @tools.writes()
    def add_records(
        path: LedgerPath,
        records: Annotated[list[arguments.OneOfSeveralDrafts], Field(min_length=1)],
        provenance: Provenance,
        skip_source_check: SkipSourceCheck = False,
        related: Related = None,
    ) -> list[Record]:
        """Add records as `add_record` does, all or none, and return their ids and locators.

        Records that back one new claim share it if you give them the same unused `claim_id`.
        """
        file, options = tools.path(path), tools.relating(related)
        return receipts(reply(store.add_records(file, records, provenance, options, not skip_source_check)))

    @tools.writes(destructive=True, idempotent=True)
    def update_record(
        path: LedgerPath,
        id: RecordId,
        changes: arguments.RecordChanges,
        skip_source_check: SkipSourceCheck = False,
        related: Related = None,
    ) -> Object:
        """Correct a record and return it.

        A new quote gets a new hash. `claim` and `importance` spread to the claim's other records.
        Passing `anchor` accepts its sentence as it now reads: do so only if the quote still backs it.
        `id`, `withdrawn`, `quote_hash` and `provenance` cannot be changed, nor can a withdrawn record.
        """
        return reply(
            updating.update_record(
                tools.path(path),
                id,
                changes,
                tools.signature(),
                tools.relating(related),
                not skip_source_check,
            )
        )[0]

    @tools.writes(destructive=True, idempotent=True)
    def update_records(
        path: LedgerPath,
        updates: Annotated[list[arguments.Update], Field(min_length=1)],
        skip_source_check: SkipSourceCheck = False,
        related: Related = None,
        brief: Annotated[bool, Field(description="Return ids and locators, not whole records.")] = False,
    ) -> list[Record]:
        """Make several corrections in order, as `update_record` does: all of them, or none."""
        file, options = tools.path(path), tools.relating(related)
        records = reply(
            updating.update_records(
                file, _checked(updates), tools.signature(), options, not skip_source_check
            )
        )
        return receipts(records) if brief else records

    @tools.writes(destructive=True)
    def move_record(path: LedgerPath, id: RecordId, to: LedgerPath, related: Related = None) -> Object:
        """Move a record, with its ids and provenance, to the ledger `to`. Both change, or neither."""
        return reply(move.move_record(tools.path(path), id, tools.path(to), tools.relating(related)))[0]

    @tools.writes()
    def import_ledger(source: str, path: arguments.NewFile, work: arguments.Work | None = None) -> Object:
        """Copy an older ledger to the latest format, filling in ids and hashes. A bare list needs `work`.

        Invalid records are kept, and listed under `problems`. Those under `review` are `contrasts`: make
        one `partially_supports` if it only qualifies its claim.
        """
        done = upgrade.import_ledger(tools.path(source), tools.path(path), work, tools.options, tools.warn)
        return {**done._asdict(), "path": str(done.path)}

    @tools.writes(destructive=True, idempotent=True)
    def withdraw_record(path: LedgerPath, id: RecordId, reason: str) -> Object:
        """Retire a record, and return it. It stays in the ledger with the reason.

        Evidence that contradicts the claim is no reason: keep it as `relation: contrasts`.
        """
        return reply(updating.withdraw_records(tools.path(path), [id], reason, tools.options))[0]

    @tools.writes(destructive=True, idempotent=True)
    def withdraw_records(
        path: LedgerPath,
        ids: Annotated[list[str], Field(min_length=1)],
        reason: Annotated[str, Field(description="Needed, unless you `undo`.")] = "",
        undo: Annotated[bool, Field(description="Bring withdrawn records back.")] = False,
    ) -> Object:
        """Retire records as `withdraw_record` does, all or none, and return their ids."""
        file = tools.path(path)
        if undo:
            stored = updating.undo_withdrawals(file, ids, tools.options)
        else:
            stored = updating.withdraw_records(file, ids, reason, tools.options)
        return {"revived" if undo else "withdrawn": [record["id"] for record in reply(stored)]}

    @tools.writes(destructive=True, idempotent=True)
    def update_header(path: LedgerPath, changes: arguments.HeaderChanges) -> Object:
        """Change a ledger's header, or give it one, and return the header."""
        return reply(updating.update_header(tools.path(path), changes, tools.options))[0]


def _checked(updates: list[dict[str, Any]]) -> list[updating.Update]:
    def is_sound(one: dict[str, Any]) -> bool:
        return len(one) == 2 and isinstance(one.get("id"), str) and isinstance(one.get("changes"), dict)

    if faulty := [(index, str(one.get("id"))[:40]) for index, one in enumerate(updates) if not is_sound(one)]:
        reasons = [
            f"updates[{index}] ({id}): Give just an `id` and an object of `changes`." for index, id in faulty
        ]
        raise Refused("Nothing was written:", reasons)
    return [updating.Update(**one) for one in updates]
