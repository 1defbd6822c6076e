"""What a private ledger must hold once git has brought its export other people's records or changes.

The export has all but the quotes. Those are found again by their hashes.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint.checks.sources.confirmed import confirmation_of
from ledger_lint.checks.sources.quote_lookup import ask
from ledger_lint.document import values
from ledger_lint.document.model import format_of
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.ledger import hashes, schema
from ledger_lint.ledger.ids import with_free_ids
from ledger_lint.ledger.matching import NUMBERED_FIELDS
from ledger_lint.ledger.model import QUOTE_FIELDS, Entry, Ledger, Record, ledger_value, quote_fields_of
from ledger_lint.ledger.projection import Projection
from ledger_lint.project import kept, loading, losses
from ledger_lint.project.agreed import last_agreed
from ledger_lint.project.exports import absent_originals
from ledger_lint.project.model import Project, root_for
from ledger_lint.project.options import Options
from ledger_lint.project.own_folder import CONFIRMATIONS, own_file
from ledger_lint.project.pairing import deleted_by_hand, pairing_of, twins_of, with_fields_from
from ledger_lint.sources.quotes.confirmations import digest
from ledger_lint.sources.verdict import Context
from ledger_lint.store.confirmations import confirm
from ledger_lint.store.content import with_changes
from ledger_lint.text.messages import count, some_of

_EDGE = re.compile(r"\b|(?<=\W)|\Z")
_EDGE_CHARACTERS = 40
_TYPED = str.maketrans("‘’“”", "''\"\"")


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
    found, left = _find_quotes(project, ledger, export, [*strangers, *requoted])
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
    gone = [own for own in pairing.newer if pairing.twins[own] in left]
    added = [_as_original(project, back, one, found[one]) for one in strangers if one in found]
    renumbered = {own.id: data["id"] for own, data in new.items() if own.id and own.id != data.get("id")}
    value = with_changes(ledger, new | dict.fromkeys(gone), added)
    dropped = [str(pairing.twins[own].id) for own in gone]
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


def _find_quotes(
    project: Project, ledger: Ledger, export: Ledger, records: Sequence[Entry]
) -> tuple[dict[Entry, Record], dict[Entry, str]]:
    """The quote fields of each record that has them again or needs none, and why not for the others."""
    wanted = {hash for record in records if (hash := record.text("quote_hash"))}
    had = _once_had(project, ledger, wanted) if wanted else {}
    found = {one: had.get(one.text("quote_hash"), {}) for one in records}
    sought = [one for one in records if one.text("quote_hash") and not found[one]]
    answers = ask(project, export, sought, with_context=True) if sought else {}
    left = {}
    for record in sought:
        answer = answers.get(record)
        passage = Context(*answer.verdict.context).passage if answer and answer.verdict.context else ""
        if quote := _as_it_was_quoted(project, record, passage):
            found[record] = {"quote": quote}
            continue
        del found[record]
        why = answer.why_unchecked_for(record.text("key")) if answer else "it quotes no published work"
        left[record] = why or "its quote was not found"
    return found, left


def _once_had(project: Project, ledger: Ledger, wanted: set[str]) -> dict[str | None, Record]:
    agreed, versions = last_agreed(project, ledger), (*_kept_versions(project, ledger, wanted), ledger)
    displaced = ({**fields, "quote_hash": hash} for hash, fields in agreed.quotes.items())
    noted = (Entry(ledger.document, (), data) for data in (*displaced, *agreed.records))
    found: dict[str | None, Record] = {}
    for record in (*noted, *(record for version in versions for record in version.records)):
        if (hash := record.text("quote_hash")) in wanted and _has_hash(record.text("quote") or "", hash):
            found[hash] = quote_fields_of(record.data)
    return found


def _kept_versions(project: Project, ledger: Ledger, hashes: set[str]) -> Iterator[Ledger]:
    """Oldest first, those that have one of the hashes."""
    store = kept.Kept(project.root, project.name(ledger.file))
    for version in store.versions():
        data = store.content_of(version) or b""
        if any(hash.encode() in data for hash in hashes):
            yield from filter(None, [loading.as_ledger(ledger.file, data, is_declared=True)])


def _as_it_was_quoted(project: Project, record: Entry, passage: str) -> str | None:
    """A hash does not show where a quote's punctuation ended, but its confirmation may."""
    passage = " ".join(passage.split())
    edges = [found.start() for found in _EDGE.finditer(passage)]
    starts = dict.fromkeys([0, *(edge for edge in edges if edge <= _EDGE_CHARACTERS)])
    ends = [edge for edge in reversed(edges) if edge >= len(passage) - _EDGE_CHARACTERS]
    cuts = (passage[start:end].strip() for start, end in product(starts, ends))
    fitting = [cut for cut in dict.fromkeys(cuts) if _has_hash(cut, record.text("quote_hash"))]
    confirmed = confirmation_of(project, Entry(record.document, (), {**record.data, "quote": None}))
    forms = (form for cut in fitting for form in (cut, cut.translate(_TYPED)))
    exact = (form for form in forms if confirmed and digest(form) == confirmed.quote_sha256)
    return next(exact, fitting[0] if fitting else None)


def _has_hash(quote: str, hash: str | None) -> bool:
    return bool(quote) and hashes.quote_hash(quote, hashes.hash_version(hash) or "2") == hash
