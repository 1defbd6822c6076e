"""The words of a Word document, and the places between them where a comment may start or end."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ledger_lint.manuscript.readers.docx.parts import GENERATED_LIST
from ledger_lint.output.embed.letters import UNKNOWN, Span
from ledger_lint.output.embed.printed import Printed
from ledger_lint.output.embed.xml_part import Node

_UNSEEN = ("del", "moveFrom", "pPr", "rPr", "sdtPr", "drawing", "pict", "AlternateContent", "object", "rt")
_INSERTIONS = ("ins", "moveTo")
_FORMULAS = ("oMath", "oMathPara")
_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-", "sym": UNKNOWN}
_DEEPEST_FIELD = 250
_START_OF_A_CODE = 100
"""So many characters tell what kind of field it is."""
NoteId = tuple[str, str]
"""`footnote` or `endnote`, and the note's id."""


@dataclass(eq=False)
class Unit:
    """A stretch of the XML that a comment's marks may stand around: a run, a link, a whole field."""

    start: int
    end: int
    insertion: Node | None
    """The tracked insertion that it is part of."""
    run: Node | None = None
    """If it is a plain run, which may be cut in two."""


class Character(NamedTuple):
    unit: Unit
    node: Node
    offset: int
    """In the node's text."""


class DocumentText:
    """Tracked changes are read as if accepted. The words of a footnote belong to its mark in the text."""

    def __init__(self, document: Node, notes: Mapping[NoteId, Node]) -> None:
        self._parts: list[str] = []
        self._starts = [0]
        self._origins: list[tuple[Unit, Node] | None] = []
        self._asides: list[Span] = []
        self._field: Unit | None = None
        self._field_codes: list[str] = []
        self._note_marks: dict[NoteId, Unit] = {}
        self._read_blocks(document, None)
        self._field_codes.clear()
        for id, mark in list(self._note_marks.items()):
            if id in notes:
                self._read_blocks(notes[id], Unit(mark.start, mark.end, mark.insertion))
        self.printed = Printed("".join(self._parts), self._asides)

    def characters_at_ends(self, span: Span) -> tuple[Character, Character]:
        parts = range(bisect_right(self._starts, span.start) - 1, bisect_right(self._starts, span.end - 1))
        found = [(self._starts[part], *origin) for part in parts if (origin := self._origins[part])]
        start, unit, node = found[0]
        first = Character(unit, node, max(span.start - start, 0))
        # Words that run on into a footnote's text must not end at its mark, which may stand earlier.
        start, unit, node = [one for one in found if one[1].start >= first.unit.start][-1]
        return first, Character(unit, node, span.end - 1 - start)

    def _add(self, text: str, origin: tuple[Unit, Node] | None, is_aside: bool = False) -> None:
        if text and not any(map(GENERATED_LIST.match, self._field_codes)):
            self._parts.append(text)
            self._origins.append(origin)
            self._starts.append(self._starts[-1] + len(text))
            if is_aside:
                self._asides.append(Span(*self._starts[-2:]))

    def _read_blocks(self, node: Node, holder: Unit | None) -> None:
        for child in (one for one in node.children if one.name not in _UNSEEN):
            if child.name == "p":
                self._read_paragraph(child, holder, None)
                self._add("\n", None)
            else:
                self._read_blocks(child, holder)

    def _read_paragraph(self, node: Node, holder: Unit | None, insertion: Node | None) -> None:
        for child in (one for one in node.children if one.name not in _UNSEEN):
            if child.name in _INSERTIONS:
                self._read_paragraph(child, holder, insertion or child)
            else:
                own = Unit(child.start, child.end, insertion, child if _can_be_cut(child) else None)
                unit = holder or (self._field if self._field_codes else None) or own
                self._read_inline(child, unit, is_aside=child.name != "r")
                if not holder and unit is not own:
                    unit.end, unit.insertion = child.end, insertion

    def _read_inline(self, node: Node, unit: Unit, is_aside: bool) -> None:
        name = node.name
        if name in _FORMULAS:
            self._add(UNKNOWN, (unit, node))
        elif name == "t" or name in _CHARACTERS:
            self._add(_CHARACTERS.get(name, node.text), (unit, node), is_aside or bool(self._field_codes))
        elif name in ("fldChar", "instrText"):
            self._follow_field(node, unit)
        elif name in ("footnoteReference", "endnoteReference"):
            self._note_marks.setdefault((name.removesuffix("Reference"), node.get("id")), unit)
        elif name not in _UNSEEN:
            for child in node.children:
                self._read_inline(child, unit, is_aside or _is_raised(node))

    def _follow_field(self, node: Node, unit: Unit) -> None:
        """A citation manager rewrites all that is inside its field, so no mark may go there."""
        if node.get("fldCharType") == "begin":
            if len(self._field_codes) == _DEEPEST_FIELD:
                raise ValueError("its fields are nested too deeply")
            self._field, unit.run = unit, None
            self._field_codes.append("")
        elif self._field_codes and node.name == "instrText":
            self._field_codes[-1] = (self._field_codes[-1] + node.text).lstrip()[:_START_OF_A_CODE]
        elif self._field_codes and node.get("fldCharType") == "end":
            self._field_codes.pop()


def _can_be_cut(node: Node) -> bool:
    """Both halves of a run would carry its tracked change of format, and with that the same id."""
    return node.name == "r" and not any(one.name == "rPrChange" for one in node.walk())


def _is_raised(run: Node) -> bool:
    alignment = (properties := run.child("rPr")) and properties.child("vertAlign")
    return bool(alignment and alignment.get("val") == "superscript")
