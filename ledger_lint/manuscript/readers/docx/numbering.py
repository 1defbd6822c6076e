"""The numbers that Word counts by itself. The text of a numbered paragraph does not hold its own."""

import re
from collections import Counter

from ledger_lint.manuscript.readers.docx.package import Package
from ledger_lint.manuscript.readers.docx.xml_part import Node
from ledger_lint.text.decoding import decode_exactly

_FIRST_LEVEL = r"(?s)<\w+:lvl .*?</\w+:lvl>"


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
