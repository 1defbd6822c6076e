"""Reads a `.docx` file. It has no lines, so a position is a paragraph's number and a place in it."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.manuscript.made_up_keys import identity, plain_key
from ledger_lint.manuscript.model import RAISED, STRUCK, Citation, Part, Position
from ledger_lint.manuscript.readers.docx import fields, links
from ledger_lint.manuscript.readers.docx.layout import Layout, Numbering
from ledger_lint.manuscript.readers.docx.package import Package
from ledger_lint.manuscript.readers.docx.walk import Event, Origin, walk
from ledger_lint.manuscript.readers.reading import Reading
from ledger_lint.manuscript.readers.unread import BY_MANAGER
from ledger_lint.text.decoding import decode_exactly
from ledger_lint.tree import Tree

_ON = ("", "1", "true", "on")
_BODY = Event("body")
_CITING_BOOKMARKS = ("ZOTERO_BREF_", "Mendeley_Bookmark_")
# The Symbol font puts Greek and signs in the places of other characters.
_SYMBOL_FONT = dict(zip("abgdehqlmpstfcwDSW£³±´°»<>=", "αβγδεηθλμπστφχωΔΣΩ≤≥±×°≈<>=", strict=True))


def read(reading: Reading) -> None:
    file = reading.main
    reading.files[file] = None
    try:
        body, notes, sources = _unpack(reading.tree, file)
    except ValueError as error:
        reading.miss(f"cannot read {file.name}: {error}", Position(file, 1, 1))
    else:
        printer = Printer(reading, notes, sources)
        printer.print(iter(list(printer.references.take_from(body))), is_body=True)
    reading.prose.end_paragraph()
    reading.marks_citations = False


def _unpack(tree: Tree, file: Path) -> tuple[list[Event], dict[Event, list[Event]], dict[str, BibEntry]]:
    """The body, each note by its mark, and the works in Word's own list. Raises ValueError."""
    if not tree.is_file(file):
        raise ValueError("it is not a file")
    package = Package(tree, file)
    notes, sources = {}, {}
    for name in package.custom:
        sources.update(fields.word_sources(decode_exactly(package.parts[name], "replace"), file))
    for name in package.notes.values():
        notes.update(_events_in(package, name))
    return _events_in(package, package.main)[_BODY], notes, sources


def _events_in(package: Package, name: str) -> dict[Event, list[Event]]:
    """The events of each note in a part, by its mark, and those outside all notes under `_BODY`."""
    events: list[Event] = []
    found = {_BODY: events}
    layout, numbering = Layout(), Numbering(package)

    def take(event: Event, origin: Origin) -> None:
        nonlocal events
        if event.kind == "note":
            events = found.setdefault(Event(event.data, event.value), [])
        elif event.kind == "paragraph":
            events += [
                *layout.signs_before(event, origin),
                Event("paragraph", numbering.number_of(origin.node)),
            ]
        elif event.kind != "cited":
            events += [*layout.signs_before(event, origin), *_notation(event, origin), event]

    walk(package, name, take)
    return {mark: links.joined(events) for mark, events in found.items()}


def _notation(event: Event, origin: Origin) -> Iterator[Event]:
    run = origin.node.parent
    if origin.node.name == "br":
        yield Event("line-break")
    if event.kind == "text" and not event.data and run and run.properties:
        if run.setting("strike") in _ON:
            yield Event("notation", STRUCK)
        if run.setting("vanish") in _ON and event.value.strip():
            yield Event("notation", "hidden text")
        if run.setting("vertAlign") == "superscript" and event.value[0].isdigit():
            yield Event("notation", RAISED)
        if run.setting("vertAlign") == "superscript":
            yield Event("raised")


