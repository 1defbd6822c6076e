"""Turns a page into tags and text, each with its offsets, in one pass that keeps only the open elements.

Python's `html.parser` gives no offsets, takes hours over some pages, and differs between versions on
`<title>` and CDATA, which articles in XML are full of.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from html import unescape
from typing import Literal, NamedTuple

from ledger_lint.text.html.elements import EMPTY, ENDED_BY, INLINE, RAW, Sight
from ledger_lint.text.html.visibility import Visibility

# Whatever starts to match is taken, even if it never ends, so that no part of a page is scanned twice.
_MARKUP = re.compile(
    r"""  <(?P<slash>/?) (?P<tag>[a-zA-Z][^\s/<>]*+)              # <p title="a > b">, or the text `a<b`
          (?P<attributes> (?: [^<>=]++ | =\s*+"[^"]*+" | =\s*+'[^']*+' | = )*+ ) (?P<closed>>)?
        | (?P<entity> &\#?\w{1,32};? )                            # &amp;
        | <!-- (?P<comment>.*?) (?:-->|\Z)
        | <!\[CDATA\[ (?P<literal>.*?) (?:\]\]>|\Z)
        | <[!?] [^>]*+ >?                                         # <!DOCTYPE html>""",
    re.VERBOSE | re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""([^\s/=]+)(?:\s*+=\s*+(?:"([^"]*)"|'([^']*)'|(\S*)))?""")
_END_OF_RAW = {tag: re.compile(rf"(?i)</{tag}[\s/>]|\Z") for tag in RAW}
_DEEPEST = 10_000


@dataclass(eq=False, slots=True)
class Element:
    """The offsets of its end are set when it ends. Without an end tag, `content_end` is `end`."""

    tag: str
    attributes: dict[str, str]
    start: int
    content_start: int
    content_end: int
    end: int
    sight: Sight = Sight.SEEN
    is_inline: bool = False

    def has_class(self, name: str) -> bool:
        return name in self.attributes.get("class", "").split()


class Token(NamedTuple):
    kind: Literal["start", "end", "text", "comment"]
    element: Element
    """The one that starts or ends, or that holds the text."""
    start: int
    end: int
    text: str = ""
    """As it is written, unless it is an entity: each of those is a token of its own."""


def tokens(source: str) -> Iterator[Token]:
    """The page's tokens in order. Every element that starts also ends. A script's content gives none."""
    tree, done = _Tree(source), 0
    while found := _MARKUP.search(source, done):
        start, end = found.span()
        if start > done:
            yield Token("text", tree.open[-1], done, start, source[done:start])
        kind, done = found.lastgroup, end
        if kind == "closed":
            tag = found["tag"].lower().rpartition(":")[2]
            is_empty = tag in EMPTY or source[end - 2] == "/"
            yield from tree.end(tag, start, end) if found["slash"] else tree.start(tag, found, is_empty)
            if tag in RAW and not (found["slash"] or is_empty):
                done = next(_END_OF_RAW[tag].finditer(source, end)).start()
        elif kind in ("comment", "literal"):
            yield Token(
                "comment" if kind == "comment" else "text", tree.open[-1], *found.span(kind), found[kind]
            )
        elif kind:
            yield Token(
                "text", tree.open[-1], start, end, unescape(found[0]) if kind == "entity" else found[0]
            )
    if done < len(source):
        yield Token("text", tree.open[-1], done, len(source), source[done:])
    while len(tree.open) > 1:
        yield tree.close(len(source), len(source))


def value_span(source: str, element: Element, name: str) -> tuple[int, int]:
    """Where the value of one of the element's attributes is written."""
    written = _ATTRIBUTE.finditer(source, element.start, element.content_start - 1)
    found = next(one for one in written if one[1].lower() == name)
    return (
        found.span(found.lastindex) if found.lastindex and found.lastindex > 1 else (found.end(), found.end())
    )


def _attributes(written: str) -> dict[str, str]:
    """The first of two with one name counts."""
    found = reversed(_ATTRIBUTE.findall(written))
    return {name.lower(): unescape(double or single or bare) for name, double, single, bare in found}


class _Tree:
    """The open elements. It supplies the end tags that HTML lets a page leave out."""

    def __init__(self, source: str) -> None:
        self._visibility = Visibility(source)
        self.open = [Element("", {}, 0, 0, len(source), len(source))]
        self._blocks = self.open.copy()
        """Those that are not inline."""
        self._counts: defaultdict[str, int] = defaultdict(int)

    def start(self, tag: str, found: re.Match[str], is_empty: bool) -> Iterator[Token]:
        start, end = found.span()
        while tag in ENDED_BY.get(self._blocks[-1].tag, ()) or self._ends_innermost(tag):
            yield self.close(start, start)
        attributes = _attributes(found["attributes"]) if found["attributes"] else {}
        sight = max(self.open[-1].sight, self._sight_of(tag, attributes))
        is_inline = tag in INLINE or (self._counts["math"] > 0 and tag != "mtd")
        element = Element(tag, attributes, start, end, end, end, sight, is_inline)
        yield Token("start", element, start, end)
        if is_empty:
            yield Token("end", element, end, end)
            return
        self.open.append(element)
        self._counts[tag] += 1
        if not is_inline:
            self._blocks.append(element)

    def _ends_innermost(self, tag: str) -> bool:
        """The parts of a ruby need no end tag either. The limit on depth bounds the memory."""
        return (tag in ("rb", "rp", "rt") and self.open[-1].tag in ("rb", "rp", "rt")) or len(
            self.open
        ) > _DEEPEST

    def _sight_of(self, tag: str, attributes: dict[str, str]) -> Sight:
        if tag in ("title", "desc") and self._counts["svg"]:
            return Sight.NEVER
        if tag == "s" and self._counts["tei"]:  # a sentence there, and not struck out
            return Sight.SEEN
        return self._visibility.sight_of(tag, attributes)

    def end(self, tag: str, start: int, end: int) -> Iterator[Token]:
        """An end tag that closes nothing, such as `</br>`, counts as an empty element."""
        if self._counts.get(tag):
            while self.open[-1].tag != tag:
                yield self.close(start, start)
            yield self.close(start, end)
        elif tag not in INLINE:
            element = Element(tag, {}, start, start, start, end, self.open[-1].sight)
            yield from (Token("start", element, start, start), Token("end", element, start, end))

    def close(self, start: int, end: int) -> Token:
        element = self.open.pop()
        element.content_end, element.end = start, end
        self._counts[element.tag] -= 1
        if not element.is_inline:
            self._blocks.pop()
        return Token("end", element, start, end)
