"""The works that a manuscript cites by key, their records and their waivers. It loads no registry code."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from ledger_lint.checks.manuscript.linking import counted_ledgers, coverage_of
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.manuscript.model import Citation
from ledger_lint.memo import computed_once
from ledger_lint.project.model import Project


class KeyedWork(NamedTuple):
    citation: Citation
    """Its first."""
    entry: BibEntry | None
    keys: tuple[str, ...]
    """Every key that it goes by."""
    records: tuple[Entry, ...]
    """The live records that are looked up in its place, with all that its entry says."""


class Waiver(NamedTuple):
    ledger: Path
    name: str


@computed_once
def keyed_works(project: Project, main: Path) -> list[KeyedWork]:
    """Each work once, in the order of their first citations."""
    coverage = coverage_of(project, main)
    uses: dict[str, list[Citation]] = {}
    for citation in coverage.manuscript.citations:
        uses.setdefault(coverage.name_of(citation.key), []).append(citation)
    records = _records_by_work(project, main)
    works = []
    for name, citations in uses.items():
        first, entry = citations[0], next(iter(coverage.library.entries(citations[0].key)), None)
        keys = [
            *(one.key for one in citations),
            *(entry.all_keys if entry else ()),
            *coverage.other_keys(name),
        ]
        # A record need not repeat an identifier that only the citation gives.
        own = () if first.identifier else tuple(records.get(entry or name, ()))
        works.append(KeyedWork(first, entry, tuple(dict.fromkeys(keys)), own))
    return works


def recording_ledgers(project: Project, main: Path) -> list[Ledger]:
    """The work's ledgers that this run lints or that a fresh clone has."""
    counted = counted_ledgers(project, main)
    return [one for one in project.ledgers_of(main) if one in counted or one in project.ledgers]


def _records_by_work(project: Project, main: Path) -> dict[BibEntry | str, list[Entry]]:
    """By the entry that their key names, or else by that key."""
    found: dict[BibEntry | str, list[Entry]] = {}
    for ledger in recording_ledgers(project, main):
        bibliography = project.works.bibliography_of(ledger)
        for record in ledger.live:
            key = record.text("key") or ""
            entry = bibliography.get(key)
            if record.cites_a_work or entry is None:
                found.setdefault(entry or key, []).append(record)
    return found


def waivers_by_name(project: Project, ledgers: Iterable[Ledger], names: Iterable[str]) -> dict[str, Waiver]:
    """By rule, where one of the ledgers' `ignore` settings lists it for one of the names."""
    ignored = [(ledger.file, project.settings_for(ledger).ignore) for ledger in ledgers]
    return {
        rule: Waiver(file, name)
        for name in names
        for file, ignore in ignored
        for rule in ignore.get(name, ())
    }


def waivers_of_record(project: Project, ledger: Ledger, record: Entry) -> Mapping[str, Waiver]:
    """By rule. One for the record's key counts too, so that it still holds once the work has a record."""
    if not project.settings.ledgers:
        return {}
    main, key = project.works.file_of(ledger), record.text("key") or ""
    ledgers = [ledger, *(counted_ledgers(project, main) if main else ())]
    entry = project.works.bibliography_of(ledger).get(key)
    by_key = waivers_by_name(project, ledgers, entry.all_keys if entry else [key])
    return by_key | waivers_by_name(project, [ledger], [record.id or ""])