class Printer:
    def __init__(
        self, reading: Reading, notes: dict[Event, list[Event]], sources: dict[str, BibEntry]
    ) -> None:
        self.reading, self.prose = reading, reading.prose
        self.notes, self.sources = notes, sources
        self.paragraph, self.column = Part(reading.main, 1), 0
        self.references = links.ReferenceList(reading.main)
        self._last_text, self._paragraph_start = "", 0
        self._works: dict[str, BibEntry] = {}
        self._namesakes: Counter[str] = Counter()

    def print(self, events: Iterator[Event], *, is_body: bool = False) -> None:
        for event in events:
            kind, value, data = event
            if kind in ("text", "symbol"):
                self._text(value if kind == "text" else _SYMBOL_FONT.get(chr(int(value, 16) & 0xFF), " "))
            elif kind in ("paragraph", "joined"):
                if kind == "paragraph":
                    self._end_paragraph(value, is_body)
                if is_body and self.column:
                    self.paragraph, self.column = Part(self.reading.main, self.paragraph.number + 1), 0
            elif kind == "notation":
                self.prose.notate(value)
            elif kind == "line-break":
                self.prose.number_line("", self.prose.offset + 1)
            elif kind == "raised":
                self.prose.is_raised = True
            elif kind == "sign":
                self.prose.inset(value)
            elif kind == "field":
                self._cite(value, data)
            elif kind == "link":
                self._link(event)
            elif kind == "reference":
                self.prose.add_literal(value, self.paragraph, self.column)
                self.column += len(value)
            elif kind == "other-field":
                self.prose.miss_citation(BY_MANAGER, self.paragraph, self.column)
            elif kind == "bookmark":
                self._bookmark(value)
            elif kind == "comment":
                said = (part.value if part.kind == "text" else " " for part in self.notes.pop(event, ()))
                self.prose.aside("".join(said), self.paragraph, self.column)
            elif kind == "box-end":
                return
            elif self.reading.has_room(self.paragraph, self.column):
                self._set_apart(events if kind == "box" else iter(self.notes.pop(event, ())), kind != "box")

    def _end_paragraph(self, number: str, is_body: bool) -> None:
        if number and is_body:
            self.prose.number_line(number, self._paragraph_start)
        self.prose.end_paragraph()
        if is_body:
            self._paragraph_start = self.prose.offset

    def _text(self, text: str) -> None:
        self.prose.add(text, self.paragraph, self.column)
        self.prose.is_raised = False
        self.column += len(text)
        self._last_text = (self._last_text if self.column > len(text) else "")[-100:] + text

    def _bookmark(self, name: str) -> None:
        self.prose.aside(name, self.paragraph, self.column)
        if name.startswith(_CITING_BOOKMARKS):
            self.prose.miss_citation(BY_MANAGER, self.paragraph, self.column)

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
        self._add_citations(entries, note=fields.note_of(code))

    def _link(self, link: Event) -> None:
        if entries := self.references.cited_by(link, self._last_text):
            self._add_citations(entries, textual=link.value[:1].isalpha())
            self._text(link.value[len(link.value.rstrip(" .,;")) :])
        else:
            self.prose.note_link(link.data, self.paragraph, self.column)
            self._text(link.value)

    def _add_citations(self, entries: list[BibEntry], *, textual: bool = False, note: str = "") -> None:
        for entry in entries:
            work = self._listed(entry)
            citation = Citation(work.key, 0, self.paragraph, self.column, textual, entry.doi, note=note)
            if work.has_made_up_key:
                citation = citation._replace(keyless=True, numbered_key=work.key)
            self.prose.add_citation(citation)
        self.column += 1
        self._last_text = ""

    def _listed(self, entry: BibEntry) -> BibEntry:
        """The entry for a work, made at its first citation. Namesakes get numbers until `word_keys` runs."""
        work = identity(entry)
        if work not in self._works:
            key = entry.key or self._numbered_key(entry)
            self._works[work] = entry._replace(
                key=key, line=self.paragraph.number, has_made_up_key=not entry.key
            )
            self.reading.entries.append(self._works[work])
        return self._works[work]

    def _numbered_key(self, entry: BibEntry) -> str:
        key = plain_key(entry)
        self._namesakes[key] += 1
        return key if self._namesakes[key] == 1 else f"{key}-{self._namesakes[key]}"
