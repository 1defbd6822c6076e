"""Finds a cited work among a reader's PDFs, whatever they are named.

These rules may be looser than those of the lint: a wrong file gives a wrong link, but accuses no quote.
"""

import os
import re
import time
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path

from ledger_lint import files
from ledger_lint.errors import Refused
from ledger_lint.ledger.model import Entry
from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.project.source_files import cited_work
from ledger_lint.sources.library.identity import dois_in
from ledger_lint.sources.library.index import loose_name
from ledger_lint.sources.model import CitedWork, Unreadable
from ledger_lint.sources.pdf.client import PdfReader
from ledger_lint.sources.text.folding import fold
from ledger_lint.sources.text.read import first_pages
from ledger_lint.sources.text.remembered import remembered

_MOST_FILES = 5000
_MOST_BYTES = 200_000_000
_PAGES_WITH_AN_ISBN = 10
_SHORTEST_TELLING_TITLE = 20


class PdfFolder:
    def __init__(self, folder: Path, reader: PdfReader, deadline: float) -> None:
        self._reader, self._deadline = reader, deadline
        self.unreadable: dict[Path, None] = {}
        self.is_out_of_time = False
        self._files = list(_pdfs_in(folder))

    def file_of(self, record: Entry, entry: BibEntry | None) -> Path | None:
        """Tries the key, DOI, ISBN, title, and author with year, until one of them fits exactly one file."""
        work = cited_work(record.text("key") or "", entry, record.text("doi"))
        hits = self._hits(work, record.text("isbn") or (entry and entry.isbn), entry and entry.year)
        return next((found[0] for found in hits if len(found) == 1), None)

    def _hits(self, work: CitedWork, isbn: str | None, year: int | None) -> Iterator[list[Path]]:
        yield self._by_name.get(loose_name(work.key), [])
        if work.doi:
            yield [file for file, dois in self._dois.items() if work.doi in dois]
        if isbn and (digits := _without_dashes(isbn)):
            yield [file for file, text in self._imprints.items() if digits in text]
        author, title = fold(work.author or ""), fold(work.title or "")
        if len(title) >= _SHORTEST_TELLING_TITLE:
            yield [file for file, letters in self._letters.items() if title in letters]
        elif title and author:
            yield [file for file, letters in self._letters.items() if title in letters and author in letters]
        if author and year:
            yield [file for file in self._files if author in fold(file.stem) and str(year) in file.stem]

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        by_name: dict[str, list[Path]] = {}
        for file in self._files:
            by_name.setdefault(loose_name(file.stem), []).append(file)
        return by_name

    @cached_property
    def _fronts(self) -> dict[Path, str]:
        return self._read_each(lambda file: first_pages(file, self._reader))

    @cached_property
    def _dois(self) -> dict[Path, set[str]]:
        return {file: set(dois_in(text)) for file, text in self._fronts.items()}

    @cached_property
    def _letters(self) -> dict[Path, str]:
        return {file: fold(text) for file, text in self._fronts.items()}

    @cached_property
    def _imprints(self) -> dict[Path, str]:
        def read(file: Path) -> list[str]:
            pages: list[str] = remembered(
                file, "imprint", lambda: self._reader.text(file, _PAGES_WITH_AN_ISBN)[0]
            )
            return pages

        return {file: _without_dashes(text) for file, text in self._read_each(read).items()}

    def _read_each(self, read: Callable[[Path], list[str]]) -> dict[Path, str]:
        texts = {}
        for file in self._files:
            if time.monotonic() > self._deadline:
                self.is_out_of_time = True
                break
            try:
                if file.stat().st_size > _MOST_BYTES:
                    raise Unreadable("is too large to read")
                texts[file] = "\n".join(read(file))
            except (Unreadable, OSError):
                self.unreadable[file] = None
        return texts


def _pdfs_in(folder: Path) -> Iterator[Path]:
    if not folder.is_dir():
        raise Refused(f"There is no folder {files.display_name(folder)}.")
    found = 0
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        for name in sorted(name for name in names if name.lower().endswith(".pdf") and name[0] != "."):
            if (found := found + 1) > _MOST_FILES:
                raise Refused(f"{folder.name} holds more than {_MOST_FILES:,} PDFs. Name a smaller folder.")
            if files.confined(name, Path(parent), [folder]):
                yield Path(parent, name)


def _without_dashes(text: str) -> str:
    return re.sub(r"[\s\u2010-\u2015-]", "", text).upper()
