"""One XML part of a Word file, streamed as elements that know their offsets, and changed by splices."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from xml.parsers import expat

from ledger_lint.text.decoding import Encoding
from ledger_lint.text.splices import Splice, spliced

_MOST_ELEMENTS = 1_500_000
_DEEPEST = 10_000
_KEPT_PROPERTIES = frozenset(
    "alias del ilvl moveFrom numId pStyle rPrChange strike tag vanish vertAlign".split()
)


@dataclass(eq=False, slots=True)
class Node:
    """An element. It does not hold its children, so what nobody keeps is freed. Offsets count bytes."""

    tag: str
    name: str
    """The tag without its prefix."""
    attributes: dict[str, str]
    parent: "Node | None"
    start: int
    end: int = 0
    text: str = ""
    """Of an element without children."""
    first_child: int | None = None
    last_child: int | None = None
    """Where those start. Properties do not count."""
    properties: tuple[tuple[str, str], ...] = ()
    """The name and value of what its `rPr`, `pPr` or the like holds, as far as we have a use for it."""

    @property
    def prefix(self) -> str:
        """With its colon."""
        return self.tag.removesuffix(self.name)

    def get(self, attribute: str) -> str:
        return self.attributes.get(self.prefix + attribute, "")

    def setting(self, name: str) -> str | None:
        """The value of one of its properties, which may be empty. None if it lacks that."""
        return dict(self.properties).get(name) if self.properties else None


Handler = Callable[[Node], object]


class XmlPart:
    """Raises ValueError."""

    def __init__(self, data: bytes) -> None:
        self._encoding = Encoding.of(data)
        try:
            self.utf8 = data if self._encoding == Encoding() else self._encoding.decode(data).encode()
        except UnicodeError:
            raise ValueError("its XML is damaged") from None

    def parse(self, on_start: Handler, on_end: Handler) -> Node:
        """The root, after each element has been handed over as it starts and as it ends."""
        return _Parser(self.utf8, on_start, on_end).root

    def outline(self) -> tuple[Node, list[Node]]:
        """The root and its children."""
        children: list[Node] = []

        def keep(node: Node) -> None:
            if node.parent and not node.parent.parent:
                children.append(node)

        return self.parse(keep, lambda _: None), children

    def appending(self, node: Node, xml: str) -> Splice:
        """The splice that makes `xml` the node's last content."""
        if self.utf8.endswith(b"/>", 0, node.end):
            return Splice(node.end - 2, node.end, f">{xml}</{node.tag}>")
        return Splice.at(self.utf8.rindex(b"<", 0, node.end), xml)

    def edited(self, splices: Iterable[Splice]) -> bytes:
        # Latin-1 has one character for each byte, which is how the offsets count.
        in_bytes = (one._replace(text=one.text.encode().decode("latin-1")) for one in splices)
        utf8 = spliced(self.utf8.decode("latin-1"), in_bytes).encode("latin-1")
        return utf8 if self._encoding == Encoding() else self._encoding.encode(utf8.decode())


class _Parser:
    """Most elements of a Word file are formatting, and those become no nodes."""

    def __init__(self, utf8: bytes, on_start: Handler, on_end: Handler) -> None:
        self._utf8, self._on_start, self._on_end = utf8, on_start, on_end
        self._open: list[Node] = []
        self._texts: list[str] = []
        self._elements = self._property_depth = 0
        self._is_childless = False
        self._expat = parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._texts.append
        parser.StartDoctypeDeclHandler = _refuse_doctype
        try:
            parser.Parse(utf8, True)
        except expat.ExpatError:
            raise ValueError("its XML is damaged") from None
        finally:
            del self._expat  # it refers back to this object, which would keep the file's bytes alive

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        if self._elements > _MOST_ELEMENTS:
            raise ValueError(f"it has more than {_MOST_ELEMENTS:,} XML elements")
        prefix, _, name = tag.rpartition(":")
        if self._property_depth or (name.endswith("Pr") and self._open):
            self._property_depth += 1
            self._is_childless = False
            if name in _KEPT_PROPERTIES:
                self._keep_property(name, attributes.get(f"{prefix}:val", ""))
            return
        if len(self._open) > _DEEPEST:
            raise ValueError("its XML is nested too deeply")
        parent = self._open[-1] if self._open else None
        node = Node(tag, name, attributes, parent, self._expat.CurrentByteIndex)
        if parent:
            parent.first_child, parent.last_child = parent.first_child or node.start, node.start
        else:
            self.root = node
        self._open.append(node)
        self._texts.clear()
        self._is_childless = True
        self._on_start(node)

    def _keep_property(self, name: str, value: str) -> None:
        """What follows `rPrChange` is the format before a tracked change."""
        owner = self._open[-1]
        if owner.setting("rPrChange") is None and owner.setting(name) is None:
            owner.properties += ((name, value),)

    def _end(self, tag: str) -> None:
        if self._property_depth:
            self._property_depth -= 1
            return
        node, here = self._open.pop(), self._expat.CurrentByteIndex
        if self._is_childless:
            node.text = "".join(self._texts)
        # The parser stands before an end tag, but after an element that has none.
        is_empty = self._is_childless and not node.text and self._utf8.endswith(b"/>", 0, here)
        node.end = here if is_empty else self._utf8.index(b">", here) + 1
        self._is_childless = False
        self._on_end(node)


def _refuse_doctype(*_: object) -> None:
    raise ValueError("it declares a document type, which Word never does")
