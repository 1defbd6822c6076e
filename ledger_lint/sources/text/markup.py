"""The text that a reader sees in an HTML, XML or Markdown file."""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from ledger_lint.sources.model import LOWERED, RAISED
from ledger_lint.sources.text.source import Source
from ledger_lint.text.html.elements import Sight
from ledger_lint.text.html.parser import Element, Token, tokens

_NOTE_BODIES = frozenset(("fn", "note", "footnote", "fig", "table-wrap", "aside"))
_NOTE_CLASSES = re.compile(r"\b(sidenote|marginnote|ltx_note_outer)\b")
_UNTITLED = {"abstract": "\n\nAbstract\n", "ref-list": "\n\nReferences\n"}
"""Parts of a JATS article whose heading is often left to whoever displays it."""
_FRONT_TAGS = frozenset("title h1 nav footer address front teiheader ack".split())
_FRONT_NAMES = re.compile(
    r"(?!has|with|no)(?:[a-z]+[-_]+){0,3}(?:byline|affiliations?|keywords|copyright|how-to-cite)|contentinfo|ltx_authors"
)
_LONGEST_NAMED_FRONT = 5000
"""Characters of markup. A longer element with such a class may well hold the whole text."""
_BODY_NAMES = re.compile(r"abstract|note|summary|highlights")
"""These make an element part of the text even where it stands in front matter."""


class Markup:
    def __init__(self, source: str) -> None:
        runs = groupby(_pieces(source), key=itemgetter(0, 1))
        self._runs = [(is_note, sight, "".join(map(itemgetter(2), run))) for (is_note, sight), run in runs]
        self._runs.sort(key=itemgetter(0))

    def text(self, furthest: Sight = Sight.FOLDED) -> str:
        """The text up to that sight. Notes and floats come last, since they may be written in a sentence."""
        return "".join(text for _, sight, text in self._runs if sight <= furthest)


def source_of(source: str, is_guessed: bool) -> Source:
    """A page, unfolded and folded. With its hidden text, or without its buttons, it is in doubt."""
    markup = Markup(source)
    shown = list(dict.fromkeys(map(markup.text, (Sight.FOLDED, Sight.LIKELY))))
    others = [text for text in map(markup.text, (Sight.HIDDEN, Sight.SEEN)) if text not in shown]
    doubtful = Source(others, is_paged=False, has_lines=False) if others else None
    return Source(
        shown, is_paged=False, has_lines=False, is_guessed=is_guessed, doubtful=doubtful, markup=source
    )


def markup_text(source: str) -> str:
    return Markup(source).text()


def front_and_body(source: str) -> tuple[str, str]:
    """The text of the elements that hold front matter or a site's menus, and that of all others."""
    pieces: list[tuple[str, Element | None]] = []
    fronts: list[Element | None] = [None]
    for token in tokens(source):
        if token.kind == "start":
            fronts.append(_front_of(token.element, fronts[-1]))
        elif token.kind == "end":
            fronts.pop()
        elif token.kind == "text" and token.element.sight <= Sight.FOLDED:
            pieces.append((token.text, fronts[-1]))
    texts: tuple[list[str], list[str]] = [], []
    for text, front in pieces:
        texts[front is None or _may_hold_the_text(front)].append(text)
    return "".join(texts[0]), "".join(texts[1])


def _may_hold_the_text(element: Element) -> bool:
    lacks_end_tag = element.end == element.content_end
    return lacks_end_tag or (
        element.tag not in _FRONT_TAGS and element.end - element.start > _LONGEST_NAMED_FRONT
    )


def _front_of(element: Element, outer: Element | None) -> Element | None:
    """The element that makes this one front matter, if any does."""
    names = f"{element.attributes.get('class', '')} {element.attributes.get('role', '')}".lower()
    if element.tag in ("body", "main", "article") or "abstract" in element.tag or _BODY_NAMES.search(names):
        return None
    is_front = element.tag in _FRONT_TAGS or any(map(_FRONT_NAMES.fullmatch, names.split()))
    return outer or (element if is_front else None)


def markdown_text(source: str) -> str:
    from markdown_it import MarkdownIt

    marked = re.sub(r"\[\^[^\]\s]{1,40}\](?!:)", "<sup>*</sup>", source)
    return markup_text(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(marked))


def _pieces(source: str) -> Iterator[tuple[bool, Sight, str]]:
    """Each piece of text, after whether it is part of a note, and its sight."""
    note: Element | None = None
    for token in tokens(source):
        element = token.element
        if token.kind == "start" and not note and _is_note(element):
            note = element
            yield True, Sight.SEEN, "\n"
        if element.sight < Sight.NEVER and (text := _text_of(token)):
            yield note is not None, element.sight, text
        if token.kind == "end" and element is note:
            note = None


def _is_note(element: Element) -> bool:
    return element.tag in _NOTE_BODIES or bool(_NOTE_CLASSES.search(element.attributes.get("class", "")))


def _text_of(token: Token) -> str:
    if token.kind in ("text", "comment"):
        return token.text if token.kind == "text" else ""
    if token.element.tag == "sup":
        return RAISED if token.kind == "start" else LOWERED
    heading = _UNTITLED.get(token.element.tag, "") if token.kind == "start" else ""
    return "" if token.element.is_inline else f"{heading}\n"
