"""The formulas of a page. One often comes in several copies: as MathML, as TeX, and drawn."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from ledger_lint.sources.model import UNREADABLE
from ledger_lint.sources.text import mathml, tex
from ledger_lint.text.html.elements import BLOCK, Sight
from ledger_lint.text.html.parser import Element, Token, tokens

_NAMES_MATHS = re.compile(r"(?i)math|katex|latex|formula|equation")
_MATHJAX = re.compile(r"\b(?:MathJax|mjx-container)")
_PICTURES = frozenset("img svg object graphic inline-graphic".split())
_ONLY_TEXT = re.compile(r"[^<]*+</")
_TEX_DOCUMENT = re.compile(r"(?s).*\\begin\{document\}|\\end\{document\}.*")


class Notation(IntEnum):
    """From the one that tells most surely what is shown."""

    MATHML = 0
    TEX = 1
    DRAWING = 2


class Formula(NamedTuple):
    tex: str
    written: str
    """As somebody would copy it from the file."""
    notation: Notation = Notation.TEX
    sight: Sight = Sight.SEEN


def with_formulas(source: str) -> Iterator[Token | Formula]:
    """The page's tokens, with one `Formula` for all those of an element that holds a copy of one."""
    stream, parents = tokens(source), [Element("", {}, 0, 0, 0, 0)]
    for token in stream:
        element = token.element
        if token.kind == "start" and (notation := _notation_of(element, parents[-1], source)) is not None:
            # Such an element may be withheld from screen readers, or be a script, and still be shown.
            is_hidden = Sight.LIKELY < element.sight < Sight.NEVER
            sight = element.sight if is_hidden else parents[-1].sight
            yield _formula(_whole(token, stream), notation, source)._replace(sight=sight)
            continue
        if token.kind == "start":
            parents.append(element)
        elif token.kind == "end":
            parents.pop()
        yield token


def best_copies(adjacent: Sequence[Formula]) -> list[Formula | None]:
    """For each of some formulas with no text between them: None if it repeats one in a better notation.

    That one is then as visible as its copies, since a page may hide MathML and show a picture of it.
    """
    best = min(one.notation for one in adjacent)
    sight = min((one.sight for one in adjacent if one.notation != best), default=Sight.NEVER)
    return [one._replace(sight=min(sight, one.sight)) if one.notation == best else None for one in adjacent]


def _notation_of(element: Element, parent: Element, source: str) -> Notation | None:
    tag, attributes = element.tag, element.attributes
    if tag == "math":
        return Notation.MATHML
    if tag == "script":
        return Notation.TEX if attributes.get("type", "").startswith("math/") else None
    if tag == "tex-math" or (tag == "formula" and "tex" in attributes.get("notation", "").lower()):
        return Notation.TEX
    if tag == "mjx-container" or ("class" in attributes and _MATHJAX.match(attributes["class"])):
        return Notation.DRAWING
    if tag in _PICTURES or (attributes.get("aria-hidden") == "true" and tag not in BLOCK):
        names = (f"{one.tag} {one.attributes.get('class', '')}" for one in (element, parent))
        return Notation.DRAWING if any(map(_NAMES_MATHS.search, names)) else None
    is_bare_tex = (
        tag == "span" and element.has_class("math") and _ONLY_TEXT.match(source, element.content_start)
    )
    return Notation.TEX if is_bare_tex else None


def _whole(start: Token, rest: Iterator[Token]) -> list[Token]:
    """The tokens of the element that starts."""
    own = [start]
    while not (own[-1].kind == "end" and own[-1].element is start.element):
        own.append(next(rest))
    return own


def _formula(own: list[Token], notation: Notation, source: str) -> Formula:
    element = own[0].element
    script = source[element.content_start : element.content_end] if element.tag == "script" else ""
    rest = tokens(script) if "mml" in element.attributes.get("type", "") else iter(own)
    if math := next((one for one in rest if one.kind == "start" and one.element.tag == "math"), None):
        inner = _whole(math, rest)
        as_tex = mathml.tex_of(inner)
        annotation = "".join(one.text for one in inner if one.element.tag == "annotation")
        dollars = "$$" if math.element.attributes.get("display") == "block" else "$"
        return Formula(dollars + as_tex + dollars, f"${annotation or as_tex}$", Notation.MATHML)
    text = script or "".join(one.text for one in own if one.kind == "text")
    if notation == Notation.DRAWING:
        return Formula(UNREADABLE + text, UNREADABLE + text, notation)
    text = _TEX_DOCUMENT.sub("", text) if "{document}" in text else text
    return Formula(text, text if tex.formula_at(text.strip(), 0) else f"${text}$")
