"""YAML front matter and project settings: the abstract, and where the references are."""

import re
from collections.abc import Iterator
from typing import Any

from ledger_lint.document.values import as_list, dig
from ledger_lint.manuscript.bibliography.data import load_yaml, strings
from ledger_lint.manuscript.bibliography.read import is_bibliography
from ledger_lint.manuscript.model import FileText, Position, Unread
from ledger_lint.manuscript.readers.markdown.document import MarkdownDocument
from ledger_lint.manuscript.readers.unread import IN_SETTINGS

_PRINTED = re.compile(
    r"""
    ^(?:title|subtitle|description|summary|([ ]*)abstract) [ \t]*:[ \t]*      # abstract:
    (?:[|>][-+\d]*)? \s*                                                      # >-
    ( (?: [^\n] | \n(?=\n|(?(1)\1)[ \t]) )*+ )                                # the text, while it is indented
    """,
    re.VERBOSE | re.MULTILINE,
)
_SETTING = re.compile(
    r"""
    ^(?: [ \t]*\#.*                                                           # a comment
       | ([ ]*) (?:nocite|references|header-includes) [ ]*:.*                 # nocite: "@a"
         (?:\n(?:\1[ \t-].*|$))*+                                             # and the lines under it
       | (?P<printed>.+) )                                                    # any other line
    """,
    re.VERBOSE | re.MULTILINE,
)


def read_front_matter(
    document: MarkdownDocument, source: FileText, start: int, end: int
) -> Iterator[tuple[int, int]]:
    """Takes note of the settings, and yields the spans that are printed."""
    text = source.text[start:end]
    if label := re.search(r"(?m)^label *: *[\"']?([^\s\"']+)", text):
        document.label(label[1], source, start + label.start(1))
    if re.search(r"bibliography|references|metadata-file|crossref", text):
        read_settings(document, source, start, end)
    for definition in re.finditer(r"(?m)^[ \t-]*(?=\\(?:re)?newcommand)", text):
        from ledger_lint.manuscript.readers.markdown.raw_latex import read_command

        read_command(document, source, start + definition.end())
    _pass_over(document, source, start, end)
    for field in _PRINTED.finditer(text):
        value = field[2].rstrip()
        quoted = len(value) > 1 and value[0] == value[-1] and value[0] in "\"'"
        yield start + field.start(2) + quoted, start + field.start(2) + len(value) - quoted


def _pass_over(document: MarkdownDocument, source: FileText, start: int, end: int) -> None:
    """Notes apparent citations in the settings, since a template may print any of them."""
    for line in _SETTING.finditer(source.text, start, end):
        if line["printed"]:
            document.reading.pass_over(IN_SETTINGS, source, *line.span())


def appendices(front_matter: str) -> list[str]:
    """The files that papaja appends."""
    listed = re.search(r"(?m)^appendix *:(.*(?:\n *- .*)*)", front_matter)
    return re.findall(r"\w[^\n\"',\[\]]*\.[Rr]md\b", listed[1][:2000]) if listed else []


def read_settings(
    document: MarkdownDocument, source: FileText, start: int = 0, end: int | None = None
) -> Any:
    text = source.text[start:end]
    position = source.position(start + max(text.find("bibliography"), 0))
    try:
        settings = load_yaml(text)
    except ValueError as error:
        reason = f"cannot read the settings in {source.file.name}: {error}"
        document.reading.unread_bibliographies.append(Unread(reason, position))
        return None
    if end is None:
        _pass_over(document, source, 0, len(text))
    formats = dig(settings, "format")
    sections = [settings, *(dig(settings, name) for name in ("project", "book", "metadata"))]
    for section in (*sections, *(formats.values() if isinstance(formats, dict) else ())):
        for name in _bibliographies(section):
            document.add_bibliography(name, position)
    for name in strings(dig(settings, "bibtex_bibfiles")):
        document.add_bibliography(name, position)
    for kind in as_list(dig(settings, "crossref", "custom")):
        document.reference_prefixes.update(strings(dig(kind, "key")))
    if references := dig(settings, "references"):
        from ledger_lint.manuscript.bibliography.entries import csl

        document.reading.entries += csl.entries_in(references, source.text, source.file)
    for name in strings(dig(settings, "metadata-files")) + strings(dig(settings, "metadata-file")):
        _read_metadata_file(document, name, position)
    return settings


def _bibliographies(section: Any) -> Iterator[str]:
    """The files named as bibliographies, also in a map or a setting such as `bibliography_web`."""
    if not isinstance(section, dict):
        return
    for setting, value in section.items():
        if not re.match("bibliography(?:$|[_-])", setting):
            continue
        for item in as_list(value):
            groups = item.values() if isinstance(item, dict) else [item]
            names = (name for group in groups for name in strings(group))
            yield from (name for name in names if setting == "bibliography" or is_bibliography(name))


def _read_metadata_file(document: MarkdownDocument, name: str, position: Position) -> None:
    reading = document.reading
    file = reading.find([name], [position.file.parent])
    if file and not reading.is_too_deep and (source := reading.load(file)):
        with reading.deeper():
            read_settings(document, source)
