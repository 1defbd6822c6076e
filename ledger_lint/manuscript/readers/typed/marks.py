"""Finds a text's marks in the style that it cites in, and judges how surely they were read."""

import re
from collections.abc import Iterable, Sequence

from ledger_lint.manuscript.model import Manuscript
from ledger_lint.manuscript.readers.typed.by_name import NamedCitations
from ledger_lint.manuscript.readers.typed.by_number import entries_cited, marks_by_number
from ledger_lint.manuscript.readers.typed.in_notes import NoteCitations
from ledger_lint.manuscript.readers.typed.model import Mark, PrintedList
from ledger_lint.manuscript.readers.typed.printed import numbers_in
from ledger_lint.manuscript.readers.typed.works import Work, words_of
from ledger_lint.text.printed_citations import list_of
from ledger_lint.text.words import YEAR

_MOST_MISSING = 0.15
"""If a greater share of the marks has no entry, the fault is more likely ours than the author's."""
_FEW = 3


def marks_in(text: str, manuscript: Manuscript, works: Sequence[Work], listed: PrintedList) -> list[Mark]:
    """In the order of the text. No two overlap."""
    in_notes = list(NoteCitations(text, manuscript.notes, works).marks())
    by_year = NamedCitations(text, manuscript.notes, works, listed).marks()
    named = _apart((one for one in (*in_notes, *by_year) if one.entries), in_notes, by_year)
    numbered = marks_by_number(text, listed) if listed.entries else []
    if manuscript.citations and manuscript.format != "docx":
        numbered = []  # its author has a better way to cite, so a bare number is something else
    marks = max(_apart(numbered), named, key=entries_cited)
    missing = {key for mark in marks for key in mark.missing}
    if len(missing) > max(_FEW, _MOST_MISSING * entries_cited(marks)):
        return [one._replace(missing=(), is_partial=True) if one.missing else one for one in marks]
    return marks


def _apart(*ranks: Iterable[Mark]) -> list[Mark]:
    """Where marks overlap, the one that comes first here stays."""
    taken: set[int] = set()
    marks = []
    for mark in (mark for rank in ranks for mark in rank):
        if taken.isdisjoint(span := range(mark.start, mark.end)):
            taken.update(span)
            marks.append(mark)
    return sorted(marks, key=lambda one: one.start)


def uncited_among(works: Sequence[Work], marks: Sequence[Mark], rest: str, listed: PrintedList) -> set[str]:
    """The keys of the entries that nothing cites. `rest` is the text without the marks that were tied.

    An entry is spared if that still holds its author's name, or its year or number in anything like a mark.
    """
    cited = {works[entry].entry.key for mark in marks for entry in mark.entries}
    if not listed.is_sure or any(mark.is_partial for mark in marks):
        return set()
    words = set(words_of(rest))
    figures = list_of("[0-9⁰¹²³⁴-⁹]{1,3}").replace("–", "⁻–")
    like_marks = re.findall(rf"(?:(?<=[\[(])|(?<=[a-z][.,])|(?=[⁰¹²³⁴-⁹])){figures}", rest)
    numbers = {str(number) for one in like_marks for number in numbers_in(one)}
    years = set(map(int, re.findall(rf"({YEAR})[a-z]?[);,]", rest)))
    uncited = {
        work.entry.key
        for work, one in zip(works, listed.entries, strict=False)
        if work.entry.key not in cited and one.typed.number not in numbers
        if one.typed.number or work.entry.year not in years
        if not any(name[0] in words for name in work.names)
    }
    return uncited if len(uncited) <= max(_FEW, len(cited)) else set()
