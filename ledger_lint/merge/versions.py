"""Merges three versions of a ledger file into one, by splicing our version."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint import files
from ledger_lint.checks.history.rules import relation_of
from ledger_lint.checks.ledger.rules import LedgerInput, check_ledger, integrity
from ledger_lint.document import splice, values
from ledger_lint.document.comments import merge_comments
from ledger_lint.document.model import Document, Format, ValuePlace, format_of, parse_bytes
from ledger_lint.errors import LedgerLintError, Refused, describe_crash
from ledger_lint.findings import KeyPath, Problem
from ledger_lint.ledger import schema
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.merge.records import Merge
from ledger_lint.merge.renumbering import OURS, THEIRS, Renumbered, Sides, Slot
from ledger_lint.merge.text_merge import MARKER_SIZE, merge_text, with_markers
from ledger_lint.project import loading
from ledger_lint.project.discovery import is_declared
from ledger_lint.settings import config
from ledger_lint.text.messages import listing
from ledger_lint.tree import Tree

_NAMES = Sides("the common ancestor", "our version", "the incoming version")
_FORMATS: tuple[Format, ...] = ("jsonl", "json", "yaml")


class Merged(NamedTuple):
    data: bytes
    is_clean: bool
    notes: tuple[str, ...] = ()
    """Conflicts and other things that the user must know. They hold no source text."""
    renumbered: tuple[Renumbered, ...] = ()
    failed: bool = False
    """The records could not be merged, and `data` is git's text merge."""


class _CannotMerge(Exception):
    pass


def is_ledger(file: Path, versions: Iterable[bytes]) -> bool:
    return _any_is_ledger(file, (_interpret(file, data, _format(file, data)) for data in versions))


def _interpret(file: Path, data: bytes, format: Format) -> loading.Subject:
    return loading.interpret(parse_bytes(file, data, format))


def _any_is_ledger(file: Path, subjects: Iterable[loading.Subject]) -> bool:
    return any(isinstance(one, Ledger) and loading.is_ours(one) for one in subjects) or _is_declared(file)


def _is_declared(file: Path) -> bool:
    root = config.find_root(file)
    try:
        settings = config.load_settings(Tree(), root)
    except LedgerLintError:  # they may be in conflict too
        settings = config.Settings()
    return is_declared(settings, files.relative_name(files.absolute(file), root))


def merge_versions(
    file: Path, versions: Sides[bytes], marker_size: int = MARKER_SIZE, keeps_our_wording: bool = False
) -> Merged:
    """Never fails, and never gives one side alone: whatever goes wrong, the text is merged instead."""
    if versions.ours == versions.base:
        return Merged(versions.theirs, True)
    if versions.theirs in (versions.base, versions.ours):
        return Merged(versions.ours, True)
    try:
        subjects = [_interpret(file, data, _format(file, versions.ours)) for data in versions]
        if not _any_is_ledger(file, subjects):
            return Merged(*merge_text(versions, marker_size))
        ledgers = _mergeable(Sides(*(Ledger(one.document) for one in subjects)))
        return _merge(Merge(ledgers, keeps_our_wording), ledgers, marker_size)
    except _CannotMerge as error:
        reason = str(error)
    except Refused as error:
        reason = " ".join(error.reasons).rstrip(".") or "the result cannot be written"
    except Exception as error:
        if os.environ.get("LEDGER_LINT_TRACEBACK"):
            raise
        reason = describe_crash(error).rstrip(".")
    note = f"cannot merge by record: {reason}. Git merged it as text; check it, ids above all."
    return Merged(merge_text(versions, marker_size)[0], False, (note,), failed=True)


def _format(file: Path, data: bytes) -> Format:
    readable = (format for format in _FORMATS if _is_plain(Ledger(parse_bytes(file, data, format))))
    return format_of(file) or next(readable, "json")


def _is_plain(ledger: Ledger) -> bool:
    """Whether its header and records are all that there is to merge."""
    value = ledger.document.value
    records = value.get("records") if isinstance(value, dict) else value
    return not ledger.document.faults and not ledger.strays and isinstance(records, list | None)


def _mergeable(ledgers: Sides[Ledger]) -> Sides[Ledger]:
    for name, ledger in zip(_NAMES, ledgers, strict=True):
        document = ledger.document
        if ledger is ledgers.base and not document.text.strip():
            continue  # both sides added the file
        if document.faults:
            raise _CannotMerge(
                f"{name} does not parse (line {document.lines.position(document.faults[0].offset)[0]})"
            )
        if not _is_plain(ledger):
            raise _CannotMerge(f"{name} holds something that is not a record")
        if ledger.version is None:
            raise _CannotMerge(f"{name} has a format version newer than this ledger-lint knows")
    return ledgers


