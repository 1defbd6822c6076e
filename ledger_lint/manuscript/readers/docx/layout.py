"""What Word shows by layout alone: the numbers of a list, and signs, without which a half reads 12."""

import re
from collections import Counter
from collections.abc import Iterator

from ledger_lint.manuscript.readers.docx.package import Package
from ledger_lint.manuscript.readers.docx.walk import Event, Origin
from ledger_lint.manuscript.readers.docx.xml_part import Node
from ledger_lint.text.decoding import decode_exactly

_AROUND = {
    "sup": ("^{", "}"),
    "sub": ("_{", "}"),
    "num": ("(", ")"),
    "den": ("/(", ")"),
    "rad": ("√(", ")"),
    "deg": ("[", "]"),
    "d": ("(", ")"),
}
"""By the element of a formula, what stands before and after it in one line of text."""
_DEEPEST = 50
_FIRST_LEVEL = r"(?s)<\w+:lvl .*?</\w+:lvl>"


class Layout:
    def __init__(self) -> None:
        self._open: list[Node] = []
        self._follows_figure = False

    def signs_before(self, event: Event, origin: Origin) -> Iterator[Event]:
        if origin.formula or self._open:
            around = list(_parts_around(origin))[::-1]
            closed = [_AROUND[one.name][1] for one in reversed(self._open) if one not in around]
            opened = [_AROUND[one.name][0] for one in around if one not in self._open]
            self._open = around
            yield Event("sign", "".join(closed + opened))
        if event.kind == "text" and (run := origin.node.parent):
            is_raised = run.setting("vertAlign") == "superscript"
            # An exponent without a sign is known as `Notation`.
            if is_raised and self._follows_figure and not event.data and re.match(r"[-−–]\d*\Z", event.value):
                yield Event("sign", "^")
            self._follows_figure = not is_raised and event.value[-1].isdigit()


def _parts_around(origin: Origin) -> Iterator[Node]:
    """From the innermost outwards."""
    node = origin.node.parent if origin.formula else None
    for _ in range(_DEEPEST):
        if node is None or node is origin.formula:
            return
        if node.name in _AROUND:
            yield node
        node = node.parent


class Numbering:
    """Only the first level of a list is counted, which is all that a reference list has."""

    def __init__(self, package: Package) -> None:
        styles, numbering = (
            decode_exactly(package.parts.get(one, b""), "replace") for one in package.formats
        )
        self._list_of_style = {id: _value("numId", xml) for id, xml in _elements("style", "styleId", styles)}
        kinds = dict(_elements("abstractNum", "abstractNumId", numbering))
        self._starts: dict[str, int] = {}
        for id, xml in _elements("num", "numId", numbering):
            level = re.search(_FIRST_LEVEL, kinds.get(_value("abstractNumId", xml), ""))
            if level and _value("numFmt", level[0]).startswith("decimal"):
                start = _value("startOverride", xml) or _value("start", level[0])
                self._starts[id] = int(start) if start.isdecimal() and len(start) < 9 else 1
        self._counted: Counter[str] = Counter()

    def number_of(self, paragraph: Node) -> str:
        """Empty if it has none. Paragraphs must be asked about in their order."""
        id = paragraph.setting("numId") or self._list_of_style.get(paragraph.setting("pStyle") or "", "")
        if id not in self._starts or paragraph.setting("ilvl") not in (None, "0"):
            return ""
        self._counted[id] += 1
        return str(self._starts[id] + self._counted[id] - 1)


def _elements(tag: str, attribute: str, xml: str) -> list[tuple[str, str]]:
    """The id and the content of each."""
    parts = (part.partition(f":{tag}>")[0] for part in re.split(rf"<\w+:{tag}(?= )", xml)[1:])
    return [(id[1], part) for part in parts if (id := re.match(rf'[^>]*:{attribute}="([^"]*)"', part))]


def _value(tag: str, xml: str) -> str:
    found = re.search(rf'<\w+:{tag} \w+:val="([^"]*)"', xml)
    return found[1] if found else ""
