"""The text that a reader sees in an HTML, XML or Markdown file."""

import re
from html.parser import HTMLParser

from ledger_lint.sources.model import LOWERED, RAISED, Unreadable

_UNSEEN = frozenset(("script", "style", "template", "annotation", "annotation-xml", "tex-math", "rt"))
_INLINE = frozenset(
    "a abbr b bdi bold cite code del dfn em ext-link font hi i ins italic kbd mark mi mn mo mrow "
    "named-content q ref s samp sc small span strong styled-content sub sup time tt u underline var wbr "
    "xref".split()
)
_NOTE_BODIES = frozenset(("fn", "note", "footnote", "fig", "table-wrap", "aside"))
_UNTITLED = {"abstract": "\n\nAbstract\n", "ref-list": "\n\nReferences\n"}
"""Parts of a JATS article whose heading is often left to whoever displays it."""
_NOTE_CLASSES = re.compile(r"\b(sidenote|marginnote|ltx_note_outer)\b")


def markdown_text(source: str) -> str:
    from markdown_it import MarkdownIt

    marked = re.sub(r"\[\^[^\]\s]{1,40}\](?!:)", "<sup>*</sup>", source)
    return markup_text(MarkdownIt("commonmark").enable("table").render(marked))


def markup_text(source: str) -> str:
    reader = _TextOfMarkup()
    # An unclosed `<` makes older parsers rescan the rest of the file, again and again.
    source = re.sub(r"<(?![^<>]*>|!--|!\[)", "&lt;", re.sub(r"<!\[CDATA\[|\]\]>", "", source))
    try:
        reader.feed(source)
        reader.close()
    except (AssertionError, ValueError):
        raise Unreadable("is damaged") from None
    return "".join([*reader.body, "\n", *reader.notes])


class _TextOfMarkup(HTMLParser):
    """Notes and floats that are written inside a paragraph are moved to the end."""

    def __init__(self) -> None:
        super().__init__()
        self.body: list[str] = []
        self.notes: list[str] = []
        self._target = self.body
        self._set_aside_by = ""
        self._depth = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        tag = tag.rpartition(":")[2]
        if self._depth:
            self._depth += tag == self._set_aside_by
        elif tag in _UNSEEN or tag in _NOTE_BODIES or _NOTE_CLASSES.search(dict(attrs).get("class") or ""):
            self._target = [] if tag in _UNSEEN else self.notes
            self._set_aside_by, self._depth = tag, 1
        self._target.append(_UNTITLED.get(tag, ""))
        self._target.append(RAISED if tag == "sup" else "" if tag in _INLINE else "\n")

    def handle_endtag(self, tag: str) -> None:
        tag = tag.rpartition(":")[2]
        self._target.append(LOWERED if tag == "sup" else "" if tag in _INLINE else "\n")
        if self._depth and tag == self._set_aside_by:
            self._depth -= 1
            self._target = self._target if self._depth else self.body

    def handle_data(self, data: str) -> None:
        self._target.append(data)
