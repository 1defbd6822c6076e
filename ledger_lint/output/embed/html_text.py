"""The words that a web page shows, each tied to its place in the page's source."""

from bisect import bisect_right
from typing import NamedTuple

from ledger_lint.output.embed.printed import Printed
from ledger_lint.output.web_page import WebPage
from ledger_lint.text.html.elements import Sight
from ledger_lint.text.html.parser import Element, Token, tokens
from ledger_lint.text.matching import UNKNOWN, Span

_PASSED_OVER = frozenset("nav select svg textarea title".split())
"""A `<mark>` would spoil these, and a table of contents only repeats the headings."""
_HOLDS_NO_TEXT = frozenset("colgroup dl head html ol table tbody tfoot thead tr ul".split())
_ASIDES = ("citation", "footnote-ref", "sidenote", "marginnote", "column-margin")


class _Standing(NamedTuple):
    """What an element and its ancestors make of its text."""

    is_unseen: bool = False
    is_aside: bool = False
    formula: Element | None = None
    link: Element | None = None


class Piece(NamedTuple):
    """Text with no tag inside it, by offsets in the source."""

    start: int
    end: int
    link: Element | None


class PageText:
    def __init__(self, page: WebPage) -> None:
        self._parts: list[str] = []
        self._length = 0
        self._runs: list[tuple[Span, Piece]] = []
        """Each token of text that may be marked: where it is printed, and where it is written."""
        self._asides: list[Span] = []
        standings = [_Standing()]
        for token in tokens(page.source):
            if token.kind == "start":
                standings.append(_standing(token.element, standings[-1]))
            standing = standings.pop() if token.kind == "end" else standings[-1]
            if not standing.is_unseen:
                self._read(token, standing)
        self.printed = Printed("".join(self._parts), self._asides)

    def _read(self, token: Token, standing: _Standing) -> None:
        if standing.formula:
            if token.kind == "start" and token.element is standing.formula:
                self._add(UNKNOWN)
        elif token.kind == "text":
            span = self._add(token.text)
            if standing.is_aside:
                self._asides.append(span)
            if token.element.tag not in _HOLDS_NO_TEXT:
                self._runs.append((span, Piece(token.start, token.end, standing.link)))
        elif token.kind != "comment" and not token.element.is_inline:
            self._add(" ")

    def _add(self, characters: str) -> Span:
        self._parts.append(characters)
        self._length += len(characters)
        return Span(self._length - len(characters), self._length)

    def pieces(self, span: Span) -> list[Piece]:
        """Where a span of the printed text is written. An entity is taken whole."""
        pieces: list[Piece] = []
        first = bisect_right(self._runs, span.start, key=lambda run: run[0].end)
        last = bisect_right(self._runs, span.end - 1, key=lambda run: run[0].start)
        for printed, (start, end, link) in self._runs[first:last]:
            if end - start == printed.end - printed.start:
                start += max(span.start - printed.start, 0)
                end -= max(printed.end - span.end, 0)
            if pieces and pieces[-1].end == start:
                start = pieces.pop().start
            pieces.append(Piece(start, end, link))
        return pieces


def _standing(element: Element, outer: _Standing) -> _Standing:
    attributes = element.attributes
    is_formula = element.tag in ("math", "mjx-container") or any(map(element.has_class, ("math", "katex")))
    is_aside = element.tag == "sup" or "data-cites" in attributes or any(map(element.has_class, _ASIDES))
    return _Standing(
        is_unseen=outer.is_unseen or element.tag in _PASSED_OVER or element.sight > Sight.FOLDED,
        is_aside=outer.is_aside or is_aside or attributes.get("href", "").startswith("#"),
        formula=outer.formula or (element if is_formula else None),
        link=outer.link or (element if element.tag in ("a", "button") else None),
    )
