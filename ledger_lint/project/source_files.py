"""Finds the files that hold a cited work: in the sources folders, and then in the user's Zotero library."""

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, NamedTuple

from ledger_lint.memo import computed_once
from ledger_lint.project.model import Project
from ledger_lint.project.source_folders import Folders
from ledger_lint.sources.library import origins, passed_over
from ledger_lint.sources.library.index import UNREAD_FORMAT, SourceIndex
from ledger_lint.sources.library.verdict_cache import VerdictCache
from ledger_lint.sources.model import CitedWork, Highlight, Identity, Unreadable

if TYPE_CHECKING:
    from ledger_lint.manuscript.entry import BibEntry
    from ledger_lint.sources.library.zotero import ZoteroLibrary

_BY_DOI = "was matched by its DOI, which errata and comments carry too"
_BY_TITLE = "was matched by its title, which other versions carry too"
_SNAPSHOT = "is an attachment that may hold only part of the work"

_CHANGED_DRAFT = (
    "was fetched as {}, whose wording may differ from the published one (if you have replaced it with "
    f"that, delete its line in {origins.FILE_NAME})"
)


class SourceFile(NamedTuple):
    file: Path
    how: str
    """What it was matched by, in a few words."""
    doubt: str = ""
    """Why it may be another version, as a clause after its name. If set, a missing quote is no error."""
    draft: str = ""
    """What it is, if not the published text: `a preprint`, for one."""
    is_other_work: bool = False
    origin: origins.Origin | None = None
    zotero_id: int | None = None

    @property
    def is_weak_match(self) -> bool:
        """Whether only a person can tell that it is the cited text."""
        return bool(self.doubt) and not (self.draft or self.is_other_work)


def cited_work(key: str, entry: "BibEntry | None", doi: str | None = None) -> CitedWork:
    """What the bibliography says of a key. `doi` is the record's, which outranks the bibliography's."""
    if entry is None:
        return CitedWork(key, doi and doi.lower())
    return CitedWork(
        key=key,
        doi=(doi or entry.doi or "").lower() or None,
        title=entry.title,
        author=entry.authors[0].partition(",")[0] if entry.authors else None,
        arxiv=entry.arxiv,
        pmid=entry.pmid,
        url=entry.url,
        isbn=entry.isbn,
        year=entry.year,
        attachments=entry.attachments,
        bibliography=entry.file,
    )


@computed_once
def _index_of(project: Project, *folders: Path) -> SourceIndex:
    return SourceIndex(folders, [project.boundary, *folders])


