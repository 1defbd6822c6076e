"""What a private ledger must hold once git has brought its export other people's records or changes.

The export has all but the quotes. Those are found again by their hashes.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint.checks.sources.confirmed import confirmation_of
from ledger_lint.document import values
from ledger_lint.document.model import format_of
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.ledger import schema
from ledger_lint.ledger.ids import with_free_ids
from ledger_lint.ledger.matching import NUMBERED_FIELDS
from ledger_lint.ledger.model import QUOTE_FIELDS, Entry, Ledger, Record, ledger_value
from ledger_lint.ledger.projection import Projection
from ledger_lint.project import losses
from ledger_lint.project.exports import absent_originals
from ledger_lint.project.model import Project, root_for
from ledger_lint.project.options import Options
from ledger_lint.project.own_folder import CONFIRMATIONS, own_file
from ledger_lint.project.pairing import deleted_by_hand, pairing_of, twins_of, with_fields_from
from ledger_lint.store.confirmations import confirm
from ledger_lint.store.private.lost_quotes import find_quotes
from ledger_lint.text.messages import count, some_of


class CatchUp(NamedTuple):
    value: Any
    """The ledger's new content."""
    export: str
    added: list[str]
    changed: list[str]
    renumbered: dict[str, str]
    """From the id that a record had here to the one that it gets."""
    dropped: list[str]
    """Those that leave the ledger, since the export has a new quote for them that was not found."""
    left: dict[Entry, str]
    """The export's records whose quotes were not found, each with the reason."""

    @property
    def is_needed(self) -> bool:
        return bool(self.added or self.changed or self.renumbered)

    @property
    def sentences(self) -> Iterator[str]:
        if self.added:
            yield f"Took {count(len(self.added), 'record')} from {self.export}: {some_of(self.added)}."
        if self.changed:
            yield f"Took the changes that {self.export} has to {some_of(self.changed)}."
        if self.dropped:
            yield f"Only {self.export} has {some_of(self.dropped)} now, for want of the new quote."
        if self.renumbered:
            moves = some_of([f"{old} is now {new}" for old, new in self.renumbered.items()])
            yield f"The ids follow {self.export}: {moves}."


NOTHING_NEW = CatchUp(None, "", [], [], {}, [], {})


def refuse_renumbered(news: Sequence[CatchUp], ids: Collection[str]) -> None:
    if any(id in one.renumbered for one in news for id in ids):
        sentences = [sentence for one in news for sentence in one.sentences]
        raise Refused("Ids have changed, so check the one that you named and try again:", sentences)


def catch_up_with(project: Project, ledger: Ledger, export: Ledger, takes_all: bool) -> CatchUp:
    """With `takes_all`, even the records that were deleted from the ledger by hand."""
    pairing = pairing_of(project, ledger, export)
    strangers = (
        [one for one in pairing.only_exported if one.id] if takes_all else never_had(project, ledger, export)
    )
    requoted = [pairing.twins[own] for own, fields in pairing.newer.items() if "quote_hash" in fields]
    found, left = find_quotes(project, ledger, export, [*strangers, *requoted])
    back = Projection("full", None, export.file.parent, ledger.file.parent)
    new = {
        own: _updated(own, _as_original(project, back, twin, found.get(twin, {})), pairing.newer[own])
        for own, twin in pairing.twins.items()
        if own in pairing.newer and twin not in left
    }
    changed = [
        pairing.twins[own].id or "the header"
        for own, fields in pairing.newer.items()
        if not ("id" in fields and fields.issubset(NUMBERED_FIELDS))
    ]
    alone = [record for record in ledger.records if record not in pairing.twins]
    new |= zip(alone, with_free_ids(export.records, alone), strict=True)
    # A record whose new quote was not found lives on in the export, and in the kept versions.
    records = [new.get(own, own.data) for own in ledger.records if pairing.twins.get(own) not in left]
    added = [_as_original(project, back, one, found[one]) for one in strangers if one in found]
    renumbered = {own.id: data["id"] for own, data in new.items() if own.id and own.id != data.get("id")}
    value = _with_content(ledger, new.get(ledger.header) if ledger.header else None, [*records, *added])
    dropped = [str(pairing.twins[own].id) for own in pairing.newer if pairing.twins[own] in left]
    return CatchUp(value, export.file.name, [one["id"] for one in added], changed, renumbered, dropped, left)


