"""Finds a cited work among a reader's PDFs: as the lint does, and by three looser guesses.

The lint makes no such guesses. Here a wrong file gives a wrong link, but accuses no quote.
"""

import os
import re
from functools import cached_property
from pathlib import Path

from ledger_lint import files
from ledger_lint.errors import Refused
from ledger_lint.project.model import Project
from ledger_lint.project.source_files import SourceFinder
from ledger_lint.project.source_folders import Folders
from ledger_lint.sources.library.index import SourceIndex
from ledger_lint.sources.library.verdict_cache import VerdictCache
from ledger_lint.sources.model import CitedWork
from ledger_lint.sources.pdf.client import PdfReader
from ledger_lint.sources.text.read import first_pages
from ledger_lint.sources.text.remembered import remembered
from ledger_lint.text.folding import fold

_MOST_FILES = 5000
_PAGES_WITH_AN_ISBN = 10
_SHORTEST_TELLING_TITLE = 20


class _EveryPdf(SourceIndex):
    suffixes = (".pdf",)
    depth = 100

    def _may_enter(self, entry: os.DirEntry[str]) -> bool:
        """Whether it is a real folder. A linked one is listed under its own name, and may be a circle."""
        return entry.is_dir(follow_symlinks=False)


class PdfFolder:
    def __init__(self, project: Project, folder: Path, cache: VerdictCache) -> None:
        if not folder.is_dir():
            raise Refused(f"There is no folder {files.display_name(folder)}.")
        index = _EveryPdf([folder], [folder])
        if len(index.pdfs) > _MOST_FILES:
            raise Refused(f"{folder.name} holds more than {_MOST_FILES:,} PDFs. Name a smaller folder.")
        self._pdfs, self._cache = index.pdfs, cache
        self._lint = SourceFinder(project, Folders(), cache, index)

    def file_of(self, work: CitedWork) -> Path | None:
        """The file from the first way of looking that finds exactly one."""
        ways = (
            self._lint.by_name,
            self._lint.by_attachment,
            self._lint.by_doi,
            self._by_isbn,
            self._lint.by_title,
            self._by_mention_of_title,
            self._by_author_and_year,
        )
        return next((found[0] for way in ways if len(found := way(work)) == 1), None)

    def _by_isbn(self, work: CitedWork) -> list[Path]:
        digits = _without_dashes(work.isbn or "")
        return [file for file, text in self._imprints.items() if digits in text] if digits else []

    def _by_mention_of_title(self, work: CitedWork) -> list[Path]:
        title = fold(work.title or "")
        wanted = [title] if len(title) >= _SHORTEST_TELLING_TITLE else [title, fold(work.author or "")]
        if not all(wanted):
            return []
        return [file for file, letters in self._fronts.items() if all(one in letters for one in wanted)]

    def _by_author_and_year(self, work: CitedWork) -> list[Path]:
        if not ((author := fold(work.author or "")) and work.year):
            return []
        return [file for file in self._pdfs if str(work.year) in file.stem and author in fold(file.stem)]

    @cached_property
    def _fronts(self) -> dict[Path, str]:
        return {file: fold(self._cache.text_of(file, first_pages)) for file in self._pdfs}

    @cached_property
    def _imprints(self) -> dict[Path, str]:
        return {file: _without_dashes(self._cache.text_of(file, _imprint_pages)) for file in self._pdfs}


def _imprint_pages(file: Path, reader: PdfReader) -> list[str]:
    return list(remembered(file, "imprint", lambda: reader.text(file, _PAGES_WITH_AN_ISBN)[0]))


def _without_dashes(text: str) -> str:
    return re.sub(r"[\s\u2010-\u2015-]", "", text).upper()
