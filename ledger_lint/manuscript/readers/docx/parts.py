"""Streams one XML part of a Word file into a flat list of what it prints."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple
from xml.parsers import expat

from ledger_lint.manuscript.readers import office
from ledger_lint.manuscript.readers.unread.links import is_citing_link

_MOST_RUNS = 200
_LEFT_OUT = frozenset(("del", "moveFrom", "Fallback", "pPrChange", "rPrChange", "tabs", "rt"))
_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_NOTES = ("footnote", "endnote", "comment")
_CITING = re.compile(
    r"\s*(?:ADDIN\s+(?:ZOTERO_ITEM|(?:Mendeley\S* )?CSL_CITATION|EN\.CITE|CitaviPlaceholder|RW\.CITE"
    r"|(?i:paperpile_citation))|CITATION\s)"
)
GENERATED_LIST = re.compile(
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
    kind: str
    """`text`, `paragraph` (its end), `bookmark`, `field`, `box`, `box-end`, or the kind of a note's mark.

    `other-field` follows the text of a reference manager's field that cannot be read.
    """
    value: str = ""
    data: str = ""
    """A field's binary part, in Base64. For text in a reference manager's link, where that leads."""


class Field:
    def __init__(self, code: str = "") -> None:
        self.code = [code]
        self.data: list[str] = []
        self.is_settled = False
        self.hides = False
        self.link = ""
        self.title = ""
        self.first_event = 0


class Part:
    """Tracked changes are read as if accepted. Raises ValueError."""

    def __init__(self, xml: bytes, links: Mapping[str, str] | None = None) -> None:
        self._links, self._link = links or {}, ""
        self.body: list[Event] = []
        self.notes: dict[Event, list[Event]] = {}
        self._events = self.body
        self._fields: list[Field] = []
        self._controls: list[Field] = []
        self._hiding = self._left_out = self._elements = 0
        self._inside = ""
        self._in_properties = self._joins_next = False
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        office.parse_xml(parser, xml)
        if self._hiding:
            raise ValueError("a citation field is never closed")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        if self._elements > office.MAX_ELEMENTS:
            raise ValueError(office.TOO_MANY_ELEMENTS)
        prefix, _, name = tag.rpartition(":")
        if self._left_out or name in _LEFT_OUT:
            self._joins_next |= self._in_properties and not self._left_out and name in ("del", "moveFrom")
            self._left_out += 1
        elif name in ("t", "instrText", "fldData"):
            self._inside = name
        elif name == "pPr":
            self._in_properties = True
        elif name in _CHARACTERS:
            self._add("text", _CHARACTERS[name])
        elif name == "hyperlink":
            named = {key.rpartition(":")[2]: value for key, value in attributes.items()}
            self._link = _if_of_a_manager(self._links.get(named.get("id", "")) or f"#{named.get('anchor')}")
        elif name not in ("r", "rPr", "p"):
            self._structure(name, lambda attribute: attributes.get(f"{prefix}:{attribute}", ""))

    def _structure(self, name: str, attribute: Callable[[str], str]) -> None:
        if name == "fldChar":
            self._field_mark(attribute("fldCharType"))
        elif name == "fldSimple":
            self._fields.append(Field(attribute("instr")))
            self._settle(self._fields[-1])
        elif name == "sdt":
            self._controls.append(Field())
        elif name == "tag" and self._controls:
            self._controls[-1].code.append(attribute("val"))
        elif name == "alias" and self._controls:
            self._controls[-1].title = attribute("val")
        elif name == "sdtContent" and self._controls:
            self._settle(self._controls[-1])
        elif name == "bookmarkStart":
            self._add("bookmark", attribute("name"))
        elif name in _NOTES:
            self._events = self.notes.setdefault(Event(name, attribute("id")), [])
        elif name.removesuffix("Reference") in _NOTES:
            self._add(name.removesuffix("Reference"), attribute("id"))
        elif name == "txbxContent":
            self._events.append(Event("box"))
        elif name == "sym" and re.fullmatch(r"[0-9A-Fa-f]{4}", attribute("char")):
            self._add("symbol", attribute("char"))

    def _field_mark(self, kind: str) -> None:
        if kind == "begin":
            self._fields.append(Field())
        elif kind == "separate" and self._fields:
            self._settle(self._fields[-1])
        elif kind == "end":
            self._close(self._fields)

    def _settle(self, field: Field) -> None:
        """Once its code is complete, it is known whether a field's result is the author's wording."""
        if field.is_settled:
            return
        code, field.is_settled = "".join(field.code), True
        cites = bool(_CITING.match(code)) or code.startswith("MENDELEY_CITATION")
        # EndNote keeps a long citation's data in a second field inside the first.
        if cites and "EN.CITE.DATA" in code[:40] and len(self._fields) > 1:
            self._fields[-2].data = field.data
        elif cites and not self._hiding:
            self._events.append(Event("field", code, "".join(field.data)))
        field.hides = cites or bool(GENERATED_LIST.match(code))
        self._hiding += field.hides
        field.first_event = len(self._events)
        if link := _HYPERLINK.match(code):
            self._link = field.link = _if_of_a_manager(f"#{link[2]}" if link[1] else link[2])
        elif '"referencesIds"' in code:
            self._link = field.link = f"{REFWORKS}{field.first_event}"

    def _close(self, stack: list[Field]) -> None:
        if stack:
            self._settle(stack[-1])
            field = stack.pop()
            self._hiding -= field.hides
            self._link = "" if field.link else self._link
            may_cite = _OF_A_MANAGER.match("".join(field.code)) or _TITLED_CITATION.fullmatch(field.title)
            if may_cite and not (field.hides or field.link):
                # With a field inside it, it is only a wrapper. With several paragraphs, it is a list.
                kinds = [
                    event.kind for event in self._events[field.first_event : field.first_event + _MOST_RUNS]
                ]
                if "text" in kinds and {"field", "other-field", "paragraph"}.isdisjoint(kinds):
                    self._add("other-field", "")

    def _end(self, tag: str) -> None:
        name, self._inside = tag.rpartition(":")[2], ""
        if self._left_out:
            self._left_out -= 1
        elif name == "p":
            self._events.append(Event("joined" if self._joins_next else "paragraph"))
            self._joins_next = False
        elif name == "pPr":
            self._in_properties = False
        elif name == "hyperlink":
            self._link = ""
        elif name == "fldSimple":
            self._close(self._fields)
        elif name == "sdt":
            self._close(self._controls)
        elif name == "txbxContent":
            self._events.append(Event("box-end"))

    def _text(self, text: str) -> None:
        if self._inside == "t":
            self._add("text", text)
        elif self._inside and self._fields:
            field = self._fields[-1]
            (field.code if self._inside == "instrText" else field.data).append(text)

    def _add(self, kind: str, value: str) -> None:
        if not self._hiding:
            self._events.append(Event(kind, value, self._link if kind == "text" else ""))


def _if_of_a_manager(target: str) -> str:
    return target if is_citing_link(target) or _LIST_LINK in target else ""


def links_in(relationships: bytes) -> dict[str, str]:
    """Where each link of a part leads, by its id. Raises ValueError."""
    links: dict[str, str] = {}
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda _, named: links.update({named.get("Id", ""): named.get("Target", "")})
    office.parse_xml(parser, relationships)
    return links
