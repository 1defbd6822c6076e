"""HTML. Pandoc and Quarto mark its citations. Any others are typed."""

import re
from html import unescape

from ledger_lint.manuscript.model import NOTATION_OF_TAGS, FileText
from ledger_lint.manuscript.readers.reading import Reading
from ledger_lint.manuscript.readers.unread import IN_HIDDEN_TEXT
from ledger_lint.text.html.elements import BLOCK, Sight
from ledger_lint.text.html.parser import Element, Token, tokens, value_span

_BRACKET = re.compile(r"(?:<a [^<>]*>)?(?:[(\[]|<sup)")
"""Opens a citation that is no part of its sentence."""


_AROUND_PARTS = {
    "msup": ("", "^{", "}"),
    "msub": ("", "_{", "}"),
    "msubsup": ("", "_{", "}^{", "}"),
    "mfrac": ("(", ")/(", ")"),
    "mroot": ("(", ")^{1/", "}"),
    "msqrt": ("√(", ")"),
}
"""In one line of text, what stands before each child of a MathML element, and last what ends it."""


class _Maths:
    def __init__(self) -> None:
        self._open: list[list[str]] = []
        """For each open element of a formula, its signs that are still to come."""

    def sign_at(self, token: Token) -> str:
        if token.kind == "end" and self._open:
            return "".join(self._open.pop()[-1:])
        if token.kind != "start" or not (self._open or token.element.tag == "math"):
            return ""
        around = self._open[-1] if self._open else []
        self._open.append(list(_AROUND_PARTS.get(token.element.tag, ())))
        return around.pop(0) if len(around) > 1 else ""


class _Lists:
    def __init__(self) -> None:
        self._next: list[int | None] = []
        """For each open list, the number of its next item. None if it has bullets."""

    def number_at(self, token: Token) -> str:
        tag, start = token.element.tag, token.element.attributes.get("start", "")
        if tag in ("ol", "ul") and token.kind == "start":
            self._next.append(None if tag == "ul" else int(start) if re.fullmatch("[0-9]{1,4}", start) else 1)
        elif tag in ("ol", "ul") and token.kind == "end":
            del self._next[-1:]
        elif (tag, token.kind) == ("li", "start") and self._next and (number := self._next[-1]):
            self._next[-1] = number + 1
            return str(number)
        return ""


def read(reading: Reading) -> None:
    if source := reading.load(reading.main):
        _read_page(reading, source)
    reading.marks_citations = False


def _read_page(reading: Reading, source: FileText) -> None:
    skipped: Element | None = None
    open_code = 0
    maths, lists = _Maths(), _Lists()
    hosts: dict[str, int | None] = {}
    for token in tokens(source.text):
        element = token.element
        if skipped:
            if token.kind == "end" and element is skipped:
                skipped = None
                if element.content_start < element.content_end == element.end:
                    reading.miss(f"a `{element.tag}` element is never closed", source.position(element.start))
        elif token.kind == "comment":
            reading.prose.aside(token.text, source, token.start)
        else:
            if element.tag in ("code", "pre") and token.kind != "text":
                open_code += 1 if token.kind == "start" else -1
            if element.sight <= Sight.FOLDED:
                reading.prose.inset(maths.sign_at(token))
                _print(reading, source, token, is_code=open_code > 0)
                if number := lists.number_at(token):
                    reading.prose.number_line(number, reading.prose.offset)
            if token.kind == "start":
                _note_attributes(reading, source, element)
                _follow_footnotes(reading, element, hosts)
                skipped = element if _is_no_wording(element) else None


def _follow_footnotes(reading: Reading, element: Element, hosts: dict[str, int | None]) -> None:
    """`hosts` has the offset of each footnote's mark so far, by the id that it links to."""
    attributes = element.attributes
    if "doc-noteref" in attributes.get("role", ""):
        hosts[attributes.get("href", "").removeprefix("#")] = reading.prose.mark_footnote()
    elif (host := hosts.pop(attributes.get("id") or "#", None)) is not None:
        reading.prose.main.notes[reading.prose.offset] = host


def _print(reading: Reading, source: FileText, token: Token, is_code: bool) -> None:
    prose = reading.prose
    if token.kind == "text":
        (prose.add_literal if is_code else prose.add)(token.text, source, token.start)
    elif token.element.tag == "sup":
        prose.is_raised = token.kind == "start"
    elif token.element.tag in BLOCK:
        prose.end_paragraph()
    elif not token.element.is_inline:
        prose.add(" ", source, token.start)


def _is_no_wording(element: Element) -> bool:
    """Whether it is a citation, a footnote's mark, the page's title or no text at all."""
    return (
        bool(element.attributes.get("data-cites", "").strip())
        or "doc-noteref" in element.attributes.get("role", "")
        or element.tag == "title"
        or element.sight is Sight.NEVER
    )


def _note_attributes(reading: Reading, source: FileText, element: Element) -> None:
    """Takes note of the element's ids, link and citations."""
    prose, attributes = reading.prose, element.attributes
    prose.notate(NOTATION_OF_TAGS.get(element.tag))
    for name in ("id", "name"):
        if attributes.get(name):
            prose.aside(attributes[name], source, value_span(source.text, element, name)[0])
    if "href" in attributes:
        prose.note_link(attributes["href"], source, element.start)
    if not attributes.get("data-cites"):
        return
    if element.sight > Sight.FOLDED:
        prose.miss_citation(IN_HIDDEN_TEXT, source, element.start)
        return
    is_textual = not _BRACKET.match(source.text, element.content_start)
    for key in re.compile(r"\S+").finditer(source.text, *value_span(source.text, element, "data-cites")):
        prose.cite(unescape(key[0]), source, key.start(), textual=is_textual)
