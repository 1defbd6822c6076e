"""The words of a Word document, and the places between them where a comment may start or end."""

from bisect import bisect_right
from typing import NamedTuple

from ledger_lint.manuscript.readers.docx.package import Package
from ledger_lint.manuscript.readers.docx.walk import Event, Origin, Unit, walk
from ledger_lint.manuscript.readers.docx.xml_part import Node
from ledger_lint.output.embed.printed import Printed
from ledger_lint.text.matching import UNKNOWN, Span


class Character(NamedTuple):
    unit: Unit
    node: Node | None
    """Its text element, if the run may be cut in two there."""
    offset: int
    """In that element's text."""


class DocumentText:
    """The words of a footnote belong to its mark in the text. Text boxes are left out."""

    def __init__(self, package: Package) -> None:
        self._parts: list[str] = []
        self._starts = [0]
        self._origins: list[tuple[Unit, Node | None] | None] = []
        self._asides: list[Span] = []
        self._note_marks: dict[tuple[str, str], Unit] = {}
        self._mark: Unit | None = None
        """That of the note which is being read."""
        self._formula: Node | None = None
        self._open_boxes = 0
        self.first_paragraph: Node | None = None
        self.root = walk(package, package.main, self._take_from_body)
        for kind, name in package.notes.items():
            if kind != "comments":
                walk(package, name, self._take_from_note)
        self.printed = Printed("".join(self._parts), self._asides)

    def characters_at_ends(self, span: Span) -> tuple[Character, Character]:
        parts = range(bisect_right(self._starts, span.start) - 1, bisect_right(self._starts, span.end - 1))
        found = [(self._starts[part], *origin) for part in parts if (origin := self._origins[part])]
        start, unit, node = found[0]
        first = Character(unit, node, max(span.start - start, 0))
        # Words that run on into a footnote's text must not end at its mark, which may stand earlier.
        start, unit, node = [one for one in found if one[1].first.start >= first.unit.first.start][-1]
        return first, Character(unit, node, span.end - 1 - start)

    def _take_from_body(self, event: Event, origin: Origin) -> None:
        if not self._open_boxes:
            if event.kind in ("paragraph", "joined") and not origin.unit:
                self.first_paragraph = self.first_paragraph or origin.node
            elif event.kind in ("footnote", "endnote") and origin.unit:
                self._note_marks.setdefault((event.kind, event.value), origin.unit)
        self._take(event, origin, origin.unit)

    def _take_from_note(self, event: Event, origin: Origin) -> None:
        if event.kind == "note":
            self._mark = self._note_marks.get((event.data, event.value))
        self._take(event, origin, self._mark)

    def _take(self, event: Event, origin: Origin, unit: Unit | None) -> None:
        if event.kind in ("box", "box-end"):
            self._open_boxes += 1 if event.kind == "box" else -1
        elif self._open_boxes:
            return
        elif event.kind == "paragraph":
            self._add("\n", None)
        elif unit and event.kind in ("text", "cited", "symbol"):
            self._print(UNKNOWN if event.kind == "symbol" else event.value, origin, unit)

    def _print(self, text: str, origin: Origin, unit: Unit) -> None:
        if not origin.formula:
            self._add(text, (unit, origin.node if _can_be_cut(origin.node, unit) else None))
            if _is_aside(origin):
                self._asides.append(Span(*self._starts[-2:]))
        elif origin.formula is not self._formula:
            self._formula = origin.formula
            self._add(UNKNOWN, (unit, None))

    def _add(self, text: str, origin: tuple[Unit, Node | None] | None) -> None:
        self._parts.append(text)
        self._origins.append(origin)
        self._starts.append(self._starts[-1] + len(text))


def _can_be_cut(node: Node, unit: Unit) -> bool:
    """Both halves of a run would carry its tracked change of format, and with that the same id."""
    run = unit.first
    return node.name == "t" and node.parent is run and run.name == "r" and run.setting("rPrChange") is None


def _is_aside(origin: Origin) -> bool:
    """Whether the text is raised, or is part of a field, a link or the like."""
    run = origin.node.parent
    if origin.is_in_field or not (run and origin.unit) or origin.unit.last.name != "r":
        return True
    return run.setting("vertAlign") == "superscript"
