"""Which work each ledger covers, and that work's text and bibliography, each read once."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ledger_lint import files
from ledger_lint.identifiers import DOI_START
from ledger_lint.ledger.model import Ledger
from ledger_lint.memo import computed_once
from ledger_lint.settings import config
from ledger_lint.tree import Tree

if TYPE_CHECKING:
    from ledger_lint.manuscript.bibliography.library import Library
    from ledger_lint.manuscript.claims.anchors import Finder
    from ledger_lint.manuscript.entry import BibEntry
    from ledger_lint.manuscript.model import Manuscript

_ADDRESS = rf"(?i)[a-z][a-z0-9+.-]+:|git@|[a-z0-9.-]+\.(?:com|org|net|io|edu|gov)/|{DOI_START}"


class WorkLocation(NamedTuple):
    file: Path | None = None
    why_not: str = ""
    """Why there is no file, as a clause."""
    missing: str | None = None
    """The location as written, if it names a file that does not exist."""


class Works:
    def __init__(
        self,
        tree: Tree,
        root: Path,
        boundary: Path,
        settings: config.Settings,
        ledgers: Callable[[], Iterable[Ledger]] = tuple,
    ) -> None:
        self._ledgers = ledgers
        self._tree, self._root, self._boundary, self._settings = tree, root, boundary, settings
        self.memo: dict[Hashable, Any] = {}

    def _settings_for(self, ledger: Ledger) -> config.LedgerSettings:
        return self._settings.for_ledger(files.relative_name(ledger.file, self._root))

    def _confined(self, written: str, base: Path) -> Path | None:
        return self._tree.confined(written, base, [self._boundary])

    @computed_once
    def locate(self, ledger: Ledger) -> WorkLocation:
        setting = self._settings_for(ledger).work
        location = setting or (ledger.header_text("work", "location") or "").strip()
        if not location:
            return WorkLocation(why_not="neither `work.location` nor the `work` setting names a manuscript")
        bases = [self._root] if setting else [ledger.file.parent, self._root]
        inside = [file for base in bases if (file := self._confined(location, base))]
        if found := next(filter(self._tree.exists, inside), None):
            is_paper = ledger.header_text("work", "type") not in ("software", "dataset", "other")
            if is_paper and self._tree.is_dir(found) and not (setting or self.is_manuscript_folder(found)):
                return WorkLocation(why_not="the work is a folder; name its main file in the `work` setting")
            return WorkLocation(found)
        if re.match(_ADDRESS, location):
            return WorkLocation(
                why_not="the work is an address, not a file; name its file in the `work` setting"
            )
        if not inside or re.match(r"[A-Za-z]:[\\/]|~[\\/]", location):
            return WorkLocation(why_not="the work lies outside the project")
        if setting or is_named_like_a_document(Path(location)):
            return WorkLocation(why_not="the work's file is missing", missing=location)
        return WorkLocation(why_not="`work.location` is not a file here; name the file in the `work` setting")

    def file_of(self, ledger: Ledger) -> Path | None:
        """The existing file that the `work` setting or the header's `work.location` names."""
        return self.locate(ledger).file

    def files_of(self, ledgers: Iterable[Ledger]) -> list[Path]:
        """The works of those ledgers that have one, each once and in the ledgers' order."""
        return list(dict.fromkeys(filter(None, map(self.file_of, ledgers))))

    def is_manuscript_folder(self, folder: Path) -> bool:
        """Whether it is Manubot's folder of numbered Markdown files. Any other folder could hold anything."""
        return folder.name == "content" and any(self._tree.glob(folder, "[0-9][0-9].*.md"))

    @computed_once
    def is_folder_of_texts(self, main: Path) -> bool:
        """Whether the work is all the text files in a folder, and not a paper that is made of some."""
        if not self._tree.is_dir(main) or self.is_manuscript_folder(main):
            return False
        from ledger_lint.manuscript.formats import PROJECT_FILES

        is_book = any(self._tree.is_file(main / name) for name in PROJECT_FILES)
        return any(
            not self._settings_for(one).work
            or (one.header_text("work", "type") == "software" and not is_book)
            for one in self._ledgers_of(main)
        )

    def _ledgers_of(self, main: Path) -> list[Ledger]:
        return [ledger for ledger in self._ledgers() if self.file_of(ledger) == main]

    def _source_folders(self, main: Path) -> list[Path]:
        named = (self._confined(name, self._root) for name in self._settings.sources)
        return [*filter(None, named), *(one.file.parent / "sources" for one in self._ledgers_of(main))]

    @computed_once
    def manuscript_at(self, main: Path) -> "Manuscript":
        from ledger_lint.manuscript.readers.read import read_manuscript, read_text_files

        if self.is_folder_of_texts(main):
            return read_text_files(self._tree, main, [self._boundary], self._source_folders(main))
        manuscript = read_manuscript(self._tree, main, [self._boundary])
        if not any(entry.has_made_up_key for entry in manuscript.entries):
            return manuscript
        from ledger_lint.manuscript.claims.word_keys import with_settled_keys

        return with_settled_keys(
            manuscript, (one for ledger in self._ledgers_of(main) for one in ledger.live)
        )

    @computed_once
    def finder_at(self, main: Path) -> "Finder":
        from ledger_lint.manuscript.claims.anchors import Finder

        return Finder(self.manuscript_at(main))

    def manuscript_of(self, ledger: Ledger) -> "Manuscript | None":
        main = self.file_of(ledger)
        return self.manuscript_at(main) if main else None

    def covers(self, ledger: Ledger, file: Path) -> bool:
        """Whether the ledger's work is `file`, includes it, or has it as a bibliography."""
        target = self._tree.resolved(file)
        named = (self._confined(name, self._root) for name in self._settings_for(ledger).bibliography)
        if self.file_of(ledger) == target or target in named:
            return True
        manuscript = self.manuscript_of(ledger)
        return manuscript is not None and target in (*manuscript.files, *manuscript.bibliographies)

    def library_of(self, main: Path | None, ledgers: Iterable[Ledger]) -> "Library":
        """The entries of the manuscript's bibliographies and of those that the ledgers' settings name."""
        names = (name for ledger in ledgers for name in self._settings_for(ledger).bibliography)
        return self._library(main, *dict.fromkeys(names))

    def library_in(self, bibliographies: Iterable[Path]) -> "Library":
        return self._library(None, *(files.relative_name(file, self._root) for file in bibliographies))

    @computed_once
    def _library(self, main: Path | None, *names: str) -> "Library":
        from ledger_lint.manuscript.bibliography.entry_index import EntryIndex, index_of
        from ledger_lint.manuscript.bibliography.library import Library

        manuscript = self.manuscript_at(main) if main else None
        named = {name: self._confined(name, self._root) for name in names}
        gaps = [
            f"the bibliography {name} lies outside the project" for name, file in named.items() if not file
        ]
        found = list(filter(None, named.values()))
        entries: list[BibEntry] = []
        if manuscript:
            found += manuscript.bibliographies
            entries += manuscript.entries
            # The setting is how a user supplies what the manuscript names in a way that we cannot follow.
            if not named:
                gaps += (unread.reason for unread in manuscript.unread_bibliographies)
        code_page = manuscript.code_page if manuscript else None
        indexes = [index_of(self._tree, file, code_page) for file in dict.fromkeys(found)]
        gaps += (index.problem for index in indexes if index.problem)
        if not (found or entries or gaps):
            gaps.append("no bibliography was found; name it in the `bibliography` setting")
        any_case = manuscript is not None and manuscript.format == "latex"
        return Library([EntryIndex(entries), *indexes], gaps, any_case)

    def bibliography_of(self, ledger: Ledger) -> Mapping[str, "BibEntry"]:
        """The entries that the ledger's keys can name, by key and by alias."""
        main = self.file_of(ledger)
        return (
            self.library_of(main, [ledger]).by_key if main or self._settings_for(ledger).bibliography else {}
        )


def is_named_like_a_document(path: Path) -> bool:
    from ledger_lint.manuscript.formats import FORMATS, PLAINLY_READ, PROJECT_FILES, UNREAD_FORMATS

    return path.suffix.lower() in (*FORMATS, *PLAINLY_READ, *UNREAD_FORMATS) or path.name in PROJECT_FILES
