"""HTML. Its citations are known only where Pandoc or Quarto marked them."""

import re
from html import unescape

from ledger_lint.manuscript.model import FileText
from ledger_lint.manuscript.readers.reading import Reading

_TOKEN = re.compile(
    r"""<!--|<(/?)([a-zA-Z][\w:-]*+)((?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^<>])*+)>|<[!?][^<>]*+>|&#?\w{1,32};"""
)
_ATTRIBUTE = re.compile(
    r"""\s(id|name|href|data-cites)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))""", re.IGNORECASE
)
_BRACKET = re.compile(r"(?:<a [^<>]*>)?(?:[(\[]|<sup)")
_ENDS_OF_CODE = ("</code>", "</pre>")
_UNPRINTED = re.compile(r"script|style|template|title|annotation|textarea")
_BLOCK = re.compile(
    r"p|div|h[1-6r]|li|[uod]l|d[td]|tr|table|blockquote|pre|section|article|aside|header|footer|nav|main|body"
    r"|figure|(?:fig)?caption|summary"
)


def read(reading: Reading) -> None:
    if source := reading.load(reading.main):
        at = 0
        while token := _TOKEN.search(source.text, at):
            add = reading.prose.add_literal if token[0].lower() in _ENDS_OF_CODE else reading.prose.add
            add(source.text[at : token.start()], source, at)
            at = _markup(reading, source, token)
        reading.prose.add(source.text[at:], source, at)
    reading.marks_citations = bool(reading.prose.main.citations)


def _markup(reading: Reading, source: FileText, token: re.Match[str]) -> int:
    prose, text, at = reading.prose, source.text, token.end()
    name = (token[2] or "").lower()
    if token[0] == "<!--":
        end = text.find("-->", at)
        prose.comment(text[at : end if end >= 0 else None], source, at)
        return end + 3 if end >= 0 else len(text)
    if token[0][0] == "&":
        prose.add(unescape(token[0]), source, token.start())
    elif _BLOCK.fullmatch(name):
        prose.end_paragraph()
    elif name in ("br", "td", "th"):
        prose.add(" ", source, token.start())
    if not name or token[1]:
        return at
    cites = _attributes(reading, source, token)
    is_footnote_mark = name == "a" and "doc-noteref" in token[3]
    if (cites or is_footnote_mark or _UNPRINTED.fullmatch(name)) and not token[3].endswith("/"):
        after = _after_element(text, name, at)
        if after is None:
            reading.miss(f"a `{name}` element is never closed", source.position(token.start()))
        return after or len(text)
    return at


def _attributes(reading: Reading, source: FileText, tag: re.Match[str]) -> bool:
    """Takes note of ids and citations, and says whether the element cites."""
    cites = False
    for attribute in _ATTRIBUTE.finditer(source.text, *tag.span(3)):
        group = attribute.lastindex or 2
        if attribute[1].lower() == "href":
            reading.prose.note_link(attribute[group], source, tag.start())
            continue
        if attribute[1].lower() != "data-cites":
            reading.prose.label(unescape(attribute[group]), source, attribute.start(group))
            continue
        for key in re.finditer(r"\S+", attribute[group]):
            start = attribute.start(group) + key.start()
            reading.prose.cite(
                unescape(key[0]), source, start, textual=not _BRACKET.match(source.text, tag.end())
            )
            cites = True
    return cites


def _after_element(text: str, name: str, at: int) -> int | None:
    depth = 1
    for tag in re.compile(rf"<(/?){name}\b[^<>]*+>", re.IGNORECASE).finditer(text, at):
        depth += -1 if tag[1] else name != "script"
        if depth == 0:
            return tag.end()
    return None
