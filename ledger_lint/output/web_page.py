"""A web page as it is written, so that things can be put into it and all else stays as it was."""

import codecs
from collections.abc import Iterable

from ledger_lint.errors import Refused
from ledger_lint.text.decoding import decode, is_binary
from ledger_lint.text.html.parser import Element, tokens
from ledger_lint.text.splices import Splice, spliced


class WebPage:
    def __init__(self, data: bytes, name: str) -> None:
        if is_binary(data):
            raise Refused(f"{name} is not a web page.")
        self.source = decode(data).text
        # A byte order mark outranks the encoding that a page declares, so that can stay as it is.
        self._mark = b"" if self.source.encode(errors="replace") == data else codecs.BOM_UTF8
        starts = (token for token in tokens(self.source) if token.kind == "start")
        self.elements = [token.element for token in starts if token.end > token.start]
        """Those that have a start tag."""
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
