"""Whether a page hides an element, as far as the file itself tells. No other file is read."""

import re
from collections.abc import Iterator, Mapping

from ledger_lint.text.html.elements import INLINE, SIGHTS, Sight

_HIDING_STYLE = re.compile(
    r"""(?<![\w-]) (?: display \s*:\s* none
                     | visibility \s*:\s* (?:hidden|collapse)
                     | (?:opacity|font-size) \s*:\s* 0 (?![.\d])       # font-size: 0px
                     | (?:left|top|text-indent) \s*:\s* -\d{4}         # left: -9999px
                     | clip \s*:\s* rect\( (?:[\s,]*+[01](?:px)?){4}\) # clip: rect(0, 0, 0, 0)
                     | clip-path \s*:\s* inset\( (?:50|100)% \)
                     | text-decoration(?:-line)? \s*:\s* line-through )""",
    re.VERBOSE | re.IGNORECASE,
)
_SHOWING_STYLE = re.compile(r"(?i)(?<![\w-])(?:display|visibility|opacity)\s*:")
"""For a style that does not hide."""

# A saved page mostly lacks its style sheets, so the names that web frameworks agree on stand in for them.
_HIDING_CLASS = re.compile(
    r"""(?: (?<!\S) (?:d-none|hidden|hide|invisible|is-hidden)
          | (?<!not-) (?<![^\s_-]) sr-only             # usa-sr-only, but neither not-sr-only nor md:sr-only
          | visually[_-]?hidden                        # u-visually-hidden
          | screen[_-]?reader (?:-?text|-?only)?       # screen-reader-text
          | (?:show-for-sr|element-invisible|off-?screen|assistive-text)
          | material-(?:icons|symbols) [a-z-]{0,12}    # a font that draws the word `launch` as an icon
        ) (?!\S)""",
    re.VERBOSE | re.IGNORECASE,
)
_WIDE_SCREEN_CLASS = re.compile(r"\b(?:sm|md|lg|xl)[:-](?:block|inline|flex|grid|table)")
"""It undoes a hiding class, as in `hidden md:block`."""
_POPUP_CLASS = re.compile(r"(?i)(?:tooltip|popover|popup)[_-]{0,2}(?:body|content|text)")
_PAGE_NUMBER = re.compile(r"pagebreak|pagenum")
"""That of the printed book, which may stand in the middle of a sentence."""

_STYLE_SHEET = re.compile(
    r"(?is)<!--.*?(?:-->|\Z)|<(?P<tag>script|style)\b(?P<attributes>[^<>]*+)>(?P<rules>.*?)(?:</(?P=tag)|\Z)"
)
_COMMENT = re.compile(r"(?s)/\*.*?(?:\*/|\Z)")
_UP_TO_BRACE = re.compile(r"([^{}]*+)([{}]|\Z)")
_CONDITION = re.compile(r"\([^()]*+\)|\[[^\[\]]*+\]")
"""In a selector, as in `:not(.a, .b)` or `[hidden]`."""
_SIMPLE_SELECTOR = re.compile(r"(?:div|p|span)?[.#][\w-]+")
_TARGET = re.compile(r"""aria-controls=["']?([^"'>]+)|=["']?#([^"'\s>]+)""")


class Visibility:
    def __init__(self, source: str) -> None:
        self._hidden: dict[str, Sight] = {}
        self._shown: set[str] = set()
        """What the style sheets hide and show, by `.class` and `#id`."""
        self._targets = {id for found in _TARGET.finditer(source) for id in (found[1] or found[2]).split()}
        """The ids that a link or a control leads to."""
        for selectors, style, is_conditional in _rules(source):
            if _HIDING_STYLE.search(style):
                if not is_conditional:
                    self._hide(selectors)
            elif _SHOWING_STYLE.search(style):
                self._shown.update(filter(None, map(_subject, selectors)))

    def _hide(self, selectors: list[str]) -> None:
        for selector in selectors:
            if name := _subject(selector):
                sight = Sight.HIDDEN if _SIMPLE_SELECTOR.fullmatch(selector) else Sight.LIKELY
                self._hidden[name] = max(sight, self._hidden.get(name, sight))

    def sight_of(self, tag: str, attributes: Mapping[str, str]) -> Sight:
        """The sight of an element by itself, whatever it stands in."""
        sight = SIGHTS.get(tag, Sight.SEEN)
        if not attributes or sight >= Sight.HIDDEN:
            return sight
        classes, role = attributes.get("class", ""), attributes.get("role")
        if _PAGE_NUMBER.search(f"{classes} {role} {attributes.get('epub:type')}") and tag in INLINE:
            return Sight.HIDDEN
        if hiding := self._hiding(attributes):
            unfolds = (
                role in ("tabpanel", "tooltip")
                or attributes.get("hidden") == "until-found"
                or attributes.get("id") in self._targets
            )
            return Sight.FOLDED if unfolds else max(sight, hiding)
        if role == "tooltip" or "popover" in attributes or _POPUP_CLASS.search(classes):
            return Sight.FOLDED
        if attributes.get("aria-hidden") == "true":
            return max(sight, Sight.LIKELY)
        return Sight.SEEN if "open" in attributes else sight

    def _hiding(self, attributes: Mapping[str, str]) -> Sight:
        """How far a style hides the element. What one rule hides and another shows is only folded."""
        style, classes = attributes.get("style", ""), attributes.get("class", "")
        if "hidden" in attributes or _HIDING_STYLE.search(style):
            return Sight.HIDDEN
        if _SHOWING_STYLE.search(style) or _WIDE_SCREEN_CLASS.search(classes):
            return Sight.SEEN
        names = [f"#{attributes.get('id', '')}", *(f".{name}" for name in classes.split())]
        sight = max(self._hidden.get(name, Sight.SEEN) for name in names)
        if sight and not self._shown.isdisjoint(names):
            return Sight.FOLDED
        return Sight.HIDDEN if _HIDING_CLASS.search(classes) else sight


def _rules(source: str) -> Iterator[tuple[list[str], str, bool]]:
    """Each rule of the page's style sheets: its selectors, its style, and whether it needs some medium."""
    for sheet in _STYLE_SHEET.finditer(source):
        if (sheet["tag"] or "").lower() != "style":
            continue
        depth, selectors = 1 if "print" in sheet["attributes"] else 0, ""
        for text, brace in map(re.Match.groups, _UP_TO_BRACE.finditer(_COMMENT.sub("", sheet["rules"]))):
            if brace == "{":
                depth, selectors = depth + 1, _CONDITION.sub(":", text.rpartition(";")[2])
            elif depth:
                yield [one.strip() for one in selectors.split(",")], text, depth > 1
                depth, selectors = depth - 1, ""


def _subject(selector: str) -> str | None:
    """The class or id that a selector styles: `.b` of `.a p.b:hover`. None for `.a p` or `.a::after`."""
    last = re.split(r"[\s>+~]", selector)[-1]
    names = re.findall(r"[.#][\w-]+", last)
    return names[-1] if names and not re.search(":after|:before|::[a-z-]", last) else None
