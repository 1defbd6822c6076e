"""The text that a reader sees in an HTML, XML or Markdown file."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from html import escape
from itertools import chain, groupby
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from ledger_lint.sources.model import LOWERED, RAISED
from ledger_lint.sources.text import tex
from ledger_lint.sources.text.formulas import Formula, best_copies, with_formulas
from ledger_lint.sources.text.source import Source
from ledger_lint.text.html.elements import Sight
from ledger_lint.text.html.parser import Element, Token, tokens

if TYPE_CHECKING:
    from markdown_it.rules_inline import StateInline

_CODE = frozenset(("code", "pre", "kbd", "samp", "tt", "monospace", "preformat"))
_RAISING = re.compile(r"(?i)(?<!\S)(?:sup|super|superscript|(?:doc-)?noteref)(?!\S)|vertical-align:\s*super")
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


class _Piece(NamedTuple):
    is_note: bool
    sight: Sight
    is_code: bool
    content: str | Formula


Spell = Callable[[Formula], str]


def _shown(formula: Formula) -> str:
    return tex.shown(formula.tex)


def _marked(formula: Formula) -> str:
    return tex.OPENS + _shown(formula) + tex.CLOSES


def _written(formula: Formula) -> str:
    return formula.written


class Markup:
    def __init__(self, source: str) -> None:
        self._runs = sorted(_runs(_without_copies(_pieces(source))), key=attrgetter("is_note"))

    def text(self, furthest: Sight = Sight.FOLDED, spell: Spell = _shown) -> str:
        """The text up to that sight. Notes and floats come last, since they may be written in a sentence."""
        seen = (run.content for run in self._runs if run.sight <= furthest)
        return "".join(one if isinstance(one, str) else spell(one) for one in seen)


def source_of(source: str, is_guessed: bool) -> Source:
    """A page, unfolded and folded. With its hidden text, or without its buttons, it is in doubt."""
    markup = Markup(source)
    shown = list(dict.fromkeys(map(markup.text, (Sight.FOLDED, Sight.LIKELY))))
    others = [text for text in map(markup.text, (Sight.HIDDEN, Sight.SEEN)) if text not in shown]
    unpaged = partial(Source, is_paged=False, has_lines=False, is_guessed=is_guessed, markup=source)
    page = unpaged(shown, doubtful=Source(others, is_paged=False, has_lines=False) if others else None)
    if tex.OPENS in (marked := markup.text(spell=_marked)):
        page.with_formulas_marked, page.with_tex = marked, unpaged([markup.text(spell=_written)])
    return page


def source_of_markdown(source: str, is_guessed: bool) -> Source:
    """A quote may have been copied from the rendered page or from the file itself."""
    markup = Markup(_rendered(source))
    unpaged = partial(Source, is_paged=False, has_lines=False, is_guessed=is_guessed)
    page = unpaged([markup.text(), tex.replaced(source, tex.shown)])
    if page.pages[1] != source or "<math" in source:
        page.with_formulas_marked = markup.text(spell=_marked)
        page.with_tex = unpaged([markup.text(spell=_written), source])
    return page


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
    front, body = list[str](), list[str]()
    for text, element in pieces:
        (body if element is None or _may_hold_the_text(element) else front).append(text)
    return "".join(front), "".join(body)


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


def _rendered(markdown: str) -> str:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.inline.ruler.before("escape", "formula", _formula_rule)
    return str(parser.render(re.sub(r"\[\^[^\]\s]{1,40}\](?!:)", "<sup>*</sup>", markdown)))


def _formula_rule(state: "StateInline", is_silent: bool) -> bool:
    """Keeps a formula's `_`, `*` and `\\` from being read as Markdown."""
    found = tex.formula_at(state.src, state.pos)
    if not found or found.end() > state.posMax:
        return False
    if not is_silent:
        state.push("html_inline", "", 0).content = f"<tex-math>{escape(found[0])}</tex-math>"
    state.pos = found.end()
    return True


def _pieces(source: str) -> Iterator[_Piece]:
    note: Element | None = None
    open_code = 0
    raised: list[Element] = []
    for token in with_formulas(source):
        if isinstance(token, Formula):
            yield _Piece(note is not None, token.sight, False, token)
            continue
        element, text = token.element, _text_of(token)
        if token.kind == "start":
            if not note and _is_note(element):
                note = element
                yield _Piece(True, Sight.SEEN, False, "\n")
            if not raised and _is_raised(element):
                raised, text = [element], RAISED
        elif token.kind == "end" and element in raised:
            raised, text = [], LOWERED
        if element.tag in _CODE:
            open_code += {"start": 1, "end": -1}.get(token.kind, 0)
        if text and element.sight < Sight.NEVER:
            yield _Piece(note is not None, element.sight, open_code > 0, text)
        if token.kind == "end" and element is note:
            note = None


def _without_copies(pieces: Iterable[_Piece]) -> Iterator[_Piece]:
    """Each formula once."""
    waiting: list[_Piece] = []
    for piece in chain(pieces, [_Piece(False, Sight.NEVER, False, "")]):
        if isinstance(piece.content, Formula) or (waiting and piece.content.isspace()):
            waiting.append(piece)
            continue
        if waiting:
            best = iter(best_copies([one.content for one in waiting if isinstance(one.content, Formula)]))
            for one in waiting:
                if isinstance(one.content, str):
                    yield one
                elif copy := next(best):
                    yield one._replace(sight=copy.sight, content=copy)
            waiting = []
        yield piece


def _runs(pieces: Iterable[_Piece]) -> Iterator[_Piece]:
    """With alike pieces of text joined and then parted at their TeX, in which tags and entities may stand."""
    for (*_, is_text), run in groupby(pieces, lambda one: (*one[:3], isinstance(one.content, str))):
        if not is_text:
            yield from run
            continue
        first = next(run)
        text = "".join(str(one.content) for one in chain([first], run))
        for at, part in enumerate([text] if first.is_code else tex.split(text)):
            yield first._replace(content=Formula(part, part) if at % 2 else part)


def _is_raised(element: Element) -> bool:
    styles = (element.attributes.get(name, "") for name in ("class", "style", "rend", "epub:type", "role"))
    return element.tag == "sup" or bool(
        element.attributes and element.is_inline and _RAISING.search(" ".join(styles))
    )


def _is_note(element: Element) -> bool:
    return element.tag in _NOTE_BODIES or bool(_NOTE_CLASSES.search(element.attributes.get("class", "")))


def _text_of(token: Token) -> str:
    if token.element.tag in ("inline-formula", "alternatives") and token.text.isspace():
        return ""  # only the layout of the XML
    if token.kind in ("text", "comment"):
        return token.text if token.kind == "text" else ""
    heading = _UNTITLED.get(token.element.tag, "") if token.kind == "start" else ""
    return "" if token.element.is_inline else f"{heading}\n"
