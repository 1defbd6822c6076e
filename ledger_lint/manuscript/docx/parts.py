"""Streams one XML part of a Word file into a flat list of what it prints."""

import re
from collections.abc import Callable
from typing import NamedTuple
from xml.parsers import expat

_MAX_ELEMENTS = 1_500_000
_LEFT_OUT = frozenset(("del", "moveFrom", "Fallback", "pPrChange", "rPrChange", "tabs", "rt"))
_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_NOTES = ("footnote", "endnote", "comment")
_CITING = re.compile(
    r"\s*(?:ADDIN\s+(?:ZOTERO_ITEM|(?:Mendeley\S* )?CSL_CITATION|EN\.CITE|CitaviPlaceholder)|CITATION\s)"
)
_GENERATED_LIST = re.compile(r"\s*(?:ADDIN\s.{0,60}(?i:BIBL|REFLIST)|BIBLIOGRAPHY|TOC\s)|MENDELEY_BIBL")


class Event(NamedTuple):
    kind: str
    """`text`, `paragraph` (its end), `bookmark`, `field`, `box`, `box-end`, or the kind of a note's mark."""
    value: str = ""
    data: str = ""
    """A field's binary part, in Base64."""


class Field:
    def __init__(self, code: str = "") -> None:
        self.code = [code]
        self.data: list[str] = []
        self.is_settled = False
        self.hides = False


class Part:
    """Tracked changes are read as if accepted. Raises ValueError."""

    def __init__(self, xml: bytes) -> None:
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
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = self._text, _refuse_doctype
        try:
            parser.Parse(xml, True)
        except (expat.ExpatError, LookupError):
            raise ValueError("its XML is damaged") from None
        if self._hiding:
            raise ValueError("a citation field is never closed")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        if self._elements > _MAX_ELEMENTS:
            raise ValueError(f"it has more than {_MAX_ELEMENTS:,} XML elements")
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
        field.hides = cites or bool(_GENERATED_LIST.match(code))
        self._hiding += field.hides

    def _close(self, stack: list[Field]) -> None:
        if stack:
            self._settle(stack[-1])
            self._hiding -= stack.pop().hides

    def _end(self, tag: str) -> None:
        name, self._inside = tag.rpartition(":")[2], ""
        if self._left_out:
            self._left_out -= 1
        elif name == "p":
            self._events.append(Event("joined" if self._joins_next else "paragraph"))
            self._joins_next = False
        elif name == "pPr":
            self._in_properties = False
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
            self._events.append(Event(kind, value))


def _refuse_doctype(*_: object) -> None:
    raise ValueError("it declares a document type, which Word never does")
