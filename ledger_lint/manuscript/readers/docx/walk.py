"""What one part of a Word file prints, in order, with its fields followed and tracked changes accepted."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from ledger_lint.manuscript.readers.docx.package import Package
from ledger_lint.manuscript.readers.docx.xml_part import Node
from ledger_lint.manuscript.readers.unread import is_citing_link

_LEFT_OUT = frozenset(("del", "moveFrom", "Fallback", "rt"))
_INSERTIONS = ("ins", "moveTo")
_FORMULAS = ("oMath", "oMathPara")
_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_NOTES = ("footnote", "endnote", "comment")
_NOTE_MARKS = {f"{kind}Reference": kind for kind in _NOTES}
_DEEPEST_FIELD = 250

_CITING = re.compile(
    r"""\s* ADDIN \s+ (?: ZOTERO_ITEM
                        | (?:Mendeley\S*\ )? CSL_CITATION    # ADDIN Mendeley{id} CSL_CITATION
                        | EN\.CITE                           # EndNote
                        | CitaviPlaceholder
                        | RW\.CITE                           # RefWorks
                        | (?i:paperpile_citation) )
      | \s* CITATION \s                                      # Word's own: CITATION Ito20
      | MENDELEY_CITATION                                    # the tag of a content control""",
    re.VERBOSE,
)
_GENERATED_LIST = re.compile(
    r"\s*(?:ADDIN\s.{0,60}(?i:BIBL|REFLIST|\.BIB\b)|BIBLIOGRAPHY|TOC\s)|MENDELEY_BIBL"
)
"""The code of a field that holds a reference list or a table of contents."""
_OF_A_MANAGER = re.compile(r"\s*ADDIN\s|(?i:[\w.#-]{0,40}(?:citation|citavi|(?<![a-z])cite))")
"""The code of any other add-in's field, or the tag of its content control."""
_TITLED_CITATION = re.compile(r"(?i)(?:\w+ )?citation")
_HYPERLINK = re.compile(r'\s*HYPERLINK\s+(\\l\s+)?"?([^"\s]+)')
_LIST_LINK = "paperpile.com/b/"
REFWORKS = "refworks:"
"""A content control of RefWorks is passed on as a link that starts in this way."""


class Event(NamedTuple):
    """Of a reference list or a table of contents, only the ends of paragraphs and boxes are told.

    | `kind`                           | Is                                              | `value`    |
    | `text`, `symbol`                 | The author's wording                            | It; a code |
    | `paragraph`, `joined`            | A paragraph's end, or one that is deleted       |            |
    | `field`, then `cited`            | A citation field, and what it prints            | Its code   |
    | `other-field`                    | The end of a manager's field that is not known  |            |
    | `bookmark`                       |                                                 | Its name   |
    | `box`, `box-end`                 | The edges of a text box                         |            |
    | `footnote`, `endnote`, `comment` | The mark of one                                 | Its id     |
    | `note`                           | The start of its text, with its kind in `data`  | Its id     |
    """

    kind: str
    value: str = ""
    data: str = ""
    """A field's binary part, in Base64. For text in a reference manager's link, where that leads."""


@dataclass(eq=False, slots=True)
class Unit:
    """One child of a paragraph, such as a run or a link, or all those that make up a field."""

    first: Node
    last: Node
    insertion: Node | None
    """The tracked insertion that it ends in."""
    has_field: bool = False


class Origin(NamedTuple):
    """Where an event is written."""

    node: Node
    unit: Unit | None
    formula: Node | None
    is_in_field: bool


def walk(package: Package, name: str, take: Callable[[Event, Origin], None]) -> Node:
    """The root of a part, after each of its events has been handed to `take`. Raises ValueError."""
    walker = _Walker({one.id: one.target for one in package.relations(name)}, take)
    root = package.part(name).parse(walker.start, walker.end)
    if walker.citations or walker.lists:
        raise ValueError("a citation field is never closed")
    return root


class _Field:
    """A field or a content control."""

    def __init__(self, code: str = "", title: str = "") -> None:
        self.code, self.title = [code], title
        self.data: list[str] = []
        self.is_settled = self.cites = self.is_list = False
        self.link = ""
        self.texts_before = self.breaks_before = 0


