"""The works that a project cites, and the files that hold them. It needs no ledger."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ledger_lint import files
from ledger_lint.document.model import format_of
from ledger_lint.errors import LedgerLintError
from ledger_lint.identifiers import link_to
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.manuscript.formats import PROJECT_FILES
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.project.source_files import SourceFinder, cited_work
from ledger_lint.project.source_folders import Folders, folders_at
from ledger_lint.sources.library.verdict_cache import VerdictCache
from ledger_lint.sources.model import CitedWork

if TYPE_CHECKING:
    from ledger_lint.manuscript.bibliography.library import Library
    from ledger_lint.manuscript.entry import BibEntry


class CitedWorks:
    def __init__(
        self, path: Path, options: Options, may_guess: bool = True, project: Project | None = None
    ) -> None:
        """`path` is a ledger, a manuscript or a folder. Guessing a folder's manuscript reads many files."""
        if not os.path.exists(path):
            raise LedgerLintError(f"cannot read {path}: there is no such file or folder")
        self.path, self._may_guess = files.absolute(path), may_guess
        self.project = project or Project.of(path, options)
        self.folder = self.path if self.path.is_dir() else self.path.parent

    @cached_property
    def ledgers(self) -> list[Ledger]:
        if self.path.is_dir() or self._is_ledger:
            found = self.project.ledgers or self.project.visible
        else:
            found = [one for one in self.project.visible if self.project.works.covers(one, self.path)]
        return sorted(found, key=lambda ledger: ledger.is_redacted)

    @property
    def _is_ledger(self) -> bool:
        """Whether the path is JSON or YAML, and no manuscript's project file such as `_quarto.yml`."""
        return bool(format_of(self.path)) and self.path.name not in PROJECT_FILES

    @cached_property
    def mains(self) -> list[Path]:
        if named := self.project.works.files_of(self.ledgers):
            return named
        if self.project.works.is_manuscript_folder(self.path) or not (self.path.is_dir() or self._is_ledger):
            return [files.resolved(self.path)]
        if self.ledgers or not self._may_guess:
            return []
        from ledger_lint.workflows.setup.main_file import find_main

        with suppress(LedgerLintError):
            return [find_main(self.project, self.folder)]
        return []

    @cached_property
    def homes(self) -> list[Path]:
        """The folders whose `sources` folder counts. For a ledger, those that its lint would read."""
        beside = [*(main.parent for main in self.mains), *(ledger.file.parent for ledger in self.ledgers)]
        others = [] if self.ledgers else [self.folder, self.project.boundary]
        return list(dict.fromkeys([*beside, *others]))

    @cached_property
    def folders(self) -> Folders:
        return folders_at(self.project, self.homes)

    @contextmanager
    def finder(self) -> Iterator[SourceFinder]:
        name = self.ledgers[0].file if self.ledgers else self.folder
        with VerdictCache(str(name)) as verdict_cache:
            yield SourceFinder(self.project, self.folders, verdict_cache)

    def cited(self) -> list[CitedWork]:
        """The works in the order of the manuscript, then those that only a record names."""
        keys = [*self._citations, *self._records] or [key for one in self._libraries for key in one.by_key]
        return list(map(self.wanted, dict.fromkeys(keys)))

    def knows(self, key: str) -> bool:
        return key in self._citations or key in self._records or self._entry(key) is not None

    def wanted(self, key: str) -> CitedWork:
        """What the bibliography, the key's first record and the citation itself say of the work."""
        record = self._records.get(key)
        work = cited_work(key, self._entry(key), record.text("doi") if record else None)
        scheme, _, value = self._citations.get(key, "").partition(":")
        if scheme in ("doi", "arxiv", "pmid", "url") and not getattr(work, scheme):
            work = CitedWork(**{**work._asdict(), scheme: value.lower() if scheme == "doi" else value})
        elif scheme == "pmcid":
            work = work._replace(url=link_to("pmcid", value))
        return work._replace(url=work.url or (record.text("url") if record else None))

    def as_verified(self, works: Iterable[CitedWork]) -> dict[CitedWork, CitedWork]:
        """Each with the identifier that `verify` found for it, if any."""
        from ledger_lint.checks.registries import found, lock_status
        from ledger_lint.workflows.verify.recalled import recalled

        entries = {one: entry for one in works if (entry := self._entry(one.key))}
        facts = recalled(self.project, [lock_status.cited_in(self.project, one) for one in entries.values()])
        verified = ((work, found.as_verified(self.project, entry, facts)) for work, entry in entries.items())
        return {work: work._replace(doi=one.doi, pmid=one.pmid, arxiv=one.arxiv) for work, one in verified}

    def _entry(self, key: str) -> "BibEntry | None":
        return next((entry for library in self._libraries for entry in library.entries(key)), None)

    @cached_property
    def _libraries(self) -> "list[Library]":
        works = self.project.works
        if self.mains:
            return [works.library_of(main, self.ledgers) for main in self.mains]
        if any(self.project.settings_for(ledger).bibliography for ledger in self.ledgers):
            return [works.library_of(None, self.ledgers)]
        if self.ledgers or not self._may_guess:
            return []
        return [works.library_in(sorted(self.folder.glob("*.bib")))]

    @cached_property
    def _citations(self) -> Mapping[str, str]:
        """By key, the identifier that the citation itself gives, as in `doi:10.1234/x`, or nothing."""
        every = (one for main in self.mains for one in self.project.works.manuscript_at(main).citations)
        return {one.key: f"doi:{one.doi}" if one.doi else one.identifier or "" for one in every}

    @cached_property
    def _records(self) -> Mapping[str, Entry]:
        live = (record for ledger in self.ledgers for record in ledger.live if record.cites_a_work)
        first: dict[str, Entry] = {}
        for record in live:
            if key := record.text("key"):
                first.setdefault(key, record)
        return first
