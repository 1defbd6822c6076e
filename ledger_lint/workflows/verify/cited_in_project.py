"""The citations in ledgers and manuscripts, each with what the settings waive for it."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from pathlib import Path

from ledger_lint.checks.manuscript.linking import counted_ledgers
from ledger_lint.checks.manuscript.rules.keys import UNKNOWN_KEY
from ledger_lint.checks.registries import lock_status, references
from ledger_lint.checks.registries.cited_works import (
    keyed_works,
    recording_ledgers,
    waivers_by_name,
    waivers_of_record,
)
from ledger_lint.checks.registries.references import Reference
from ledger_lint.checks.registries.rules import REFERENCE_NOT_FOUND
from ledger_lint.ledger.model import Ledger
from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.manuscript.model import Manuscript
from ledger_lint.manuscript.readers.unread.reasons import reasons_of
from ledger_lint.project.exports import original_name
from ledger_lint.project.model import Project
from ledger_lint.registries.model import Cited
from ledger_lint.registries.results import Unread
from ledger_lint.text.messages import place_name
from ledger_lint.workflows.verify.reading import Item, Reading, unread_lines

_READABLE = "title or identifier that can be read"


def in_ledgers(project: Project, ledgers: Iterable[Ledger]) -> Reading:
    """All that the ledgers' manuscripts cite, and the records of those manuscripts' ledgers."""
    given = list(ledgers)
    mains = project.works.files_of(given)
    siblings = (ledger for main in mains for ledger in recording_ledgers(project, main))
    reading = Reading(ledgers=list({ledger.file: ledger for ledger in (*given, *siblings)}.values()))
    seen: set[Hashable] = set()
    for ledger in sorted(reading.ledgers, key=lambda one: one.level is not None):
        own, original = _in_ledger(project, ledger), original_name(project, ledger)
        # A record that an export repeats is one citation.
        keys = [(original, one.record, one.cited, frozenset(one.waived)) for one in own.items]
        own.items = [item for item, key in zip(own.items, keys, strict=True) if key not in seen]
        seen.update(keys)
        reading.extend(own)
    for main in mains:
        reading.extend(in_manuscript(project, main))
    reading.kept = [item.cited for item in reading.items]
    return reading


def _in_ledger(project: Project, ledger: Ledger) -> Reading:
    reading, name = Reading(), project.name(ledger.file)
    for record, cited in lock_status.citations(project, ledger):
        line, waived = record.place().span().line, waivers_of_record(project, ledger, record)
        reading.items.append(
            Item(cited, name, ledger.file, line, record.id, record.text("key"), name, waived)
        )
    work = project.works.locate(ledger)
    gaps = project.works.library_of(work.file, [ledger]).gaps
    reading.notes += [f"{name}: titles may go unchecked: {gap}." for gap in gaps]
    if work.missing:
        note = f"{name}: its manuscript {work.missing} is missing, so what that cites went unchecked."
        reading.unread.append(with_waiver(project, [ledger], Unread(note, work.missing)))
    return reading


def in_manuscript(project: Project, main: Path) -> Reading:
    """What it cites and no record stands for. It need not have a ledger."""
    manuscript, ledgers = project.works.manuscript_at(main), counted_ledgers(project, main)
    keyed, (written, unread_places) = references.by_key(project, main), references.written_out(project, main)
    reading = Reading()
    for one in (*written, *keyed):
        if one.is_unread:
            reading.unread.append(_unread_key(project, main, one))
        elif one.cited.title or not _is_recorded(project, main, one.cited):
            reading.items.append(_item(project, main, one))
    reading.extend(in_entries(project, _uncited_items(project, main), ledgers))
    for file in dict.fromkeys(place.file for place in unread_places):
        lines = [place.line for place in unread_places if place.file == file]
        reading.unread.append(unread_lines(project.name(file), lines))
    reading.unread += unread_parts(project, manuscript, [one.cited for one in written])
    reading.unread = [with_waiver(project, ledgers, one) for one in reading.unread]
    return reading


def _is_recorded(project: Project, main: Path, cited: Cited) -> bool:
    like = references.records_like(project, main, cited)
    return any(set(cited.identifiers) <= set(citing.cited.identifiers) for _, citing in like)


def _item(project: Project, main: Path, reference: Reference) -> Item:
    """Placed where it can be mended, which is its entry if it has one."""
    work, waived = reference.work, references.waivers_of(project, main, reference)
    place = work.entry if work and work.entry else reference.place
    key, ledger = work.citation.key if work else None, _home(project, counted_ledgers(project, main))
    return Item(reference.cited, project.name(place.file), place.file, place.line, None, key, ledger, waived)


def _unread_key(project: Project, main: Path, reference: Reference) -> Unread:
    key, path = reference.names[0], project.name(reference.place.file)
    entry = reference.work.entry if reference.work else None
    lack = _READABLE if entry else "entry in the bibliography"
    line = entry.line if entry and entry.typed else reference.place.line
    note = f"{place_name(path, line)}: `{key}` has no {lack}, and went unchecked."
    return Unread(note, project.name(main), 1, key)


def _uncited_items(project: Project, main: Path) -> list[BibEntry]:
    """The `\\bibitem`s that nothing cites, since they are printed all the same."""
    manuscript, cited = project.works.manuscript_at(main), {work.entry for work in keyed_works(project, main)}
    own = manuscript.entries if manuscript.format == "latex" else ()
    return [entry for entry in own if entry not in cited and not entry.entry_type]


def in_entries(project: Project, entries: Iterable[BibEntry], ledgers: Sequence[Ledger]) -> Reading:
    """Each entry of a bibliography, with the waivers that these ledgers have for its key or its records."""
    reading, home = Reading(), _home(project, ledgers)
    of_records: dict[str | None, set[str]] = {}
    for ledger in ledgers:
        for record in ledger.live:
            of_records.setdefault(record.text("key"), set()).update(
                waivers_of_record(project, ledger, record)
            )
    for entry in entries:
        cited, path, key = lock_status.cited_in(project, entry), project.name(entry.file), entry.key or None
        if cited.identifiers or cited.title or entry.url:
            waived = {*waivers_by_name(project, ledgers, entry.all_keys), *of_records.get(entry.key, ())}
            reading.items.append(Item(cited, path, entry.file, entry.line, None, key, home, waived))
        else:
            name = f"`{key}`" if key else "the entry"
            note = f"{path}:{entry.line}: {name} has no {_READABLE}, and went unchecked."
            reading.unread.append(with_waiver(project, ledgers, Unread(note, path, 1, key)))
    return reading


def unread_parts(project: Project, manuscript: Manuscript, written: Sequence[Cited]) -> Iterator[Unread]:
    """What could not be read of the manuscript. Typed citations count only if it lists no works for them."""
    for part in manuscript.unread:
        path = project.name(part.position.file)
        yield Unread(f"{path}: {part.reason}, so what is cited there went unchecked.", path)
    if manuscript.format == "pdf" and not (manuscript.entries or manuscript.unread):
        path = project.name(manuscript.main)
        yield Unread(f"{path}: no reference list was found, so only its identifiers were checked.", path)
    is_a_list_of_identifiers = not manuscript.citations and len(written) >= len(manuscript.unread_citations)
    has_list = any(cited.title for cited in written) or any(entry.typed for entry in manuscript.entries)
    if not (is_a_list_of_identifiers or has_list):
        for file, clause, number in reasons_of(manuscript):
            yield Unread(f"{project.name(file)}: {clause}.", project.name(file), number)


def with_waiver(project: Project, ledgers: Sequence[Ledger], unread: Unread) -> Unread:
    waived = waivers_by_name(project, ledgers, (unread.name, unread.path))
    is_waived = REFERENCE_NOT_FOUND.name in waived or UNKNOWN_KEY.name in waived
    return unread._replace(ledger=_home(project, ledgers), is_waived=is_waived)


def _home(project: Project, ledgers: Sequence[Ledger]) -> str | None:
    """The ledger to suggest for a waiver: one that a fresh clone has, if there is any."""
    return next((project.name(one.file) for one in (*filter(project.is_shared, ledgers), *ledgers)), None)