def empty_original(file: Path, options: Options) -> Any:
    """None unless an export names this ledger. One that this clone has lost is for `restore`."""
    project = Project(root_for(file, options), options)
    export = next((one for one, original in absent_originals(project).items() if original == file), None)
    if export is None or export.header is None or losses.losses_of(project, file):
        return None
    header = _header_of_original(
        project, Projection("full", None, export.file.parent, file.parent), export.header
    )
    return ledger_value(header, [], format_of(file))


def never_had(project: Project, ledger: Ledger, export: Ledger) -> list[Entry]:
    """Of the records that only the export has. One that the ledger has lost is for `restore`."""
    pairing = pairing_of(project, ledger, export)
    if not pairing.only_exported:
        return []
    had = {
        *lost_in(project, ledger, export),
        *deleted_by_hand(project, ledger, export, pairing.twins).values(),
    }
    return [record for record in pairing.only_exported if record.id and record not in had]


def lost_in(project: Project, ledger: Ledger, export: Ledger) -> list[Entry]:
    """The export's versions of the records that the ledger has lost."""
    lost = losses.losses_of(project, ledger.file)
    pairs = ((loss, twins_of(loss.ledger, export)) for loss in lost)
    return [twins[record] for loss, twins in pairs for record in loss.records if record in twins]


def _header_of_original(project: Project, back: Projection, header: Entry) -> Record:
    relocated = back.relocated(header.data, project.root)
    return {field: value for field, value in relocated.items() if field not in ("level", "max_words")}


def _as_original(project: Project, back: Projection, entry: Entry, quote_fields: Record) -> Record:
    if entry.is_header:
        return _header_of_original(project, back, entry)
    data = {field: value for field, value in back.rebased(entry).items() if field not in QUOTE_FIELDS}
    changes = (((field,), text) for field, text in quote_fields.items())
    result: Record = values.with_values(data, changes, schema.field_order("0.5.0"))
    return result


def _updated(own: Entry, theirs: Record, fields: set[str]) -> Record:
    fields = fields.union(QUOTE_FIELDS) if "quote_hash" in fields else fields.difference(QUOTE_FIELDS)
    return with_fields_from(own.data, theirs, fields)


def _with_content(ledger: Ledger, header: Record | None, records: Sequence[Record]) -> Any:
    value = ledger.document.value
    if header and ledger.header:
        value = values.with_values(value, [(ledger.header.path, header)])
    has_header_line = ledger.header and not ledger.records_path
    return values.with_values(
        value, [(ledger.records_path, [*(value[:1] if has_header_line else ()), *records])]
    )


def confirm_late(project: Project, old: Ledger, old_export: Ledger) -> None:
    """For quotes that reach the export only now. Git may have taken back their confirmations with them."""
    if own_file(project, CONFIRMATIONS) and isinstance(export := project.load(old_export.file), Ledger):
        had, exported, has = (
            {(record.id, record.text("quote_hash")) for record in one.live}
            for one in (old, old_export, export)
        )
        confirm_again(project, old.file, {id for id, _ in (had & has) - exported if id})


def confirm_again(project: Project, file: Path, ids: Collection[str]) -> None:
    """A quote that was found by its hash may differ in punctuation from the one that was confirmed."""
    if isinstance(ledger := project.load(file), Ledger):
        quoting = (one for one in ledger.live if one.id in ids and one.text("quote"))
        if unconfirmed := [one for one in quoting if not confirmation_of(project, one)]:
            with suppress(LedgerLintError):  # the source confirms them here all the same
                confirm(project, ledger, unconfirmed)
