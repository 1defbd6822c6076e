"""A PDF's text for those who read its citations: the entries of its reference list, and all the rest."""

import re
from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from ledger_lint.identifiers import DOI_PREFIX, DOI_START
from ledger_lint.sources.model import LINE_END_HYPHEN, LOOSE_ACCENTS, LOWERED, MISDRAWN, RAISED, plain
from ledger_lint.sources.pdf.client import PdfReader
from ledger_lint.sources.references.list_entries import Entry, entries_in, opening_text
from ledger_lint.sources.references.list_rows import rows_of
from ledger_lint.sources.text.legibility import why_lost
from ledger_lint.sources.text.read import read_pdf
from ledger_lint.sources.text.sentences import Spelling, spelling_of

_IN_A_LINK = re.compile(rf"(?i)(?:https?:|www\.|\bdoi[:.]|{DOI_PREFIX}\n?/)(?:\S|\n)*\Z")
_LOOSE_ACCENT = re.compile(rf"{MISDRAWN}?[{LOOSE_ACCENTS}]")


class Passage(NamedTuple):
    text: str
    """With a line feed at each line's end, unless a word was broken there."""
    page: int
    """Counted from 1."""


class CitedText(NamedTuple):
    entries: list[Passage]
    rest: list[Passage]
    why_lost: str | None
    """Why much of the text is missing or garbled, as a clause that follows the file's name."""
    is_scanned: bool


def read_cited_text(file: Path) -> CitedText:
    """The text of a PDF, with its reference list in entries. Raises `Unreadable`."""
    with closing(PdfReader()) as reader:
        source = read_pdf(file, reader)
        rows, spelling = rows_of(source), spelling_of(source)
        entries = entries_in(rows)
        listed = {row for entry in entries for row in entry}
        blocks = groupby((row for row in rows if row not in listed), lambda row: (row.page, row.block))
        return CitedText(
            [Passage(entry_text(entry, spelling), entry[0].page + 1) for entry in entries],
            [
                Passage(_text((row.line.text for row in block), spelling), page + 1)
                for (page, _), block in blocks
            ],
            why_lost(source),
            any(source.sheet(entry[0].page).is_scanned for entry in entries),
        )


def entry_text(entry: Entry, spelling: Spelling) -> str:
    """Without its number."""
    return _text([opening_text(entry[0]), *(row.line.text for row in entry[1:])], spelling)


def _text(lines: Iterable[str], spelling: Spelling) -> str:
    joined = _unbroken([_without_marks(normalize("NFC", line)) for line in lines])
    return "\n".join(map(spelling.as_printed, joined))


def _without_marks(line: str) -> str:
    """The line less loose accents, and less a footnote's mark after a DOI, which would pass for a digit."""
    line = _LOOSE_ACCENT.sub("", line).replace(RAISED + LOWERED, "").strip()
    return re.sub(rf"({DOI_START}[^\s{RAISED}]{{1,200}}){RAISED}[^{LOWERED}]{{0,20}}{LOWERED}", r"\1", line)


def _unbroken(lines: Sequence[str]) -> list[str]:
    """The lines, joined where a word is broken, but not within a link, whose hyphen may be its own."""
    joined = [""]
    for line, below in pairwise([*lines, ""]):
        joined[-1] += line
        is_broken = re.search(rf"(?:{LINE_END_HYPHEN}|[^\W\d][-‐\xad])\Z", line)
        if is_broken and (not below or _IN_A_LINK.search(plain("\n".join(joined[-3:]))[-300:])):
            joined[-1] = joined[-1][:-1] + "-"
        elif is_broken:
            joined[-1] = joined[-1][:-1] + LINE_END_HYPHEN
            continue
        joined.append("")
    return joined[:-1]
