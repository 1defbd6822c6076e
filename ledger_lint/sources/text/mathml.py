"""MathML as TeX, so that one reader says what a formula shows."""

import re
from collections.abc import Iterable

from ledger_lint.sources.model import UNREADABLE
from ledger_lint.sources.text.tex import RELATIONS
from ledger_lint.text.html.parser import Element, Token

_LAYOUTS = {
    ("msup", 2): "{0}^{1}",
    ("msub", 2): "{0}_{1}",
    ("msubsup", 3): "{0}_{1}^{2}",
    ("mover", 2): "{0}^{1}",
    ("munder", 2): "{0}_{1}",
    ("munderover", 3): "{0}_{1}^{2}",
    ("mfrac", 2): r"\frac{0}{1}",
    ("mroot", 2): r"\sqrt[{1}]{0}",
}
"""By tag and number of children."""
_ACCENTS = {
    **dict.fromkeys("‾¯ˉ―", "bar"),
    **dict.fromkeys("ˆ\u0302", "hat"),
    **dict.fromkeys("˜∼\u0303", "tilde"),
    **dict.fromkeys("˙\u0307", "dot"),
    **dict.fromkeys("→\u20d7", "vec"),
}
_ROWS = frozenset("math semantics mrow mstyle mpadded mtable mi mn mo mtext ms".split())
_UNSHOWN = frozenset("annotation annotation-xml mphantom none maligngroup malignmark".split())
_SPACED = frozenset("mspace mtr mtd".split())
_ESCAPES = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "{}$&_"},
        "\\": "∖",
        "^": "\u0302",
        "~": "∼",
        # The signs that say "applied to", "times", "and" or "plus" without being drawn.
        "\u2061": "~",
        "\u2062": "",
        "\u2063": "~",
        "\u2064": "~",
    }
)


def tex_of(tokens: Iterable[Token]) -> str:
    """Of the tokens of a `math` element."""
    children: list[list[str]] = [[]]
    for token in tokens:
        if token.kind == "start":
            children.append([])
        elif token.kind == "end":
            own = children.pop()
            children[-1].append(f"{{{_element(token.element, own)}}}")
        elif token.kind == "text" and (token.text.strip() or token.element.tag == "mtext"):
            text = token.text if token.element.tag == "mtext" else token.text.strip()
            children[-1].append(re.sub(r"\s+", "~", text.translate(_ESCAPES)))
    return "".join(children[0])


def _element(element: Element, children: list[str]) -> str:
    tag, row = element.tag, "".join(children)
    if tag in _UNSHOWN:
        return ""
    if tag == "mfrac" and re.fullmatch(r"0+(?:\.0+)?[a-z]*", element.attributes.get("linethickness", "")):
        return UNREADABLE + row
    if tag == "mover" and len(children) == 2 and (accent := _ACCENTS.get(children[1].strip("{}"))):
        return f"\\{accent}{children[0]}"
    if layout := _LAYOUTS.get((tag, len(children))):
        return layout.format(*children)
    if tag == "msqrt":
        return rf"\sqrt{{{row}}}"
    if tag == "mfenced":
        opening, closing = element.attributes.get("open", "("), element.attributes.get("close", ")")
        separator = element.attributes.get("separators", ",")[:1].translate(_ESCAPES)
        return opening.translate(_ESCAPES) + f"{separator}~".join(children) + closing.translate(_ESCAPES)
    if tag in _SPACED or (tag == "mo" and (row in RELATIONS or row[1:].isalpha())):
        return f"~{row}~"
    if tag == "mo" and row == ",":
        return ",~"
    if tag == "mtext":
        return rf"\text{{{row}}}"
    return row if tag in _ROWS else UNREADABLE + row
