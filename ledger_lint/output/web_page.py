"""A web page as it is written, so that things can be put into it and all else stays as it was."""

import codecs
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from html.parser import HTMLParser
from itertools import accumulate
from typing import NamedTuple

from ledger_lint.errors import Refused
from ledger_lint.text.decoding import decode, is_binary
from ledger_lint.text.splices import Splice, spliced

_VOID = frozenset("area base br col embed hr img input link meta param source track wbr".split())


@dataclass(eq=False)
class Element:
    """Offsets are in the page's source. One that is never closed ends with its parent."""

    tag: str
    attributes: dict[str, str]
    parent: "Element | None"
    start: int
    content_start: int
    content_end: int
    end: int

    def has_class(self, name: str) -> bool:
        return name in self.attributes.get("class", "").split()


class Text(NamedTuple):
    start: int
    end: int
    parent: Element | None


class WebPage:
    def __init__(self, data: bytes, name: str) -> None:
        if is_binary(data):
            raise Refused(f"{name} is not a web page.")
        self.source = decode(data).text
        # A byte order mark outranks the encoding that a page declares, so that can stay as it is.
        self._mark = b"" if self.source.encode(errors="replace") == data else codecs.BOM_UTF8
        parser = _Parser(self.source)
        try:
            parser.feed(self.source)
            parser.close()
        except (AssertionError, ValueError):
            raise Refused(f"{name} is too damaged to be read as a web page.") from None
        self.elements, self.texts = parser.elements, parser.texts
        self.by_id = {one.attributes["id"]: one for one in reversed(self.elements) if "id" in one.attributes}

    def first(self, tag: str) -> Element | None:
        return next((element for element in self.elements if element.tag == tag), None)

    def content_of(self, element: Element) -> str:
        return self.source[element.content_start : element.content_end]

    @property
    def body_end(self) -> int:
        holder = self.first("body") or self.first("html")
        return holder.content_end if holder else len(self.source)

    def marked_private(self, notice: str) -> list[Splice]:
        """Says so in the title, in a tag for search engines, and in a banner. `notice` is HTML."""
        head, title, body = self.first("head"), self.first("title"), self.first("body")
        if title and body and title.start > body.start:
            title = None  # it belongs to a drawing, not to the page
        if title:
            for_robots = title.end
        elif head:
            for_robots = head.content_start
        else:
            for_robots = self.body_end
        style = "margin:0 0 1em;padding:.5em 1em;font:14px/1.4 sans-serif;color:#fff;background:#b3261e"
        banner = f'<p role="note" style="{style}"><b>Private.</b> {notice}</p>'
        splices = [
            Splice.at(for_robots, '<meta name="robots" content="noindex">'),
            Splice.at(body.content_start if body else self.body_end, banner),
        ]
        if title and not self.content_of(title).startswith("Private: "):
            splices.append(Splice.at(title.content_start, "Private: "))
        return splices

    def edited(self, splices: Iterable[Splice]) -> bytes:
        """What is put in is made ASCII, so that it reads right in a page that declares no encoding."""
        plain = (one._replace(text=one.text.encode("ascii", "xmlcharrefreplace").decode()) for one in splices)
        return self._mark + spliced(self.source, plain).encode(errors="replace")


class _Parser(HTMLParser):
    def __init__(self, source: str) -> None:
        super().__init__()
        self.elements: list[Element] = []
        self.texts: list[Text] = []
        self._source = source
        self._line_starts = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
        self._open: list[Element] = []
        self._open_tags: Counter[str] = Counter()
        self._text_start: int | None = None

    def _here(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column

    def _end_text(self, end: int) -> int:
        if self._text_start is not None:
            self.texts.append(Text(self._text_start, end, self._open[-1] if self._open else None))
            self._text_start = None
        return end

    def handle_data(self, data: str) -> None:
        if self._text_start is None:
            self._text_start = self._here()

    def handle_comment(self, data: str) -> None:
        self._end_text(self._here())

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        start = self._end_text(self._here())
        end = start + len(self.get_starttag_text() or "")
        attributes = {name: value or "" for name, value in reversed(attrs)}
        self.elements.append(
            Element(tag, attributes, self._open[-1] if self._open else None, start, end, end, end)
        )

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_startendtag(tag, attrs)
        if tag not in _VOID:
            self._open.append(element := self.elements[-1])
            self._open_tags[tag] += 1
            element.content_end = element.end = len(self._source)

    def handle_endtag(self, tag: str) -> None:
        start = self._end_text(self._here())
        if self._open_tags[tag]:
            while (element := self._close_innermost()).tag != tag:
                element.content_end = element.end = start
            element.content_end, element.end = start, self._source.find(">", start) + 1

    def _close_innermost(self) -> Element:
        element = self._open.pop()
        self._open_tags[element.tag] -= 1
        return element

    def close(self) -> None:
        # As in a browser, a tag or comment that never ends takes the rest of the page.
        # Some versions of Python would instead try again at each `<`, which can take hours.
        if self.rawdata.startswith("<"):
            self._end_text(self._here())
        else:
            super().close()
            self._end_text(len(self._source))