class _Walker:
    def __init__(self, links: dict[str, str], take: Callable[[Event, Origin], None]) -> None:
        self._links, self._link, self._take = links, "", take
        self._fields: list[_Field] = []
        self._controls: list[_Field] = []
        self.citations = self.lists = 0
        """How many fields of each kind are open."""
        self._texts = self._breaks = 0
        """How many events so far were text, and how many were a field or a paragraph's end."""
        self._left_out: Node | None = None
        self._formula: Node | None = None
        self._holders: list[Node] = []
        """The outermost open paragraph, and the tracked insertions that are open directly in it."""
        self._unit: Unit | None = None

    def start(self, node: Node) -> None:
        if self._left_out or node.name in _LEFT_OUT:
            self._left_out = self._left_out or node
            return
        self._follow_units(node)
        if node.name in _CHARACTERS:
            self._print(_CHARACTERS[node.name], node)
        elif node.name not in ("r", "t", "p"):
            self._start_field(node)
            self._start_other(node)

    def _follow_units(self, node: Node) -> None:
        holders = self._holders
        if not holders:
            if node.name == "p":
                holders.append(node)
        elif node.parent is holders[-1] and node.name in _INSERTIONS:
            holders.append(node)
        elif node.parent is holders[-1]:
            insertion = holders[1] if len(holders) > 1 else None
            if self._fields and self._unit:
                self._unit.last, self._unit.insertion = node, insertion
            else:
                self._unit = Unit(node, node, insertion)

    def _start_field(self, node: Node) -> None:
        mark = node.get("fldCharType") if node.name == "fldChar" else ""
        if mark == "begin" or node.name == "fldSimple":
            if len(self._fields) == _DEEPEST_FIELD:
                raise ValueError("its fields are nested too deeply")
            self._fields.append(_Field(node.get("instr")))
            if self._unit and self._holders:
                self._unit.has_field = True
        if (mark == "separate" or node.name == "fldSimple") and self._fields:
            self._settle(self._fields[-1], node)
        elif mark == "end":
            self._close(self._fields, node)
        elif node.name == "sdtContent" and (control := node.parent):
            self._controls.append(_Field(control.setting("tag") or "", control.setting("alias") or ""))
            self._settle(self._controls[-1], node)

    def _start_other(self, node: Node) -> None:
        name = node.name
        if name == "hyperlink":
            named = {key.rpartition(":")[2]: value for key, value in node.attributes.items()}
            self._link = _if_of_a_manager(self._links.get(named.get("id", "")) or f"#{named.get('anchor')}")
        elif name == "bookmarkStart":
            self._add(Event("bookmark", node.get("name")), node)
        elif name in _NOTES:
            self._emit(Event("note", node.get("id"), name), node)
        elif name in _NOTE_MARKS:
            self._add(Event(_NOTE_MARKS[name], node.get("id")), node)
        elif name == "txbxContent":
            self._emit(Event("box"), node)
        elif name == "sym" and re.fullmatch(r"[0-9A-Fa-f]{4}", node.get("char")):
            self._add(Event("symbol", node.get("char")), node)
        elif name in _FORMULAS:
            self._formula = self._formula or node

    def end(self, node: Node) -> None:
        if self._left_out:
            self._left_out = None if node is self._left_out else self._left_out
            return
        if node.name == "t":
            self._print(node.text, node)
        elif node.name != "r":
            self._end_other(node)

    def _end_other(self, node: Node) -> None:
        name = node.name
        if self._holders and node is self._holders[-1]:
            self._holders.pop()
        if name == "p":
            is_deleted = node.setting("del") is not None or node.setting("moveFrom") is not None
            self._emit(Event("joined" if is_deleted else "paragraph"), node)
        elif name in ("instrText", "fldData") and self._fields:
            field = self._fields[-1]
            (field.code if name == "instrText" else field.data).append(node.text)
        elif name in ("fldSimple", "sdtContent"):
            self._close(self._fields if name == "fldSimple" else self._controls, node)
        elif name == "hyperlink":
            self._link = ""
        elif name == "txbxContent":
            self._emit(Event("box-end"), node)
        elif node is self._formula:
            self._formula = None

    def _settle(self, field: _Field, node: Node) -> None:
        """Decides from a field's code, once that is complete, whether its result is the author's wording."""
        if field.is_settled:
            return
        code, field.is_settled = "".join(field.code), True
        field.cites = bool(_CITING.match(code))
        field.is_list = not field.cites and bool(_GENERATED_LIST.match(code))
        # EndNote keeps a long citation's data in a second field inside the first.
        if field.cites and "EN.CITE.DATA" in code[:40] and len(self._fields) > 1:
            self._fields[-2].data = field.data
        elif field.cites:
            self._add(Event("field", code, "".join(field.data)), node)
        self.citations += field.cites
        self.lists += field.is_list
        field.texts_before, field.breaks_before = self._texts, self._breaks
        if link := _HYPERLINK.match(code):
            self._link = field.link = _if_of_a_manager(f"#{link[2]}" if link[1] else link[2])
        elif '"referencesIds"' in code:
            self._link = field.link = f"{REFWORKS}{node.start}"

    def _close(self, stack: list[_Field], node: Node) -> None:
        if not stack:
            return
        self._settle(stack[-1], node)
        field = stack.pop()
        self.citations -= field.cites
        self.lists -= field.is_list
        if field.link:
            self._link = ""
        # With a field inside it, it is only a wrapper. With several paragraphs, it is a list.
        elif self._texts > field.texts_before and self._breaks == field.breaks_before and _may_cite(field):
            self._add(Event("other-field"), node)

    def _print(self, text: str, node: Node) -> None:
        if text and not self.lists:
            self._emit(Event("cited", text) if self.citations else Event("text", text, self._link), node)

    def _add(self, event: Event, node: Node) -> None:
        if not (self.citations or self.lists):
            self._emit(event, node)

    def _emit(self, event: Event, node: Node) -> None:
        self._texts += event.kind == "text"
        self._breaks += event.kind in ("field", "other-field", "paragraph")
        self._take(
            event, Origin(node, self._unit if self._holders else None, self._formula, bool(self._fields))
        )


def _may_cite(field: _Field) -> bool:
    return bool(_OF_A_MANAGER.match("".join(field.code)) or _TITLED_CITATION.fullmatch(field.title))


def _if_of_a_manager(target: str) -> str:
    return target if is_citing_link(target) or _LIST_LINK in target else ""
