"""Citations in what a reader passes over but the paper may print: code, its data, and settings."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from ledger_lint.manuscript.model import Citation, FileText, UnreadCitation
from ledger_lint.manuscript.readers.r_code import with_paths_joined
from ledger_lint.manuscript.readers.unread import IN_CODE

_KEY = r"\w(?:[\w:./-]{0,200}\w)?"
_CITATION = rf"""(?x)
      \\(?!no) [a-z]{{0,9}}cite[a-z]{{0,9}}\*? (?:\[[^\[\]]{{0,80}}\]){{0,2}}   # \citep[p. 3]
      \{{(?!\#) [^{{}}]{{0,500}}                                           # and its keys
    | \{{cite[:\w]{{0,20}}\}}`                                            # MyST's role
    | (?<![\w*\])/]) \[ (?:[a-z.,]{{1,9}}[ ]){{0,3}} -?@ (?!(?:fig|tbl|tab|sec|eq|lst)[-:])
      (?: (?P<bracketed>{_KEY}) (?=[\];,]) [^\[\]\n]{{0,500}}           # [see @ito2020]
        | [%{{"'] )                                                    # "[@%s]", which code completes
    | (?<![\w\\@]) (?<![\w*\])/]\[) @(?P<key>{_KEY})                  # @ito2020
"""
_STRING = r"""(?s)#[^\n]*|"(?:[^"\\]|\\.)*+"|(?<![\w)\]])'(?:[^'\\]|\\.)*+'|(?<=\b[frb])'[^'\n]*+'"""
_PASTED_KEY = r"""["']@(?:(?:%s)?["'] *[,+] *|\{)[\w$.]{0,30}(?i:key|ref|cit|bib)"""
_CITING_CALL = r"(?:Cite[pt]?|AutoCite|TextCite|cite[pt])\("
"""Of the R packages RefManageR and knitcitations."""
_SCRIPTS = (".r", ".py", ".jl")
_DATA = (".csv", ".tsv", ".txt", ".json", ".yml", ".yaml", ".md", ".xlsx")


class Suspect(NamedTuple):
    place: UnreadCitation
    end: int
    key: str | None = None
    """Set where it is a citation only if the bibliography has this key: `@name` may be a person."""


def _matches(source: FileText, start: int, end: int) -> Iterator[re.Match[str]]:
    if _may_cite(source.text[start:end]):
        yield from re.compile(_CITATION).finditer(source.text, start, end)


def _may_cite(text: str) -> bool:
    return "@" in text or "cite" in text or "Cite" in text


def in_text(kind: str, source: FileText, start: int, end: int) -> Iterator[Suspect]:
    for found in _matches(source, start, end):
        yield Suspect(UnreadCitation(kind, source, found.start()), found.end(), found["key"])


def in_file(source: FileText) -> Iterator[Suspect]:
    is_script = source.file.suffix.lower() in _SCRIPTS
    return in_code(source, 0, len(source.text)) if is_script else _in_table(source)


def _in_table(table: FileText) -> Iterator[Suspect]:
    """The apparent citations in data. It may hold posts that mention people, so brackets are no proof."""
    for found in _matches(table, 0, len(table.text)):
        key = found["key"] or found["bracketed"]
        yield Suspect(UnreadCitation(IN_CODE, table, found.start()), found.end(), key)


def in_code(source: FileText, start: int, end: int) -> Iterator[Suspect]:
    """The apparent citations in the strings of some code, and its calls of citing functions."""
    if not _may_cite(source.text[start:end]):
        return
    for string in re.compile(rf"{_STRING}|(?<![\w.])(?P<call>{_CITING_CALL})").finditer(
        source.text, start, end
    ):
        if string["call"] or re.compile(_PASTED_KEY).match(source.text, string.start(), end):
            yield Suspect(UnreadCitation(IN_CODE, source, string.start()), string.end())
        elif string[0][0] != "#":
            yield from in_text(IN_CODE, source, *string.span())


def files_named(code: str) -> list[str]:
    """The data and scripts that some code may read."""
    if not any(suffix in code.lower() for suffix in (*_DATA, *_SCRIPTS)):
        return []
    strings = (one[1:-1] for one in re.findall(_STRING, with_paths_joined(code)) if one[0] != "#")
    return [name for name in strings if name.lower().endswith((*_DATA, *_SCRIPTS))]


def unread_among(
    suspects: Iterable[Suspect], citations: Iterable[Citation], known_keys: Callable[[], set[str]]
) -> Iterator[UnreadCitation]:
    """The suspects that were not read as citations after all, as a table's caption is."""
    read: dict[FileText, list[int]] = {}
    for citation in sorted(citations, key=lambda one: one.start):
        read.setdefault(citation.source, []).append(citation.start)
    known = cache(known_keys)
    for place, end, key in suspects:
        starts = read.get(place.source, [])
        was_read = bisect_left(starts, place.start) != bisect_left(starts, end)
        if not was_read and (key is None or key in known()):
            yield place
