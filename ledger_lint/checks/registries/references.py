"""What a manuscript cites, record or no record, and how that stands by the lock file."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ledger_lint.checks.manuscript.linking import counted_ledgers
from ledger_lint.checks.manuscript.rules.anchors import place_of
from ledger_lint.checks.registries import lock_status, rules
from ledger_lint.checks.registries.cited_works import (
    KeyedWork,
    Waiver,
    keyed_works,
    recording_ledgers,
    waivers_by_name,
    waivers_of_record,
)
from ledger_lint.checks.registries.lock_status import CitingRecord
from ledger_lint.findings import Point
from ledger_lint.ledger.model import Ledger
from ledger_lint.memo import computed_once
from ledger_lint.project.model import Project
from ledger_lint.registries.compare.titles import title_key
from ledger_lint.registries.model import Cited, Standing


class Reference(NamedTuple):
    """A work as the manuscript cites it."""

    cited: Cited
    place: Point
    """Its first citation."""
    names: tuple[str, ...]
    """What a waiver can call it. Messages use the first."""
    work: KeyedWork | None = None
    """None if it is written out in the text."""

    @property
    def is_unread(self) -> bool:
        """Whether it gives nothing to look up, nor an address that a person could open."""
        work = self.work
        has_address = work and (work.citation.identifier or (work.entry and work.entry.url))
        return not (self.cited.identifiers or self.cited.title or has_address)


def names_of(cited: Cited) -> tuple[str, ...]:
    """What a work with no key is called: its identifiers, or else as in `ash2020`."""
    name = cited.authors[0].partition(",")[0] if cited.authors else cited.title or "work"
    return cited.identifiers or (re.sub(r"\W", "", name.lower())[:30] + str(cited.year or ""),)


@computed_once
def by_key(project: Project, main: Path) -> list[Reference]:
    """The works that are cited by key and that no record stands for."""
    unrecorded = (work for work in keyed_works(project, main) if not work.records)
    pairs = ((work, lock_status.cited_at(project, work.citation, work.entry)) for work in unrecorded)
    return [
        Reference(cited, place_of(work.citation), (*work.keys, *cited.identifiers), work)
        for work, cited in pairs
    ]


@computed_once
def written_out(project: Project, main: Path) -> tuple[list[Reference], list[Point]]:
    """The references in the text that add to those with a key or a record, and where some are unread."""
    from ledger_lint.checks.registries import written

    manuscript, others = project.works.manuscript_at(main), _known_otherwise(project, main)
    found, unread = written.in_manuscript(manuscript)
    is_all_keyed = not (manuscript.unread_citations or any(one.is_unread for one in by_key(project, main)))
    if manuscript.format == "docx" and manuscript.citations and is_all_keyed:
        # Word's reference list then only prints what its fields hold.
        found, unread = [(cited, place) for cited, place in found if cited.identifiers], []
    listed = written.in_typed_list(manuscript)
    found, unread = [*listed.found, *found], [*listed.unread, *unread]
    named, titled = _facts_wanted(others), _facts_wanted(one for one in others if one.title)
    new: dict[Cited, Reference] = {}
    for cited, position in found:
        if not set(cited.identifiers or [_title_of(cited)]) <= (titled if cited.title else named):
            new.setdefault(cited._replace(context=""), Reference(cited, Point(*position), names_of(cited)))
    return list(new.values()), [Point(*position) for position in unread]


def _title_of(cited: Cited) -> str:
    return title_key(cited.title or "")


def _facts_wanted(citations: Iterable[Cited]) -> set[str]:
    """Their identifiers and titles, as the lock file names them."""
    return {name for cited in citations for name in (*cited.identifiers, _title_of(cited))}


def _known_otherwise(project: Project, main: Path) -> list[Cited]:
    return [one.cited for one in by_key(project, main)] + [one.cited for _, one in _records(project, main)]


@computed_once
def _records(project: Project, main: Path) -> list[tuple[Ledger, CitingRecord]]:
    ledgers = recording_ledgers(project, main)
    return [(ledger, one) for ledger in ledgers for one in lock_status.citations(project, ledger)]


@computed_once
def _records_by_identifier(project: Project, main: Path) -> dict[str, list[tuple[Ledger, CitingRecord]]]:
    found: dict[str, list[tuple[Ledger, CitingRecord]]] = {}
    for ledger, citing in _records(project, main):
        for identifier in citing.cited.identifiers:
            found.setdefault(identifier, []).append((ledger, citing))
    return found


def records_like(project: Project, main: Path, cited: Cited) -> list[tuple[Ledger, CitingRecord]]:
    """The records that share an identifier with it, whatever their key."""
    return [one for name in cited.identifiers for one in _records_by_identifier(project, main).get(name, ())]


def waivers_of(project: Project, main: Path, reference: Reference) -> Mapping[str, Waiver]:
    """By rule: its own, and those of the same work's records."""
    waivers = waivers_by_name(project, counted_ledgers(project, main), reference.names)
    for ledger, citing in records_like(project, main, reference.cited):
        waivers = {**waivers_of_record(project, ledger, citing.record), **waivers}
    return waivers


def judged(project: Project, main: Path) -> Iterator[tuple[Reference, Standing]]:
    """Each reference that no record stands for, with its standing."""
    keyed = [one for one in by_key(project, main) if not one.is_unread]
    for reference in (*keyed, *_written_and_on_file(project, main)):
        yield reference, lock_status.standing_of(project, reference.cited)


def _written_and_on_file(project: Project, main: Path) -> Sequence[Reference]:
    """Reading the text for references is slow, so it waits until there are facts that could be theirs."""
    facts = lock_status.known(project)[0]
    on_file = {*facts.answers, *facts.searches}
    if on_file <= _facts_wanted(one for one in _known_otherwise(project, main) if one.title):
        return []
    return [one for one in written_out(project, main)[0] if on_file & _facts_wanted([one.cited])]


def disputes(project: Project, main: Path) -> Mapping[str, str]:
    """By citation key, why the registries speak against the work."""
    of_records = {
        record: reason
        for ledger in recording_ledgers(project, main)
        for record, reason in lock_status.disputes(project, ledger).items()
    }
    reasons = [(work, of_records.get(one)) for work in keyed_works(project, main) for one in work.records]
    for one in by_key(project, main):
        standing = lock_status.standing_of(project, one.cited)
        if one.work and standing.faults:
            reasons.append((one.work, rules.dispute(standing, waivers_of(project, main, one))))
    return {key: reason for work, reason in reasons if reason for key in work.keys}
