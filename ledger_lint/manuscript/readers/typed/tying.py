"""Makes a typed reference list the manuscript's bibliography, and the marks that point into it citations."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.manuscript.model import Citation, Manuscript, UnreadCitation
from ledger_lint.manuscript.readers.prose import Prose
from ledger_lint.manuscript.readers.typed.lists import list_in
from ledger_lint.manuscript.readers.typed.model import Mark, PrintedList
from ledger_lint.manuscript.readers.unread import TYPED
from ledger_lint.text.printed_citations import SUPERSCRIPTS
from ledger_lint.text.splices import Splice, spliced

if TYPE_CHECKING:
    from ledger_lint.manuscript.readers.typed.works import Work

_WIDE_BRACKETS = str.maketrans("［］【】", "[][]")


def with_typed_citations(manuscript: Manuscript, read: Prose, printed_list: PrintedList | None) -> Manuscript:
    """The list and the marks are cut out of the prose, so that no anchor depends on their numbers.

    If no mark points into it, a list in the prose is only text.
    """
    listed = printed_list or list_in(manuscript, read.line_numbers)
    of_fields = manuscript.entries if manuscript.format == "docx" else ()
    if not (listed.entries or of_fields):
        return manuscript
    from ledger_lint.manuscript.readers.typed import cutting, marks, works

    known = works.works_of(listed.entries, of_fields)
    text = _to_search(manuscript, read.main.raised, listed)
    found = marks.marks_in(text, manuscript, known, listed)
    if not (printed_list or any(mark.entries for mark in found)):
        return manuscript
    rest = spliced(
        text, (Splice(one.start, one.end, " ") for one in found if one.entries and not one.missing)
    )
    is_all_read = not (manuscript.citations or manuscript.unread_citations or manuscript.unread)
    uncited = marks.uncited_among(known, found, rest, listed) if is_all_read else set()
    cited = (one for mark in found for one in _citations(manuscript, text, mark, known))
    unread = (mark.start for mark in found if not mark.is_whole)
    whole = manuscript._replace(
        citations=sorted([*manuscript.citations, *cited], key=lambda one: one.offset),
        entries=list(dict.fromkeys([*manuscript.entries, *(_flagged(one.entry, uncited) for one in known)])),
        unread_citations=[
            *manuscript.unread_citations,
            *(UnreadCitation(TYPED, *manuscript.origin(start), start) for start in unread),
        ],
    )
    spans = [*listed.spans, *(range(one.start, one.end) for one in found if one.is_read)]
    return cutting.without(whole, sorted(spans, key=lambda span: span.start))


def _to_search(manuscript: Manuscript, raised: Sequence[range], listed: PrintedList) -> str:
    """The prose at the same offsets, with raised figures as such, and blanks where nothing cites."""
    text = list(re.sub(r"[^\S\n]", " ", manuscript.prose).translate(_WIDE_BRACKETS))
    for span in raised:
        text[span.start : span.stop] = manuscript.prose[span.start : span.stop].translate(SUPERSCRIPTS)
    for span in (*manuscript.literal, *listed.spans):
        text[span.start : span.stop] = re.sub(".", "\0", manuscript.prose[span.start : span.stop])
    return "".join(text)


def _citations(manuscript: Manuscript, text: str, mark: Mark, known: Sequence["Work"]) -> Iterator[Citation]:
    host = manuscript.notes.get(manuscript.paragraph(mark.start)[0])
    printed = text[mark.start : mark.end]
    citation = Citation("", mark.start, *manuscript.origin(mark.start), host=host, printed=printed)
    for entry in (known[at].entry for at in mark.entries):
        is_keyless = entry.has_made_up_key
        numbered_key = entry.key if is_keyless else ""
        yield citation._replace(key=entry.key, doi=entry.doi, keyless=is_keyless, numbered_key=numbered_key)
    yield from (citation._replace(key=key) for key in mark.missing)


def _flagged(entry: BibEntry, uncited: set[str]) -> BibEntry:
    is_uncited = entry.key in uncited
    return entry._replace(typed=entry.typed._replace(is_uncited=is_uncited)) if entry.typed else entry
