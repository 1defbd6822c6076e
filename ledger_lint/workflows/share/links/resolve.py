"""For each record, the reader's file that holds its source, and the page that holds its passage."""

import os
import time
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from ledger_lint.errors import Refused
from ledger_lint.ledger import hashes
from ledger_lint.ledger.model import Entry
from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.output.links import Link
from ledger_lint.project.options import Options
from ledger_lint.sources.model import Unreadable
from ledger_lint.sources.pdf.client import PdfReader
from ledger_lint.sources.quotes.by_hash import find_hashes
from ledger_lint.sources.quotes.locate import locate
from ledger_lint.sources.text.folding import Folded
from ledger_lint.sources.text.numbering import cited_pages
from ledger_lint.sources.text.read import read_pdf
from ledger_lint.sources.text.source import Source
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


def resolve(
    records: Sequence[Entry], library: Library, entries: Mapping[str, BibEntry], options: Options
) -> Resolved:
    if not (library.folder or library.link_map):
        raise Refused("Give the `folder` that holds your PDFs, or a `link_map`.")
    mapped = read_link_map(library.link_map, options.confine_to) if library.link_map else {}
    with closing(PdfReader()) as reader:
        search = _Search(reader, library.folder, options)
        by_file: dict[Path, list[Entry]] = {}
        links = {}
        for record in (one for one in records if one.id and one.cites_a_work):
            key = record.text("key") or ""
            own = mapped.get(normalize("NFC", key))
            links[str(record.id)] = link = search.file_of(record, own, entries.get(key))
            if link.file:
                by_file.setdefault(link.file, []).append(record)
        for file, citing in by_file.items():
            links |= search.pages_in(file, {record: links[str(record.id)] for record in citing})
    return search.result(links)


class _Search:
    def __init__(self, reader: PdfReader, folder: Path | None, options: Options) -> None:
        self._reader, self._deadline, self._progress = reader, time.monotonic() + SECONDS, options.progress
        self._folder = PdfFolder(folder, reader, self._deadline) if folder else None
        self._unreadable = self._folder.unreadable if self._folder else {}
        self._is_out_of_time = False

    def file_of(self, record: Entry, mapped: Mapped | None, entry: BibEntry | None) -> Link:
        """A link to a file has the status `passage_not_found` until `pages_in` finds the passage."""
        if mapped and mapped.file and os.path.isfile(mapped.file):
            return Link("passage_not_found", mapped.file, mapped.open)
        file = self._folder.file_of(record, entry) if self._folder else None
        address = mapped.open if mapped else None
        if file:
            return Link("passage_not_found", file, address)
        return Link("source_not_found" if mapped or self._folder else "not_in_map", None, address)

    def pages_in(self, file: Path, links: Mapping[Entry, Link]) -> dict[str, Link]:
        try:
            self._go_on(file)
            source = read_pdf(file, self._reader)
            passages = self._passages(source, list(links), file)
        except Unreadable:
            self._unreadable[file] = None
            return {}
        except _OutOfTime:
            self._is_out_of_time = True
            return {}
        return {str(one.id): _with_page(link, one, source, passages.get(one)) for one, link in links.items()}

    def _passages(self, source: Source, records: Sequence[Entry], file: Path) -> dict[Entry, range]:
        """By the whole quote where there is one, which is quick, and otherwise by its hash."""
        found, cited = {}, dict[str, list[int]]()
        for record in records:
            quote, pages = _whole_quote(record), source.numbering.indexes(record.page)
            true = [one.pages for one in locate(source, Folded(quote), pages) if one.is_true] if quote else []
            if true:
                found[record] = next((one for one in true if set(one) & set(pages)), true[0])
            elif wanted := _hash_of(record):
                cited.setdefault(wanted, []).extend(pages)
        matches = find_hashes(source, cited, lambda: self._go_on(file)) if cited else {}
        by_hash = {record: matches.get(_hash_of(record) or "") for record in records}
        return {record: own[0].pages for record, own in by_hash.items() if own} | found

    def _go_on(self, file: Path) -> None:
        if time.monotonic() > self._deadline:
            raise _OutOfTime
        if self._progress:
            self._progress(f"Looking for passages in {file.name}")

    def result(self, links: dict[str, Link]) -> Resolved:
        is_late = self._is_out_of_time or bool(self._folder and self._folder.is_out_of_time)
        return Resolved(links, list(self._unreadable), is_late)


def _whole_quote(record: Entry) -> str | None:
    """A masked quote does not have the hash that its record gives."""
    quote, stored = record.text("quote"), record.text("quote_hash")
    version = hashes.hash_version(stored) or "2"
    is_whole = quote and hashes.normal_form(quote) and stored in (None, hashes.quote_hash(quote, version))
    return quote if is_whole else None


def _hash_of(record: Entry) -> str | None:
    if hashes.hash_version(record.text("quote_hash")) in hashes.KNOWN_VERSIONS:
        return record.text("quote_hash")
    quote = _whole_quote(record)
    return hashes.quote_hash(quote) if quote else None


def _with_page(link: Link, record: Entry, source: Source, passage: range | None) -> Link:
    if passage:
        return link._replace(
            status="found", page=passage[0] + 1, page_from="passage", across_pages=len(passage) > 1
        )
    if not _hash_of(record):
        link = link._replace(status="not_searchable")
    meant, names = source.numbering.indexes(record.page), cited_pages(record.page or "")
    # "Page 3" may mean the page with a printed 3 or the file's third page. The printed number comes first.
    index = next(
        (index for index in meant if source.numbering.name(index).lower() in names), min(meant, default=None)
    )
    if index is None:
        return link
    return link._replace(page=index + 1, page_from="page_number" if str(index + 1) in names else "page_label")
