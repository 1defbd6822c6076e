"""The one table of elements: how each lays out its text, and whether a reader sees it.

It covers HTML and the XML of articles (JATS and TEI). Names are in lower case, without a namespace prefix.
"""

from enum import IntEnum


class Sight(IntEnum):
    """How far an element's text is from a reader's eyes. The text inside it is at least as far."""

    SEEN = 0
    LIKELY = 1
    """Shown as far as the file tells, but perhaps no part of its sentence: a button, a decoration."""
    FOLDED = 2
    """Shown once the reader asks for it: a tab, a tooltip, a closed `<details>`."""
    HIDDEN = 3
    """Struck out, or not shown unless a script changes that."""
    NEVER = 4
    """Not text at all, such as a script."""


def _names(words: str) -> frozenset[str]:
    return frozenset(words.split())


INLINE = _names("""
    a abbr acronym b bdi bdo big cite code data del dfn em font i ins kbd label mark nobr output q rb rp rt
    ruby s samp small span strike strong sub sup time tt u var wbr
    bold ext-link hi italic monospace named-content ref sc styled-content underline xref
    math mi mn mo mrow inline-formula alternatives
""")
"""These may stand inside a word."""

BLOCK = _names("""
    address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table tr ul
""")
"""These end a paragraph. An element in neither list, such as `br` or `td`, ends a word."""

EMPTY = _names("area base br col embed hr img input link meta param source track wbr")
RAW = _names("script style")
"""Their content is not markup."""

_CELL_ENDS = _names("td th tr tbody tfoot")
ENDED_BY = {
    "p": BLOCK | _CELL_ENDS,
    "li": _names("li"),
    "dd": _names("dd dt"),
    "dt": _names("dd dt"),
    "td": _CELL_ENDS,
    "th": _CELL_ENDS,
    "tr": _names("tr tbody tfoot"),
    "thead": _names("tbody tfoot"),
    "tbody": _names("tbody tfoot"),
    "option": _names("option optgroup"),
    "head": _names("body"),
}
"""The elements that need no end tag, each with those whose start ends it."""

SIGHTS = {
    **dict.fromkeys(_names("button select textarea"), Sight.LIKELY),
    **dict.fromkeys(_names("details dialog"), Sight.FOLDED),
    **dict.fromkeys(_names("del s strike rp rt audio canvas datalist noscript video"), Sight.HIDDEN),
    **dict.fromkeys(RAW | _names("iframe template annotation annotation-xml tex-math"), Sight.NEVER),
}
