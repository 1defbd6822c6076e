"""For each record, the reader's file that holds its source, and the page that holds its passage."""

import os
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from ledger_lint import progress
from ledger_lint.checks.sources.quote_lookup import question_of
from ledger_lint.errors import Refused
from ledger_lint.ledger.hashes import KNOWN_VERSIONS, hash_version, normal_form, quote_hash
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.output.links import Link
from ledger_lint.project.model import Project
from ledger_lint.project.source_files import cited_work
from ledger_lint.sources.library.verdict_cache import VerdictCache
from ledger_lint.sources.model import CitedWork, Unreadable
from ledger_lint.sources.pdf.ahead import ReadAhead
from ledger_lint.sources.quotes.by_hash import Sought, find_sought, stored_page_of
from ledger_lint.sources.quotes.locate import locate
from ledger_lint.sources.text.numbering import cited_pages
from ledger_lint.sources.text.read import read_pdf
from ledger_lint.sources.text.source import Source
from ledger_lint.text.folding import Folded
from ledger_lint.workflows.share.links.link_map import Mapped, read_link_map
from ledger_lint.workflows.share.links.pdf_folder import PdfFolder

SECONDS = 300
STATUSES = ("found", "passage_not_found", "source_not_found", "not_in_map", "not_searchable")


class Library(NamedTuple):
    """Where the reader keeps the PDFs."""

    folder: Path | None = None
    link_map: Path | None = None
    bibliography: Path | None = None


class Resolved(NamedTuple):
    links: dict[str, Link]
    """By record id."""
    unreadable: list[Path]
    is_out_of_time: bool

    def to_json(self) -> dict[str, Any]:
        result: dict[str, Any] = {"records": len(self.links)}
        for status in STATUSES:
            result[status] = [id for id, one in self.links.items() if one.status == status]
        result["unreadable_files"] = list(map(str, self.unreadable))
        if self.is_out_of_time:
            result["time_limit"] = f"Stopped after {SECONDS} seconds; run it again."
        return result


class _OutOfTime(Exception):
    pass


class _Clock:
    """Stops each further reading of a file once the time is up. What was read stays in the cache."""

    def __init__(self) -> None:
        self._deadline = time.monotonic() + SECONDS
        self.has_run_out = False

    def go_on(self) -> None:
        if time.monotonic() > self._deadline:
            self.has_run_out = True
            raise _OutOfTime


def resolve(
    project: Project,
    ledger: Ledger,
    records: Sequence[Entry],
    library: Library,
    entries: Mapping[str, BibEntry],
) -> Resolved:
    """A link for each of these records of the ledger that cites a work."""
    if not (library.folder or library.link_map):
        raise Refused("Give the `folder` that holds your PDFs, or a `link_map`.")
    mapped = read_link_map(library.link_map, project.options.confine_to) if library.link_map else {}
    clock, links, by_file = _Clock(), {}, dict[Path, list[Entry]]()
    with VerdictCache(f"links {library.folder}", clock.go_on) as cache:
        folder = PdfFolder(project, library.folder, cache) if library.folder else None
        for record in (one for one in records if one.id and one.cites_a_work):
            work = _work_of(record, entries)
            links[record] = link = _link_to_file(work, mapped.get(normalize("NFC", work.key)), folder)
            if link.file:
                by_file.setdefault(link.file, []).append(record)
        read = partial(read_pdf, reader=cache.pdf_reader())
        ahead = ReadAhead(cache.pdf_reader(), read, list(by_file))
        for file in progress.each(by_file, "Looking for passages in PDF", lambda file: file.name):
            citing = by_file[file]
            try:
                clock.go_on()
                ahead.wait_for(file)
                source = read(file)
                passages = _passages(source, ledger, citing, clock.go_on)
                links |= {one: _with_page(links[one], one, source, passages) for one in citing}
            except Unreadable:
                cache.unreadable[file] = None
            except _OutOfTime:
                break
    by_id = {str(record.id): link for record, link in links.items()}
    return Resolved(by_id, list(cache.unreadable), clock.has_run_out)


def _work_of(record: Entry, entries: Mapping[str, BibEntry]) -> CitedWork:
    key = record.text("key") or ""
    work = cited_work(key, entries.get(key), record.text("doi"))
    return work._replace(isbn=record.text("isbn") or work.isbn)


def _link_to_file(work: CitedWork, mapped: Mapped | None, folder: PdfFolder | None) -> Link:
    """A link with no page. One to a file has the status `passage_not_found` until the passage is found."""
    file, address = mapped or (None, None)
    if not (file and os.path.isfile(file)):
        file = None
        with suppress(_OutOfTime):
            file = folder.file_of(work) if folder else None
    if file:
        return Link("passage_not_found", file, address)
    return Link("source_not_found" if mapped or folder else "not_in_map", None, address)


def _passages(
    source: Source, ledger: Ledger, records: Sequence[Entry], go_on: Callable[[], None]
) -> dict[Entry, range | None]:
    """For each record with something to look for, the pages of its passage if that is in the source.

    A quote that is not there exactly is sought by its hash too, so one with an altered sign gets its link.
    """
    found: dict[Entry, range | None] = {}
    sought = {}
    for record in records:
        question, cited = question_of(record, ledger), source.numbering.indexes(record.page)
        if question is None or not (question.quote_hash or normal_form(question.quote or "")):
            continue
        sightings = locate(source, Folded(question.quote), cited) if question.quote else []
        if exact := [one.pages for one in sightings if one.is_true]:
            found[record] = next((pages for pages in exact if set(pages) & set(cited)), exact[0])
        elif question.quote_hash and (
            page := stored_page_of(source, question.quote_hash, question.shown, cited)
        ):
            found[record] = page
        else:
            stored = record.text("quote_hash") or ""
            is_known = hash_version(stored) in KNOWN_VERSIONS
            sought[record] = Sought(stored if is_known else quote_hash(question.quote or ""), tuple(cited))
    matches = find_sought(source, sought.values(), go_on) if sought else {}
    return found | {record: next((one.pages for one in matches[own]), None) for record, own in sought.items()}


def _with_page(link: Link, record: Entry, source: Source, passages: Mapping[Entry, range | None]) -> Link:
    """The link to the page of the passage, or else to the page that the record cites."""
    if passage := passages.get(record):
        return link._replace(
            status="found", page=passage[0] + 1, page_from="passage", across_pages=len(passage) > 1
        )
    if record not in passages:
        link = link._replace(status="not_searchable")
    meant, names = source.numbering.indexes(record.page), cited_pages(record.page or "")
    # "Page 3" may mean the page with a printed 3 or the file's third page. The printed number comes first.
    index = next(
        (index for index in meant if source.numbering.name(index).lower() in names), min(meant, default=None)
    )
    if index is None:
        return link
    return link._replace(page=index + 1, page_from="page_number" if str(index + 1) in names else "page_label")
