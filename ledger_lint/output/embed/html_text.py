"""The words that a web page shows, each tied to its place in the page's source."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from ledger_lint.output.embed.letters import UNKNOWN, Span
from ledger_lint.output.embed.printed import Printed
from ledger_lint.output.web_page import Element, Text, WebPage

_UNSEEN = re.compile("script|style|title|template|textarea|select|noscript|iframe|svg|nav|rt")
_INLINE = re.compile(
    "a|abbr|b|bd[io]|big|cite|code|data|del|dfn|em|font|i|ins|kbd|label|mark|q|ruby|s|samp|small|span|strong"
    "|su[bp]|time|tt|u|var|wbr"
)
_HOLDS_NO_TEXT = re.compile("[uod]l|table|thead|tbody|tfoot|tr|colgroup|html|head")
_ASIDES = ("citation", "footnote-ref", "sidenote", "marginnote", "column-margin")
_ENTITY = re.compile(r"&#?\w+;?")


class _Standing(NamedTuple):
    """What an element's ancestors make of its text."""

    is_unseen: bool = False
    is_aside: bool = False
    formula: Element | None = None
    link: Element | None = None
    block: Element | None = None


class Piece(NamedTuple):
    """Of one text node, by offsets in the source."""

    start: int
    end: int
    link: Element | None


class _Run(NamedTuple):
    text: Text
    link: Element | None
    offsets: list[int] | None
    """For each character and the end, its offset in the source. None if the text has no entity."""

    def offset(self, index: int) -> int:
        return self.offsets[index] if self.offsets else self.text.start + index


class PageText:
    def __init__(self, page: WebPage) -> None:
        self._source = page.source
        self._parts: list[str] = []
        self._length = 0
        self._runs: list[_Run] = []
        self._spans: list[Span] = []
        self._asides: list[Span] = []
        standings: dict[Element | None, _Standing] = {None: _Standing()}
        for element in page.elements:
            standings[element] = _standing(element, standings[element.parent])
        breaks = [element.start for element in page.elements if not _INLINE.fullmatch(element.tag)]
        last, last_end = _Standing(), 0
        for text in (one for one in page.texts if not standings[one.parent].is_unseen):
            standing = standings[text.parent]
            has_break = bisect_left(breaks, last_end) < bisect_left(breaks, text.start)
            if has_break or standing.block is not last.block:
                self._add(" ")
            if standing.formula is None:
                self._add_text(text, standing)
            elif standing.formula is not last.formula:
                self._add(UNKNOWN)
            last, last_end = standing, text.end
        self.printed = Printed("".join(self._parts), self._asides)

    def _add(self, characters: str) -> Span:
        self._parts.append(characters)
        self._length += len(characters)
        return Span(self._length - len(characters), self._length)

    def _add_text(self, text: Text, standing: _Standing) -> None:
        written = self._source[text.start : text.end]
        shown, offsets = _unescaped(written, text.start) if "&" in written else (written, None)
        span = self._add(shown)
        if standing.is_aside:
            self._asides.append(span)
        if not (text.parent and _HOLDS_NO_TEXT.fullmatch(text.parent.tag)):
            self._runs.append(_Run(text, standing.link, offsets))
            self._spans.append(span)

    def pieces(self, span: Span) -> Iterator[Piece]:
        first = max(bisect_right(self._spans, span.start, key=lambda one: one.start) - 1, 0)
        for run, own in zip(self._runs[first:], self._spans[first:], strict=True):
            if own.start >= span.end:
                return
            start, end = max(span.start, own.start) - own.start, min(span.end, own.end) - own.start
            if start < end:
                yield Piece(run.offset(start), run.offset(end), run.link)


def _standing(element: Element, outer: _Standing) -> _Standing:
    attributes = element.attributes
    is_formula = element.tag in ("math", "mjx-container") or any(map(element.has_class, ("math", "katex")))
    is_aside = element.tag == "sup" or "data-cites" in attributes or any(map(element.has_class, _ASIDES))
    return _Standing(
        is_unseen=outer.is_unseen or bool(_UNSEEN.fullmatch(element.tag)) or "hidden" in attributes,
        is_aside=outer.is_aside or is_aside or attributes.get("href", "").startswith("#"),
        formula=outer.formula or (element if is_formula else None),
        link=outer.link or (element if element.tag in ("a", "button") else None),
        block=outer.block if _INLINE.fullmatch(element.tag) else element,
    )


def _unescaped(written: str, start: int) -> tuple[str, list[int]]:
    shown, offsets, done = "", list[int](), 0
    for entity in _ENTITY.finditer(written):
        if (characters := unescape(entity[0])) != entity[0]:
            shown += written[done : entity.start()] + characters
            offsets += [
                *range(start + done, start + entity.start()),
                *[start + entity.start()] * len(characters),
            ]
            done = entity.end()
    return shown + written[done:], [*offsets, *range(start + done, start + len(written) + 1)]