def _merge(merge: Merge, ledgers: Sides[Ledger], marker_size: int) -> Merged:
    result = _written(merge, ledgers, OURS)
    causes = _dispute_new_errors(merge, ledgers, Ledger(result), OURS)
    if any(merge.conflicts()):
        causes |= _dispute_new_errors(merge, ledgers, Ledger(_written(merge, ledgers, THEIRS)), THEIRS)
    conflicts = [_describe(merge, slot, ours, theirs, causes) for slot, ours, theirs in merge.conflicts()]
    notes = (*_removals(merge, ledgers.ours), *_markers(merge), *conflicts)
    if not (conflicts or causes):
        return Merged(result.to_bytes(), True, notes, tuple(merge.renumbered()))
    ours, theirs = (_written(merge, ledgers, side).text for side in (OURS, THEIRS))
    if ours == theirs:
        raise _CannotMerge(f"the result would break {listing(sorted(set(causes.values())))}")
    marked = result.encoding.encode(with_markers(ours, theirs, marker_size))
    return Merged(marked, False, notes, tuple(merge.renumbered()))


def _written(merge: Merge, ledgers: Sides[Ledger], side: int) -> Document:
    document = splice.rewrite(ledgers.ours.document, merge.value(side))
    pairs = zip(merge.kept(side), Ledger(document).records, strict=True)
    homes = {slot.theirs: record for slot, record in pairs if slot.theirs}

    def locate(path: KeyPath) -> KeyPath | None:
        entry = ledgers.theirs.entry_at(path)
        if entry is None or entry is ledgers.theirs.header:
            return path
        return (*homes[entry].path, *path[len(entry.path) :]) if entry in homes else None

    base, ours, theirs = (ledger.document for ledger in ledgers)
    try:
        return merge_comments(base, ours, theirs, document, locate)
    except ValueError as error:
        raise _CannotMerge(str(error)) from None


def _errors(ledger: Ledger) -> Iterator[tuple[Entry | None, Problem]]:
    """By the rules that need no settings, since those may be in conflict too."""
    for one in check_ledger(LedgerInput(ledger, ledger.own_level)):
        if (
            isinstance(one, Problem)
            and one.rule.on_by_default
            and (one.severity or one.rule.severity) == "error"
        ):
            yield ledger.entry_at(one.place.path) if isinstance(one.place, ValuePlace) else None, one


def _dispute_new_errors(
    merge: Merge, ledgers: Sides[Ledger], result: Ledger, side: int
) -> dict[Slot | None, str]:
    """Turn each error that neither side had into a conflict, and return the rule behind it."""
    errors = list(_errors(result))
    known = (
        {(entry, one.rule) for ledger in ledgers[OURS:] for entry, one in _errors(ledger)}
        if errors
        else set()
    )
    slots: dict[Entry | None, Slot] = dict(zip(result.records, merge.kept(side), strict=True))
    in_conflict = {slot for slot, _, _ in merge.conflicts()}
    causes: dict[Slot | None, str] = {}
    for entry, problem in errors:
        slot = slots.get(entry)
        origins = [*filter(None, slot[OURS:])] if slot else [ledgers.ours.header, ledgers.theirs.header, None]
        if any((origin, problem.rule) in known for origin in origins):
            continue
        if slot not in in_conflict:
            causes[slot] = problem.rule.name
        if entry and problem.rule is integrity.CLAIM_CONFLICT:
            merge.dispute_claim(entry.text("claim_id") or "")
        elif slot and slot not in in_conflict:
            merge.dispute_record(slot)
    return causes


def _describe(merge: Merge, slot: Slot | None, ours: Any, theirs: Any, causes: dict[Slot | None, str]) -> str:
    record = ours or theirs
    entry = slot and (slot.ours or slot.theirs)
    name = (Entry(entry.document, (), record).id or "a record") if entry else "the header"
    if slot in causes:
        return f"conflict in {name}: together, the two sides' changes would break `{causes[slot]}`."
    if slot and (rewrites := merge.rewrites_of(slot)):
        return (
            f"conflict in {name}: one side changed it, and the other seems to have rewritten it as "
            f"{rewrites[0]}. If so, drop {name} and make the change in {rewrites[0]}."
        )
    if not (isinstance(ours, dict) and isinstance(theirs, dict)):
        return f"conflict in {name}: one side deleted it and the other changed it."
    known = schema.ledger_keys()
    fields = [
        key for key in {**ours, **theirs} if key in known and not values.same(ours.get(key), theirs.get(key))
    ]
    return f"conflict in {name}: the two sides disagree about {listing(fields) or 'a field'}."


def _removals(merge: Merge, ours: Ledger) -> Iterator[str]:
    verb = "left out" if ours.level else "deleted"
    for ids in merge.doubled():
        yield f"both sides seem to have rewritten one record, as {' and '.join(ids)}; withdraw one."
    for slot in merge.removed():
        old, own, _ = slot
        if old and not merge.rewrites_of(slot):
            side = "the incoming side" if own else "our side"
            yield f"{side} {verb} {old.id or 'a record'} ({relation_of(old)}), so the result lacks it."


def _markers(merge: Merge) -> Iterator[str]:
    """A marker must agree with the manuscript, which is not ours to change."""
    renumbered = {(one.side, one.old): one.new for one in merge.renumbered()}
    if not renumbered:
        return
    entries = ((side, entry) for slot in merge.slots for side in (OURS, THEIRS) if (entry := slot[side]))
    for side, entry in entries:
        for old in re.findall(r"[RC]-[0-9]+", entry.text("anchor", "marker") or ""):
            if new := renumbered.get((side, old)):
                name = renumbered.get((side, entry.id or ""), entry.id)
                yield f"the `anchor.marker` of {name} still uses {old}, which this merge made {new}."
