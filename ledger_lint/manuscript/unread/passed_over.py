"""Citations in what a reader passes over but the paper may print: code, its data, and settings."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from ledger_lint.manuscript.model import Citation, FileText, UnreadCitation
from ledger_lint.manuscript.unread import IN_CODE

_KEY = r"\w(?:[\w:./-]{0,200}\w)?"
_CITATION = (
    r"\\(?!no)[a-z]{0,9}cite[a-z]{0,9}\*?(?:\[[^\[\]]{0,80}\]){0,2}\{(?!#)[^{}]{0,500}|\{cite[:\w]{0,20}\}`"
    # A key in brackets, or the start of one that code completes: `"[@%s]"`.
    r"|(?<![\w*\])/])\[(?:[a-z.,]{1,9} ){0,3}-?@(?!(?:fig|tbl|tab|sec|eq|lst)[-:])"
    rf"""(?:(?P<bracketed>{_KEY})(?=[\];,])[^\[\]\n]{{0,500}}|[%{{"'])"""
    rf"|(?<![\w\\@])(?<![\w*\])/]\[)@(?P<key>{_KEY})"
)
_STRING = r"""(?s)#[^\n]*|"(?:[^"\\]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_PASTED_KEY = r"""["']@["'] *[,+] *[\w$.]{0,30}(?i:key|ref|cit|bib)"""


class Suspect(NamedTuple):
    place: UnreadCitation
    end: int
    key: str | None = None
    """Set where it is a citation only if the bibliography has this key: `@name` may be a person."""


def _matches(source: FileText, start: int, end: int) -> Iterator[re.Match[str]]:
    if _may_cite(source.text[start:end]):
        yield from re.compile(_CITATION).finditer(source.text, start, end)


def _may_cite(text: str) -> bool:
    return "@" in text or "cite" in text


def in_text(kind: str, source: FileText, start: int, end: int) -> Iterator[Suspect]:
    for found in _matches(source, start, end):
        yield Suspect(UnreadCitation(kind, source, found.start()), found.end(), found["key"])


def in_table(table: FileText) -> Iterator[Suspect]:
    """Data can hold anything, such as posts that mention people, so brackets are no proof here."""
    for found in _matches(table, 0, len(table.text)):
        key = found["key"] or found["bracketed"]
        yield Suspect(UnreadCitation(IN_CODE, table, found.start()), found.end(), key)


def in_code(source: FileText, start: int, end: int) -> Iterator[Suspect]:
    """Only its strings can be printed."""
    if not _may_cite(source.text[start:end]):
        return
    for string in re.compile(_STRING).finditer(source.text, start, end):
        if re.compile(_PASTED_KEY).match(source.text, string.start(), end):
            yield Suspect(UnreadCitation(IN_CODE, source, string.start()), string.end())
        elif string[0][0] != "#":
            yield from in_text(IN_CODE, source, *string.span())


def tables_named(code: str) -> list[str]:
    strings = (one[1:-1] for one in re.findall(_STRING, code) if one[0] != "#")
    return [name for name in strings if name.endswith((".csv", ".tsv"))]


def unread_among(
    suspects: Iterable[Suspect], citations: Iterable[Citation], known_keys: Callable[[], set[str]]
) -> Iterator[UnreadCitation]:
    """Part of what was passed over may have been read after all, as a table's caption is."""
    read: dict[FileText, list[int]] = {}
    for citation in sorted(citations, key=lambda one: one.start):
        read.setdefault(citation.source, []).append(citation.start)
    known = cache(known_keys)
    for place, end, key in suspects:
        starts = read.get(place.source, [])
        was_read = bisect_left(starts, place.start) != bisect_left(starts, end)
        if not was_read and (key is None or key in known()):
            yield place
