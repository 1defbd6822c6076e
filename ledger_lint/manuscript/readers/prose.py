"""Collects what a reader finds, and keeps every piece tied to its place in the source."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ledger_lint.identifiers import doi_of, identifier_of
from ledger_lint.manuscript.model import (
    EXPONENT,
    FORMULA,
    REFERENCE,
    Aside,
    Citation,
    FileText,
    Inset,
    Notation,
    UnreadCitation,
)
from ledger_lint.manuscript.readers.unread import BY_MANAGER, is_citing_link

_PIECE = 40


class Flow:
    """The main text, or one footnote or float. Offsets count from its own start."""

    def __init__(self, host: int | None = None) -> None:
        self.host = host
        """For a footnote, where in the main text its mark stands."""
        self.parts: list[str] = []
        self.length = 0
        self.run_offsets: list[int] = []
        self.run_origins: list[tuple[FileText, int]] = []
        self.citations: list[Citation] = []
        self.asides: list[Aside] = []
        self.holes: list[int] = []
        self.notation: list[Notation] = []
        self.insets: list[Inset] = []
        self.unread_citations: list[UnreadCitation] = []
        self.literal: list[range] = []
        self.raised: list[range] = []
        self.notes: dict[int, int] = {}

    def end_paragraph(self) -> None:
        ends_in_citation = bool(self.citations) and self.citations[-1].offset == self.length
        ends_in_hole = bool(self.holes) and self.holes[-1] == self.length
        if ends_in_citation or ends_in_hole or (self.parts and self.parts[-1] != "\n"):
            self.parts.append("\n")
            self.length += 1

    def extend(self, other: "Flow") -> None:
        shift = self.length
        self.parts += other.parts
        self.length += other.length
        self.run_offsets += [offset + shift for offset in other.run_offsets]
        self.run_origins += other.run_origins
        self.citations += [found._replace(offset=found.offset + shift) for found in other.citations]
        self.asides += [found._replace(offset=found.offset + shift) for found in other.asides]
        self.holes += [offset + shift for offset in other.holes]
        self.notation += [one._replace(offset=one.offset + shift) for one in other.notation]
        self.insets += [one._replace(start=one.start + shift, end=one.end + shift) for one in other.insets]
        self.unread_citations += [
            one._replace(offset=(one.offset or 0) + shift) for one in other.unread_citations
        ]
        self.literal += [range(span.start + shift, span.stop + shift) for span in other.literal]
        self.raised += [range(span.start + shift, span.stop + shift) for span in other.raised]
        if other.host is not None:
            starts = re.finditer("(?m)^.", "".join(other.parts))
            self.notes |= {shift + start.start(): other.host for start in starts}


class Prose:
    def __init__(self) -> None:
        self.main = self._flow = Flow()
        self.note_marks: list[int] = []
        self.line_numbers: dict[int, str] = {}
        self._waiting: list[Flow] = []
        self.is_raised = False
        """Whether the text that is added now is a superscript."""
        self._last_link: tuple[FileText | None, str, int] = None, "", 0

    @property
    def offset(self) -> int:
        """How far the main text has come."""
        return self.main.length

    def add(self, text: str, source: FileText, start: int) -> None:
        """Adds printed text that begins at `start` in `source`."""
        flow = self._flow
        if not text or (text.isspace() and self._at_paragraph_start()):
            return
        flow.run_offsets.append(flow.length)
        flow.run_origins.append((source, start))
        flow.parts.append(text.replace("\n", " "))
        flow.length += len(text)
        if self.is_raised:
            flow.raised.append(range(flow.length - len(text), flow.length))

    def add_literal(self, text: str, source: FileText, start: int) -> None:
        """Adds text that cites nothing, whatever it looks like: code, a formula or a reference list."""
        before = self._flow.length
        self.add(text, source, start)
        self._flow.literal.append(range(before, self._flow.length))

    def add_formula(self, printed: str, written: str, source: FileText, start: int) -> None:
        self.notate(EXPONENT if re.search(r"\d\^[{(]?\d", written) else None)
        self.note_formula(written)
        close = self.open_formula(written)
        self.add_literal(printed, source, start)
        close()

    def open_formula(self, written: str) -> Callable[[], None]:
        """What is printed from here on is this formula, until the returned function is called."""
        flow = self._flow
        start, parts, insets = flow.length, len(flow.parts), len(flow.insets)

        def close() -> None:
            if "\n" not in flow.parts[parts:]:  # else a stray dollar sign opened it
                flow.insets[insets:] = [Inset(start, flow.length, written, FORMULA)]

        return close

    def _at_paragraph_start(self) -> bool:
        return not self._flow.parts or self._flow.parts[-1] == "\n"

    def end_paragraph(self) -> None:
        self.is_raised = False
        self._flow.end_paragraph()
        if self._waiting and self._flow is self.main:
            for flow in self._waiting:
                self.main.extend(flow)
            self._waiting.clear()

    def cite(self, key: str, source: FileText, start: int, *, textual: bool = False, note: str = "") -> None:
        identifier = identifier_of(key)
        flow, doi = self._flow, doi_of(identifier)
        flow.citations.append(
            Citation(key, flow.length, source, start, textual, doi, identifier, flow.host, note=note)
        )

    def add_citation(self, citation: Citation) -> None:
        """Adds a citation, and fills in its `offset` and `host`."""
        self._flow.citations.append(citation._replace(offset=self._flow.length, host=self._flow.host))

    def miss_citation(self, kind: str, source: FileText, start: int) -> None:
        self._flow.unread_citations.append(UnreadCitation(kind, source, start, self._flow.length))

    def note_link(self, target: str, source: FileText, start: int) -> None:
        """Notes a link that stands for a citation. A converter may split it into pieces, which count once."""
        if is_citing_link(target):
            last_source, last_target, last_start = self._last_link
            is_piece = (source, target) == (last_source, last_target) and start - last_start < len(
                target
            ) + _PIECE
            self._last_link = source, target, start
            if not is_piece:
                self.miss_citation(BY_MANAGER, source, start)

    def number_line(self, number: str, offset: int) -> None:
        """Notes that a line starts here, and any number that a list gives it and the text lacks."""
        if self._flow is self.main:
            self.line_numbers[offset] = number

    def aside(self, text: str, source: FileText, start: int) -> None:
        """Notes a comment, label or bookmark, which is not printed but can hold a marker."""
        self._flow.asides.append(Aside(text, self._flow.length, source, start))

    def hole(self, written: str = "", kind: str = "") -> None:
        """Something that only typesetting knows. Without `written`, the sentence reads well without it."""
        self._flow.holes.append(self._flow.length)
        self.inset(written, kind)

    def refer(self, label: str) -> None:
        self.hole(label, REFERENCE)

    def inset(self, written: str, kind: str = "") -> None:
        if written:
            self._flow.insets.append(Inset(self._flow.length, self._flow.length, written, kind))

    def notate(self, kind: str | None) -> None:
        if kind:
            self._flow.notation.append(Notation(self._flow.length, kind))

    def note_formula(self, written: str) -> None:
        self._flow.notation.append(Notation(self._flow.length, FORMULA, written.strip("$ \n")))

    def note_code(self, code: str) -> None:
        """Code whose result is printed here. Only the code can be compared."""
        self.notate(f"the code `{''.join(code.split())}`")

    @contextmanager
    def set_apart(self, *, host: int | None = None) -> Iterator[None]:
        """Hold text back until the current paragraph ends, so that it splits no sentence."""
        outer, self._flow = self._flow, Flow(host)
        self._waiting.append(self._flow)
        try:
            yield
        finally:
            self._flow.end_paragraph()
            self._flow = outer

    @contextmanager
    def unprinted(self) -> Iterator[None]:
        """Drops the text that is read inside it, which matters only for what it defines."""
        waiting = len(self._waiting)
        with self.set_apart():
            yield
        del self._waiting[waiting:]

    def mark_footnote(self) -> int | None:
        """Notes that a footnote's number is printed here, and returns the host for its text."""
        if self._flow is not self.main:
            return self._flow.host
        self.note_marks.append(self.offset)
        return self.offset
