"""Reads a `.docx` file. It has no lines, so a position is a paragraph's number and a place in it."""

import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ledger_lint.errors import LedgerLintError
from ledger_lint.manuscript.docx import fields
from ledger_lint.manuscript.docx.parts import Event, Part
from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.manuscript.model import Citation, FileText, Position
from ledger_lint.manuscript.reading import Reading
from ledger_lint.tree import Tree

MAX_XML_BYTES = 60_000_000
# The Symbol font puts Greek and signs in the places of other characters.
_SYMBOL_FONT = dict(zip("abgdehqlmpstfcwDSW£³±´°»<>=", "αβγδεηθλμπστφχωΔΣΩ≤≥±×°≈<>=", strict=True))


class Paragraph(FileText):
    def __init__(self, file: Path, number: int) -> None:
        super().__init__(file, "")
        self.number = number

    def position(self, index: int) -> Position:
        return Position(self.file, self.number, index + 1)


def read(reading: Reading) -> None:
    file = reading.main
    reading.files[file] = None
    try:
        body, notes, sources = _unpack(reading.tree, file)
    except ValueError as error:
        reading.miss(f"cannot read {file.name}: {error}", Position(file, 1, 1))
    else:
        Printer(reading, notes, sources).print(iter(body), is_body=True)
    reading.prose.end_paragraph()
    reading.marks_citations = bool(reading.prose.main.citations)


def _unpack(tree: Tree, file: Path) -> tuple[list[Event], dict[Event, list[Event]], dict[str, BibEntry]]:
    if not tree.is_file(file):
        raise ValueError("it is not a file")
    try:
        with tree.open(file) as stream, zipfile.ZipFile(stream) as archive:
            xml = _parts(archive)
    except (LedgerLintError, OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
        raise ValueError("it is not a Word file, or is damaged, encrypted or a Git LFS pointer") from None
    main = min((name for name in xml if name.startswith("word/document")), default=None)
    if main is None:
        raise ValueError("it holds no Word document")
    body, notes, sources = Part(xml.pop(main)).body, {}, {}
    for name, content in xml.items():
        if name.startswith("word/"):
            notes.update(Part(content).notes)
        else:
            sources.update(fields.word_sources(content.decode("utf-8", "replace"), file))
    return body, notes, sources


def _parts(archive: zipfile.ZipFile) -> dict[str, bytes]:
    """Pictures are never unpacked, so only the size of the text matters."""
    wanted = r"word/(?:document\d?|footnotes|endnotes|comments)\.xml|customXml/item\d{1,2}\.xml"
    members = {name: archive.getinfo(name) for name in archive.namelist() if re.fullmatch(wanted, name)}
    if sum(member.file_size for member in members.values()) > MAX_XML_BYTES:
        raise ValueError(f"its text unpacks to more than {MAX_XML_BYTES // 1_000_000} MB")
    if any(
        member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members.values()
    ):
        raise ValueError("it is compressed in a way that Word does not use")
    parts = {}
    for name, member in members.items():
        with archive.open(member) as stream:
            parts[name] = stream.read(member.file_size)
    return parts


class Printer:
    def __init__(
        self, reading: Reading, notes: dict[Event, list[Event]], sources: dict[str, BibEntry]
    ) -> None:
        self.reading, self.prose = reading, reading.prose
        self.notes, self.sources = notes, sources
        self.paragraph, self.column = Paragraph(reading.main, 1), 0
        self._keys: dict[object, str] = {}
        self._namesakes: Counter[str] = Counter()

    def print(self, events: Iterator[Event], *, is_body: bool = False) -> None:
        for event in events:
            kind, value, data = event
            if kind in ("text", "symbol"):
                self._text(value if kind == "text" else _SYMBOL_FONT.get(chr(int(value, 16) & 0xFF), " "))
            elif kind in ("paragraph", "joined"):
                if kind == "paragraph":
                    self.prose.end_paragraph()
                if is_body and self.column:
                    self.paragraph, self.column = Paragraph(self.reading.main, self.paragraph.number + 1), 0
            elif kind == "field":
                self._cite(value, data)
            elif kind == "bookmark":
                self.prose.label(value, self.paragraph, self.column)
            elif kind == "comment":
                said = (part.value if part.kind == "text" else " " for part in self.notes.pop(event, ()))
                self.prose.comment("".join(said), self.paragraph, self.column)
            elif kind == "box-end":
                return
            elif self.reading.has_room(self.paragraph, self.column):
                self._set_apart(events if kind == "box" else iter(self.notes.pop(event, ())), kind != "box")

    def _text(self, text: str) -> None:
        self.prose.add(text, self.paragraph, self.column)
        self.column += len(text)

    def _set_apart(self, events: Iterator[Event], is_note: bool) -> None:
        column = self.column
        with (
            self.reading.deeper(),
            self.prose.set_apart(host=self.prose.mark_footnote() if is_note else None),
        ):
            self.print(events)
        self.column = column

    def _cite(self, code: str, data: str) -> None:
        try:
            entries = fields.cited_by(code, data, self.reading.main, self.sources)
        except ValueError as error:
            self.reading.miss(f"cannot read a citation field: {error}", self.paragraph.position(self.column))
            return
        for entry in entries:
            place = (self.paragraph, self.column)
            citation = Citation(self._key(entry), 0, *place, doi=entry.doi, keyless=not entry.key)
            self.prose.add_citation(citation)
        self.column += 1

    def _key(self, entry: BibEntry) -> str:
        """The work's key, made up from author and year if need be. Its first citation lists it."""
        work = entry.key or (entry.doi or "").lower() or (entry.title, entry.authors, entry.year)
        if work not in self._keys:
            self._keys[work] = key = entry.key or self._made_up_key(entry)
            self.reading.entries.append(entry._replace(key=key, line=self.paragraph.number))
        return self._keys[work]

    def _made_up_key(self, entry: BibEntry) -> str:
        name = entry.authors[0].partition(",")[0] if entry.authors else entry.title or "work"
        key = re.sub(r"\W", "", name.lower())[:30] + str(entry.year or "")
        self._namesakes[key] += 1
        return key if self._namesakes[key] == 1 else f"{key}-{self._namesakes[key]}"
