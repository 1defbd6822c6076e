"""One pass over a manuscript: the files it opens, what it could not follow, and the result."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from ledger_lint import limits
from ledger_lint.errors import LedgerLintError
from ledger_lint.manuscript.bibliography.entry_index import EntryIndex, index_of
from ledger_lint.manuscript.bibliography.library import Library
from ledger_lint.manuscript.bibliography.read import load_text
from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.manuscript.model import (
    REFERENCE,
    Citation,
    FileText,
    Inset,
    Manuscript,
    Position,
    Unread,
    UnreadCitation,
)
from ledger_lint.manuscript.readers.prose import Prose
from ledger_lint.manuscript.readers.typed.model import PrintedList
from ledger_lint.manuscript.readers.unread import passed_over
from ledger_lint.manuscript.readers.unread.typed import TypedCitations
from ledger_lint.text.messages import printable
from ledger_lint.text.payload import length_without_payload
from ledger_lint.tree import Tree

MAX_DEPTH = 60
_MAX_UNREAD = 200
_TOO_SHORT_TO_MATTER = 100_000
_MAX_TABLE_BYTES = 1_000_000
_MAY_BE_TYPED = ("pdf", "docx", "markdown", "html", "text")
_NAME_AND_YEAR = r"[^\W\d]{2}[:_-]?\d\d"


class Reading:
    def __init__(
        self, tree: Tree, main: Path, allowed_folders: Iterable[Path], code_page: str | None = None
    ) -> None:
        self.tree = tree
        self.code_page = code_page
        """The encoding that the manuscript declares for all its files."""
        self.next_code_page: str | None = None
        """One that it declares for the files that follow."""
        self.main = tree.resolved(main)
        self.root: Path | None = None
        self.allowed = [tree.resolved(folder) for folder in allowed_folders]
        self.prose = Prose()
        self.files: dict[Path, None] = {}
        self.unread: list[Unread] = []
        self.unread_preamble: list[Unread] = []
        self.bibliographies: dict[Path, None] = {}
        self.unread_bibliographies: list[Unread] = []
        self.entries: list[BibEntry] = []
        self.unchecked_keys: set[str] = set()
        self.marks_citations = True
        """False for a format in which finding no citation means nothing."""
        self.printed_list: PrintedList | None = None
        """From a reader that finds the reference list by its layout."""
        self.has_preamble = False
        self.title = ""
        self.guesses: dict[tuple[FileText, int], str] = {}
        """Places of keys whose command only looks as if it cites, each with that command."""
        self._suspects: list[passed_over.Suspect] = []
        self._data: dict[Path, list[passed_over.Suspect]] = {}
        self._depth = self._length = 0
        self._paths: dict[tuple[str, Path], Path | None] = {}

    def load(self, file: Path) -> FileText | None:
        """A file's text. Each file is handed out once, which also ends include cycles."""
        if file in self.files:
            return None
        self.files[file] = None
        try:
            text = load_text(self.tree, file, self.next_code_page or self.code_page)
        except LedgerLintError as error:
            self.miss(str(error), Position(file, 1, 1))
            return None
        source = FileText(file, text)
        # A notebook is mostly results, so only its cells are counted, as they are read.
        return source if file.suffix.lower() == ".ipynb" or self.admits(source) else None

    def admits(self, source: FileText) -> bool:
        """Whether the manuscript stays within its limit with this text. If not, that is noted."""
        is_page = source.file.suffix.lower() in (".html", ".htm", ".xhtml")
        limit, length = limits.WEB_PAGE if is_page else limits.MANUSCRIPT, len(source.text)
        if length > _TOO_SHORT_TO_MATTER:
            length = length_without_payload(source.text, is_page)
        if self._length + length > limit:
            reason = f"with {source.file.name}, the manuscript's text {limits.exceeded(limit)}"
            self.miss(reason, Position(source.file, 1, 1))
            return False
        self._length += length
        return True

    def miss(self, reason: str, position: Position) -> None:
        self.note(Unread(printable(reason), position))

    def note(self, unread: Unread) -> None:
        if len(self.unread) < _MAX_UNREAD and unread not in self.unread:
            self.unread.append(unread)

    def suspect(self, kind: str, source: FileText, start: int, key: str | None = None) -> None:
        self._suspects.append(passed_over.Suspect(UnreadCitation(kind, source, start), start, key))

    def pass_over(self, kind: str, source: FileText, start: int, end: int) -> None:
        """Notes apparent citations in text that is not read, although the paper may print it."""
        self._suspects += passed_over.in_text(kind, source, start, end)

    def pass_over_code(self, source: FileText, start: int, end: int, folders: Sequence[Path]) -> None:
        self._suspects += passed_over.in_code(source, start, end)
        for name in passed_over.files_named(source.text[start:end]):
            self.pass_over_file(name, folders)

    def pass_over_file(self, name: str, folders: Sequence[Path]) -> None:
        """Notes apparent citations in a data file. A large one holds measurements, and is not printed."""
        file = self.find([name], folders)
        with suppress(LedgerLintError, OSError):
            if file and file not in self._data and self.tree.size(file) <= _MAX_TABLE_BYTES:
                self._data[file] = list(passed_over.in_file(FileText(file, self._text_of_data(file))))

    def _text_of_data(self, file: Path) -> str:
        if file.suffix.lower() != ".xlsx":
            return load_text(self.tree, file)
        from ledger_lint.manuscript.readers.office import workbook_text

        return workbook_text(self.tree, file, _MAX_TABLE_BYTES)

    def find(self, names: Sequence[str], folders: Iterable[Path]) -> Path | None:
        """The first of `names` that is a file in one of `folders`, and inside the project."""
        found = (self.confined(name, folder) for folder in folders for name in names)
        return next((file for file in found if file and self.tree.is_file(file)), None)

    def matching(self, pattern: str, folder: Path) -> list[Path]:
        """Files inside the project, in name order."""
        if pattern.startswith("/") or ".." in pattern or pattern.count("**") > 2:
            return []
        names = sorted(file.relative_to(folder).as_posix() for file in self.tree.glob(folder, pattern))
        wanted = (name for name in names if not re.search(r"(?:^|/)(?:[_.]|node_modules/)", name))
        return [file for name in wanted if (file := self.find([name], [folder]))]

    def confined(self, name: str, folder: Path) -> Path | None:
        if (name, folder) not in self._paths:
            self._paths[name, folder] = self.tree.confined(name, folder, self.allowed)
        return self._paths[name, folder]

    def not_found(
        self, kind: str, written: str, names: Sequence[str], folders: Sequence[Path], position: Position
    ) -> Unread:
        places = (self.confined(name, folder) for folder in folders for name in names)
        reason = printable(f"the {kind} {self._why_not_found(written, folders[0])}")
        return Unread(reason, position, tuple(dict.fromkeys(filter(None, places))))

    def _why_not_found(self, name: str, folder: Path) -> str:
        shown = f"`{name[:120]}`"
        if "://" in name:
            return f"{shown} is not a local file"
        inside = self.confined(name, folder)
        return f"{shown} was not found" if inside else f"{shown} is outside the project"

    def include(self, names: Sequence[str], folders: Sequence[Path], position: Position) -> FileText | None:
        """An included file's text. The last of `names` is the one that the user wrote."""
        if file := self.find(names, folders):
            return self.load(file)
        self.note(self.not_found("included file", names[-1], names, folders, position))
        return None

    def add_bibliography(self, names: Sequence[str], folders: Sequence[Path], position: Position) -> None:
        if file := self.find(names, folders):
            self.bibliographies[file] = None
        elif len(self.unread_bibliographies) < _MAX_UNREAD:
            self.unread_bibliographies.append(
                self.not_found("bibliography", names[0], names, folders, position)
            )

    def folders_above(self, folder: Path) -> list[Path]:
        """`folder` and those above it, as far as the project reaches."""
        above = (folder, *folder.parents)
        return [each for each in above if any(each.is_relative_to(top) for top in self.allowed)]

    def library(self) -> Library:
        """The entries that are known so far."""
        return Library([EntryIndex(self.entries), *self._indexes(self.bibliographies)])

    def library_in(self, files: Iterable[Path]) -> Library:
        return Library(self._indexes(files))

    def _indexes(self, files: Iterable[Path]) -> list[EntryIndex]:
        return [index_of(self.tree, file, self.code_page) for file in files]

    def known_keys(self) -> set[str]:
        return set(self.library().keys)

    def add_prefixed_entries(self, prefix: str, library: Library) -> set[str]:
        """Lets each cited key with this prefix name the entry without it. Returns those that name none."""
        cited = {found.key for found in self.prose.main.citations if found.key.startswith(prefix)}
        unlisted = cited - self.known_keys() if cited else set()
        meant = (entry for key in sorted(unlisted) for entry in library.entries(key.removeprefix(prefix)))
        prefixed = [one._replace(key=prefix + one.key) for one in meant if prefix + one.key in unlisted]
        self.entries += prefixed
        return unlisted - {key for entry in prefixed for key in entry.all_keys}

    @contextmanager
    def only_definitions(self) -> Iterator[None]:
        """What is read here gives its macros and bibliographies, but is no part of the manuscript."""
        kept = dict(self.files), list(self.unread), list(self._suspects), dict(self._data)
        with self.prose.unprinted():
            yield
        self.files, self.unread, self._suspects, self._data = kept

    @property
    def is_too_deep(self) -> bool:
        return self._depth >= MAX_DEPTH

    @contextmanager
    def deeper(self) -> Iterator[None]:
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1

    def has_room(self, source: FileText, start: int) -> bool:
        """Whether one more level of nesting may be read. If not, that is noted."""
        if self.is_too_deep:
            self.miss(f"text is nested more than {MAX_DEPTH} levels deep", source.position(start))
        return not self.is_too_deep

    def drop_references(self, is_reference: Callable[[Citation], bool]) -> None:
        """Turns cross-references that are written like citations into holes, once all labels are known."""
        self.prose.end_paragraph()
        flow = self.prose.main
        verdicts = [(citation, is_reference(citation)) for citation in flow.citations]
        flow.citations = [citation for citation, dropped in verdicts if not dropped]
        references = [Inset(one.offset, one.offset, one.key, REFERENCE) for one, drop in verdicts if drop]
        flow.holes = sorted([*flow.holes, *(one.start for one in references)])
        flow.insets = sorted([*flow.insets, *references], key=lambda one: (one.start, one.end))

    def _drop_wrong_guesses(self) -> None:
        """Drops the citations of a command that never names anything like a key, as `\\tocite{survey}`."""
        if not (known := {key.casefold() for key in self.known_keys()}):
            return

        def command(citation: Citation) -> str | None:
            return self.guesses.get((citation.source, citation.start))

        def is_key(citation: Citation) -> bool:
            return citation.key.casefold() in known or bool(re.search(_NAME_AND_YEAR, citation.key))

        citing = {None, *map(command, filter(is_key, self.prose.main.citations))}
        self.drop_references(lambda citation: command(citation) not in citing)

    def result(self, format: str) -> Manuscript:
        self.prose.end_paragraph()
        if self.guesses and not self.unread_bibliographies:
            self._drop_wrong_guesses()
        flow = self.prose.main
        manuscript = Manuscript(
            main=self.main,
            format=format,
            prose="".join(flow.parts),
            citations=flow.citations,
            asides=flow.asides,
            holes=flow.holes,
            notation=flow.notation,
            insets=flow.insets,
            files=list(self.files),
            unread=self.unread,
            bibliographies=list(self.bibliographies),
            entries=self.entries,
            unread_bibliographies=self.unread_bibliographies,
            run_offsets=flow.run_offsets,
            run_origins=flow.run_origins,
            unchecked_keys=frozenset(self.unchecked_keys),
            unread_preamble=self.unread_preamble,
            note_marks=self.prose.note_marks,
            code_page=self.code_page,
            root=self.root,
            unread_citations=flow.unread_citations,
            has_preamble=self.has_preamble,
            literal=flow.literal,
            notes=flow.notes,
            title=self.title,
        )
        if format in _MAY_BE_TYPED:
            from ledger_lint.manuscript.readers.typed.tying import with_typed_citations

            manuscript = with_typed_citations(manuscript, self.prose, self.printed_list)
            self.entries = list(manuscript.entries)
        manuscript = manuscript._replace(marks_citations=self.marks_citations or bool(manuscript.citations))
        return manuscript._replace(unread_citations=self._unread_citations(manuscript))

    def _unread_citations(self, manuscript: Manuscript) -> list[UnreadCitation]:
        found = list(manuscript.unread_citations)
        # Code may name a file that was read as a part of the manuscript.
        in_data = (one for file, some in self._data.items() if file not in self.files for one in some)
        if suspects := [*self._suspects, *in_data]:
            found += passed_over.unread_among(suspects, manuscript.citations, self.known_keys)
        if manuscript.marks_citations:  # where none is marked, that is said of the whole manuscript
            found += TypedCitations(manuscript, self.library)
        return found
