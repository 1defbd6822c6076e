"""One XML part of a Word file as a tree that knows its offsets, so that it can be changed by splices."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from ledger_lint.manuscript.readers import office
from ledger_lint.text.decoding import Encoding
from ledger_lint.text.splices import Splice, spliced

_DEEPEST = 250


@dataclass(eq=False, slots=True)
class Node:
    tag: str
    attributes: dict[str, str]
    start: int
    end: int = 0
    text: str = ""
    children: "list[Node]" = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.tag.rpartition(":")[2]

    @property
    def prefix(self) -> str:
        """With its colon."""
        return self.tag.removesuffix(self.name)

    def get(self, attribute: str) -> str:
        return self.attributes.get(self.prefix + attribute, "")

    def child(self, name: str) -> "Node | None":
        return next((one for one in self.children if one.name == name), None)

    def walk(self) -> "Iterator[Node]":
        yield self
        for child in self.children:
            yield from child.walk()


class XmlPart:
    """Raises ValueError."""

    def __init__(self, data: bytes) -> None:
        self._encoding = Encoding.of(data)
        utf8 = self._encoding.decode(data).encode()
        self.source = utf8.decode("latin-1")
        """One character for each byte, since that is how the parser counts."""
        self._open = [Node("", {}, 0)]
        self._texts: list[list[str]] = [[]]
        """The pieces of each open node's text."""
        self._elements = 0
        self._parser = parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        office.parse_xml(parser, utf8)
        self.root = self._open[0].children[0]

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._open) > _DEEPEST:
            raise ValueError("its XML is nested too deeply")
        self._elements += 1
        if self._elements > office.MAX_ELEMENTS:
            raise ValueError(office.TOO_MANY_ELEMENTS)
        node = Node(tag, attributes, self._parser.CurrentByteIndex)
        self._open[-1].children.append(node)
        self._open.append(node)
        self._texts.append([])

    def _text(self, text: str) -> None:
        self._texts[-1].append(text)

    def _end(self, tag: str) -> None:
        """The parser stands before an end tag, but after an element that has none."""
        node, here = self._open.pop(), self._parser.CurrentByteIndex
        node.text = "".join(self._texts.pop())
        has_end_tag = node.children or node.text or self.source[here - 2 : here] != "/>"
        node.end = self.source.index(">", here) + 1 if has_end_tag else here

    def written(self, start: int, end: int) -> str:
        return self.source[start:end].encode("latin-1").decode()

    def appending(self, node: Node, xml: str) -> Splice:
        """Makes `xml` the node's last content."""
        if self.source[node.end - 2] == "/":
            return Splice(node.end - 2, node.end, f">{xml}</{node.tag}>")
        return Splice.at(self.source.rindex("<", 0, node.end), xml)

    def edited(self, splices: Iterable[Splice]) -> bytes:
        in_bytes = (one._replace(text=one.text.encode().decode("latin-1")) for one in splices)
        return self._encoding.encode(spliced(self.source, in_bytes).encode("latin-1").decode())