class SourceFinder:
    """Each way of finding a source is tried only for the works that the earlier ones left without."""

    def __init__(
        self,
        project: Project,
        folders: Folders,
        verdict_cache: VerdictCache,
        index: SourceIndex | None = None,
    ) -> None:
        """With `index`, its files are searched in place of those in `folders`."""
        self._project, self._folders, self._cache = project, folders, verdict_cache
        self._index = index or _index_of(project, *folders.usable)
        self._found: dict[CitedWork, list[SourceFile]] = {}
        self._zotero_failure = ""

    @property
    def why_missing(self) -> str:
        return "; ".join(filter(None, [self._folders.why_missing, self._zotero_failure]))

    def why_none(self, work: CitedWork) -> str:
        """Why the work has no file that can be read."""
        unread = self.in_other_format(work)
        return f"{unread.name} {UNREAD_FORMAT}" if unread else self.why_missing.replace("<key>", work.key)

    def in_other_format(self, work: CitedWork) -> Path | None:
        names = [work.key, *(PureWindowsPath(written).stem for written in work.attachments)]
        named = next(filter(None, map(self._index.in_other_format, names)), None)
        return named or next((file for file, _, _ in self._attached_in_zotero(work, are_read=False)), None)

    def files_of(self, work: CitedWork) -> list[SourceFile]:
        """The files from the first way that finds more than an erratum or a supplement, the surest first.

        Those of another work come only if all are such.
        """
        if work not in self._found:
            found = sorted(self._search(work), key=lambda one: (bool(one.draft), bool(one.doubt)))
            self._found[work] = [one for one in found if not one.is_other_work] or found
        return self._found[work]

    def read_ahead(self, pages: Mapping[CitedWork, Sequence[str]], with_layout: bool = False) -> None:
        """Says that `files_of` is about to be called for these works, so that all cores can read for it.

        Each comes with the printed numbers of the pages that it is quoted from.
        """
        files = {file: pages[work] for work in pages for file in self._likely_files(work)}
        self._cache.read_ahead(files, with_layout)

    def _likely_files(self, work: CitedWork) -> list[Path]:
        in_folders = (
            self.by_name(work) or self.by_attachment(work) or self.by_doi(work) or self.by_title(work)
        )
        return in_folders or [file for file, _, _ in self._attached_in_zotero(work)]

    def highlights(self, source: SourceFile) -> list[Highlight]:
        """The highlights that Zotero keeps for this file in its own database."""
        return self._zotero.highlights(source.zotero_id) if self._zotero and source.zotero_id else []

    def by_name(self, work: CitedWork) -> list[Path]:
        return self._index.named(work.key)

    def by_attachment(self, work: CitedWork) -> list[Path]:
        attached = (self._index.attached(written, work.bibliography) for written in work.attachments)
        return list(filter(None, attached))

    def by_doi(self, work: CitedWork) -> list[Path]:
        return self._dois.get(work.doi, []) if work.doi else []

    def by_title(self, work: CitedWork) -> list[Path]:
        return self._cache.by_title(self._index, work)

    def _search(self, work: CitedWork) -> list[SourceFile]:
        found: dict[Path, SourceFile] = {}
        for step in self._steps(work):
            is_work_found = False
            for source in (one for one in step if one.file not in found):
                identity = self._cache.identity(source.file, work, is_in_doubt=bool(source.doubt))
                if source.doubt and (identity.is_by_others or self._is_passed_over(source.file, work)):
                    continue
                found[source.file] = self._identified(source, work, identity)
                is_work_found |= not identity.companion
            if is_work_found:
                break
        return list(found.values())

    def _steps(self, work: CitedWork) -> Iterator[list[SourceFile]]:
        yield [SourceFile(file, "its name") for file in self.by_name(work)]
        yield [
            SourceFile(file, "the bibliography's `file` field", _SNAPSHOT if _is_web_page(file) else "")
            for file in self.by_attachment(work)
        ]
        if work.doi or work.title:
            self._project.sources_read.update(self._index.pdfs)
        yield [SourceFile(file, "its DOI", _BY_DOI) for file in self.by_doi(work)]
        yield [SourceFile(file, "its title", _BY_TITLE) for file in self.by_title(work)]
        yield list(self._in_zotero(work))

    @cached_property
    def _dois(self) -> dict[str, list[Path]]:
        return self._cache.by_doi(self._index.pdfs)

    @cached_property
    def _zotero(self) -> "ZoteroLibrary | None":
        if self._folders.zotero is None:
            return None
        from ledger_lint.sources.library.zotero import ZoteroLibrary

        return ZoteroLibrary(self._folders.zotero)

    def _attached_in_zotero(self, work: CitedWork, are_read: bool = True) -> list[tuple[Path, str, int]]:
        if self._zotero is None or self._zotero_failure:
            return []
        try:
            attached = self._zotero.files_of(work, are_read)
        except Unreadable as cause:
            self._zotero_failure, attached = f"the Zotero library {cause}", []
        limit = self._project.options.confine_to
        return [
            one for one in attached if limit is None or Path(os.path.realpath(one[0])).is_relative_to(limit)
        ]

    def _in_zotero(self, work: CitedWork) -> Iterator[SourceFile]:
        for file, way, id in self._attached_in_zotero(work):
            identity = self._cache.identity(file, work)
            is_the_work = (identity.has_identifier or identity.has_title) and not _is_web_page(file)
            doubt = "" if is_the_work else _SNAPSHOT
            if way == "title":
                doubt = _BY_TITLE
            yield SourceFile(file, f"its {way} in Zotero", doubt, zotero_id=id)

    def _identified(self, source: SourceFile, work: CitedWork, identity: Identity) -> SourceFile:
        origin = self._origin(source.file)
        draft = identity.draft or (origins.DRAFTS.get(origin.text_version, "") if origin else "")
        if identity.companion:
            draft = identity.companion
            source = source._replace(doubt=f"is {draft}, and not the work itself")
        elif draft:
            source = source._replace(doubt=f"is {draft}, and the published wording may differ")
        elif not origin and (draft := self._draft_before_a_change(source.file, work)):
            source = source._replace(doubt=_CHANGED_DRAFT.format(draft))
        elif source.doubt and identity.is_the_text:
            how = source.how if source.zotero_id else "its DOI and title"
            source = source._replace(how=how, doubt="")
        return source._replace(draft=draft, is_other_work=identity.is_other_work, origin=origin)

    def _draft_before_a_change(self, file: Path, work: CitedWork) -> str:
        """What was fetched under this file's name, if a draft. Saving a highlight or a note changes a file.

        One that bears no highlight and shows itself to be the published text has taken the draft's place.
        """
        if not (draft := origins.DRAFTS.get(self._versions_fetched.get(file, ""))):
            return ""
        is_the_text = self._cache.identity(file, work, is_in_doubt=True).is_the_text
        return "" if is_the_text and not self._cache.has_highlights(file) else draft

    @cached_property
    def _versions_fetched(self) -> dict[Path, str]:
        folders = self._folders.usable
        return {
            folder / one.file: one.text_version for folder in folders for one in origins.origins_in(folder)
        }

    def _is_passed_over(self, file: Path, work: CitedWork) -> bool:
        return bool(self._passed_over) and (work.key, self._cache.digest(file)) in self._passed_over

    @cached_property
    def _passed_over(self) -> set[tuple[str, str]]:
        return {one for folder in self._folders.usable for one in passed_over.noted_in(folder)}

    def _origin(self, file: Path) -> origins.Origin | None:
        return self._origins.get(self._cache.digest(file)) if self._origins else None

    @cached_property
    def _origins(self) -> dict[str, origins.Origin]:
        return {one.sha256: one for folder in self._folders.usable for one in origins.origins_in(folder)}


def _is_web_page(file: Path) -> bool:
    return "htm" in file.suffix.lower()
