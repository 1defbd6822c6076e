"""A manuscript as every reader hands it over, whatever its format."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.text.positions import LineIndex


class Position(NamedTuple):
    file: Path
    line: int
    column: int


class FileText:
    """One file's text, with `\\n` line ends. Lines are counted only when a position is asked for."""

    def __init__(self, file: Path, text: str) -> None:
        self.file = file
        self.text = text
        self._lines: LineIndex | None = None

    def position(self, index: int) -> Position:
        self._lines = self._lines or LineIndex(self.text)
        return Position(self.file, *self._lines.position(index))


class Part(FileText):
    """Where a file has no lines: a Word file's paragraph or a PDF's page. Its number stands for the line."""

    def __init__(self, file: Path, number: int) -> None:
        super().__init__(file, "")
        self.number = number

    def position(self, index: int) -> Position:
        return Position(self.file, self.number, index + 1)


class Citation(NamedTuple):
    """One key of one citation command."""

    key: str
    offset: int
    """Where in the prose the command was cut out."""
    source: FileText
    start: int
    """Where in the source the key is written."""
    textual: bool = False
    """It is printed as part of the sentence, as `\\citet` is."""
    doi: str | None = None
    """From the key itself, its alias or a Word field; never from the bibliography."""
    identifier: str | None = None
    """Set when the key, or its alias, names the work by itself and so needs no entry: `doi:10.1/x`."""
    host: int | None = None
    """In a footnote: where in the prose the footnote's mark stands."""
    keyless: bool = False
    """A Word field without a citation key, or typed: `key` is made up for display, so match by `doi`."""
    numbered_key: str = ""
    """For such a citation, the key that the order of the text gives it, as in `ito2020-2`."""
    note: str = ""
    """What is printed with it, such as "but see" or a page, with its markup."""
    printed: str = ""
    """For a typed citation, the whole mark that was cut out, such as `[3–5]`."""

    @property
    def position(self) -> Position:
        return self.source.position(self.start)


class Aside(NamedTuple):
    """Text that is not printed but can hold a marker: a comment, label, id or bookmark."""

    text: str
    offset: int
    source: FileText
    start: int

    @property
    def position(self) -> Position:
        return self.source.position(self.start)


class Notation(NamedTuple):
    """Markup that may change what a sentence says, though the prose does not show it."""

    offset: int
    kind: str
    """`RAISED`, `EXPONENT`, `STRUCK`, `FORMULA`, or code or an unknown command that prints something."""
    formula: str = ""
    """As it is written."""


RAISED, EXPONENT, STRUCK, FORMULA = "raised", "an exponent", "struck-out text", "a formula"
NOTATION_OF_TAGS = {"sup": RAISED, "s": STRUCK, "del": STRUCK, "strike": STRUCK}


class Inset(NamedTuple):
    """How a hole or a formula is written. It serves to draft a claim, and no comparison looks at it."""

    start: int
    end: int
    """It takes the place of the prose between these offsets, which for a hole are the same."""
    written: str
    kind: str = ""
    """`FORMULA`, or `REFERENCE` with a label as `written`. Any other is shown as it is written."""


REFERENCE = "a cross-reference"


class Unread(NamedTuple):
    """Something that could not be followed. The reason is a clause that names it."""

    reason: str
    position: Position
    wanted: tuple[Path, ...] = ()
    """For a file that was not found, the places in the project where it was looked for."""


class UnreadCitation(NamedTuple):
    """A place that looks like a citation, and whose works are not known."""

    kind: str
    """How it is written, as in "typed as text"."""
    source: FileText
    start: int
    offset: int | None = None
    """Where it stands in the prose, if it does."""

    @property
    def position(self) -> Position:
        return self.source.position(self.start)


class Manuscript(NamedTuple):
    main: Path
    format: str
    """`latex`, `markdown`, `typst`, `docx`, `pdf`, `html`, `text` or `unknown`."""
    prose: str = ""
    """The rendered wording. A line is a paragraph, and spaces may come in runs.

    Citations are cut out. A footnote is a paragraph of its own, after its host's.
    """
    citations: Sequence[Citation] = ()
    """In the order of the prose, as are `asides` and `holes`."""
    asides: Sequence[Aside] = ()
    holes: Sequence[int] = ()
    """Prose offsets where something is printed that only typesetting knows: a figure's number, a result."""
    files: Sequence[Path] = ()
    """Every file that was read, project files included."""
    unread: Sequence[Unread] = ()
    """Parts of the text that are absent from `prose` and `citations`."""
    bibliographies: Sequence[Path] = ()
    """Existing files, for `read_bibliography`."""
    entries: Sequence[BibEntry] = ()
    """Entries held by the manuscript itself: `\\bibitem`, front matter, Word fields, a typed list."""
    unread_bibliographies: Sequence[Unread] = ()
    marks_citations: bool = True
    """False where citations cannot be told from other text, so that finding none means nothing."""
    run_offsets: Sequence[int] = ()
    run_origins: Sequence[tuple[FileText, int]] = ()
    """Where each run of prose starts, in the prose and in its source."""
    unchecked_keys: frozenset[str] = frozenset()
    """Keys with no entry here, whose entry may be supplied when the manuscript is built."""
    unread_preamble: Sequence[Unread] = ()
    """Files of LaTeX definitions that could not be followed. They hold no sentence to miss."""
    note_marks: Sequence[int] = ()
    """Prose offsets where a footnote's number is printed."""
    code_page: str | None = None
    """The encoding that it declares, which holds for its bibliographies too."""
    root: Path | None = None
    """For a chapter, the main file that it says it belongs to."""
    unread_citations: Sequence[UnreadCitation] = ()
    """Unlike `unread`, these hide no sentence."""
    has_preamble: bool = False
    """It is a LaTeX document, and not just a part of one."""
    notation: Sequence[Notation] = ()
    insets: Sequence[Inset] = ()
    """In the order of the prose."""
    literal: Sequence[range] = ()
    """The prose that cites nothing, whatever it looks like: code, a formula or a generated reference list."""
    notes: Mapping[int, int] = {}
    """By the offset of a footnote's paragraph, where its mark stands."""

    title: str = ""
    """Only a PDF's is known here."""

    @property
    def unit(self) -> str:
        """What the `line` of a position counts."""
        return {"docx": "paragraph", "pdf": "page"}.get(self.format, "line")

    @property
    def is_handed_around(self) -> bool:
        """Whether it is one file with its references in it, unlike the source of a paper."""
        return self.unit != "line" or any(entry.typed for entry in self.entries)

    def position(self, offset: int) -> Position:
        """Where the prose at `offset` is written."""
        source, start = self.origin(offset)
        return source.position(start)

    def origin(self, offset: int) -> tuple[FileText, int]:
        run = bisect_right(self.run_offsets, offset) - 1
        if run < 0:
            return FileText(self.main, ""), 0
        source, start = self.run_origins[run]
        return source, start + offset - self.run_offsets[run]

    def paragraph(self, offset: int) -> tuple[int, int]:
        """The start and end of the paragraph around `offset`, which may be its end."""
        end = self.prose.find("\n", offset)
        return self.prose.rfind("\n", 0, offset) + 1, len(self.prose) if end < 0 else end
