"""Finds the reference lists in prose."""

import json
import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from ledger_lint import cache
from ledger_lint.manuscript.entry import Typed
from ledger_lint.manuscript.model import Manuscript
from ledger_lint.manuscript.readers.typed.model import PrintedEntry, PrintedList
from ledger_lint.manuscript.readers.typed.pieces import Piece, Pieces, is_closed
from ledger_lint.registries.model import Cited
from ledger_lint.text.folding import bare_letters

_AFTER_THE_LIST = r"""(?xi)
      (?: supplement\w+ | appendi\w+ | acknowledg\w+ | fig\w*\.? | tables? ) \b (?![^.]{0,40},[ ])
    | \w+ (?:[ ]\w+){0,2} :[ ] | received\b | accepted\b     # Funding: This work
"""
_REST_OF_AN_ENTRY = r"[a-z]|(?:Available|Retrieved|Accessed|URL|DOI|PMID|In|Epub)\b"
_MOST_BETWEEN = 5
"""So many odd entries or subheadings in a row may interrupt a list."""
_FEWEST_WITHOUT_HEADING = 3


def list_in(manuscript: Manuscript, line_numbers: Mapping[int, str]) -> PrintedList:
    """Without a heading, a list is looked for only where nothing else names the cited works."""
    pieces = Pieces(manuscript, line_numbers)
    paragraphs, found = pieces.paragraphs, list[Piece]()
    headed = {
        at: rest for at, span in enumerate(paragraphs) if (rest := pieces.after_heading(span)) is not None
    }
    for start, end in pairwise([*headed, len(paragraphs)]):
        below = [headed[start], *paragraphs[start + 1 : end]]
        found += _entries_at([one for span in below for one in pieces.of(span)], 0)
    is_sure = bool(found)
    if len(found) < _FEWEST_WITHOUT_HEADING and not (manuscript.bibliographies or manuscript.citations):
        headless = _without_heading([one for span in paragraphs for one in pieces.of(span)])
        found, is_sure = (headless, bool(headless[0].label)) if headless else (found, is_sure)
    entries = [
        PrintedEntry(Typed(one.text, cited, one.label), manuscript.position(one.span.start), one.span.start)
        for one, cited in zip(found, cited_by_each([one.text for one in found]), strict=True)
    ]
    return PrintedList(entries, is_sure, [one.span for one in found])


def _entries_at(pieces: Sequence[Piece], start: int) -> list[Piece]:
    """A remark or a subheading may come first."""
    opening = range(start, min(start + _MOST_BETWEEN, len(pieces)))
    first = next((at for at in opening if pieces[at].label or pieces[at].is_surely_an_entry), start)
    if first < len(pieces) and pieces[first].label:
        entries = _numbered(pieces, first)
        return entries if 2 * sum(one.has_date or one.has_link for one in entries) > len(entries) else []
    return _unnumbered(pieces, start)


def _numbered(pieces: Sequence[Piece], start: int) -> list[Piece]:
    """What stands between two numbers belongs to the first."""
    entries, between = [pieces[start]], list[Piece]()
    for piece in map(pieces.__getitem__, range(start + 1, len(pieces))):
        if _is_next(entries[-1], piece):
            for rest in between:
                entries[-1] = _joined(entries[-1], rest)
            entries, between = [*entries, piece], []
        elif not between and (not entries[-1].text or _goes_on(entries[-1], piece)):
            entries[-1] = _joined(entries[-1], piece)
        elif piece.label == "1" or len(between := [*between, piece]) > _MOST_BETWEEN:
            break
    return entries


def _is_next(last: Piece, piece: Piece) -> bool:
    """The author may have skipped or repeated a number."""
    if not (piece.label.isdecimal() and last.label.isdecimal()):
        return bool(piece.label)
    step = int(piece.label) - int(last.label)
    return step == 1 or (0 <= step <= _MOST_BETWEEN and piece.is_surely_an_entry)


def _joined(entry: Piece, rest: Piece) -> Piece:
    """A footnote's text may lie between them, and is no part of the list."""
    return entry.joined_with(rest) if entry.span.stop == rest.span.start else entry


def _goes_on(entry: Piece, piece: Piece) -> bool:
    """As where the author ended each line with Enter."""
    if piece.label or (re.match(_AFTER_THE_LIST, piece.text) and not re.match(_REST_OF_AN_ENTRY, piece.text)):
        return False
    if re.match(_REST_OF_AN_ENTRY, piece.text) and not piece.has_date:
        return True
    return (
        not (is_closed(entry) and entry.has_date) and not piece.is_surely_an_entry and len(piece.text) < 200
    )


def _unnumbered(pieces: Sequence[Piece], start: int) -> list[Piece]:
    """An odd piece is an entry if a sure one follows it, or if it goes on with the alphabet."""
    entries: list[Piece] = []
    odd: list[Piece] = []
    for piece in map(pieces.__getitem__, range(start, len(pieces))):
        if len(odd) > _MOST_BETWEEN or piece.label or re.match(_AFTER_THE_LIST, piece.text):
            break
        goes_with_the_alphabet = not entries or _sorts_after(entries[-1], piece)
        is_in_a_row, has_authors = bool(entries) and not odd, piece.has_byline or piece.is_likely_an_entry
        if piece.is_surely_an_entry or (piece.is_likely_an_entry and goes_with_the_alphabet):
            entries, odd = (
                [*entries, *(one for one in odd if one.may_be_an_entry or one.has_byline), piece],
                [],
            )
        elif is_in_a_row and not has_authors and (_goes_on(entries[-1], piece) or _is_an_outlet(piece)):
            entries[-1] = _joined(entries[-1], piece)
        elif is_in_a_row and piece.may_be_an_entry and goes_with_the_alphabet:
            entries.append(piece)
        else:
            odd.append(piece)
    return entries or [one for one in odd[:1] if one.may_be_an_entry]


def _is_an_outlet(piece: Piece) -> bool:
    """Such as `Lancet, 3, 1–9.`"""
    return not piece.has_date and re.search(r"[0-9]\)?[,:] ?[0-9]|https?:", piece.text) is not None


def _sorts_after(entry: Piece, piece: Piece) -> bool:
    return bare_letters(entry.text[:2]) <= bare_letters(piece.text[:2])


def _without_heading(pieces: Sequence[Piece]) -> list[Piece]:
    """The longest run of entries, a good part of which start with their authors."""
    best: list[Piece] = []
    at = 0
    while at < len(pieces):
        run = _entries_at(pieces, at) if pieces[at].label == "1" or pieces[at].is_likely_an_entry else []
        if len(run) >= _FEWEST_WITHOUT_HEADING and 3 * sum(one.is_likely_an_entry for one in run) > len(run):
            best = max(best, run, key=len)
        at += max(len(run), 1)
    return best


def cited_by_each(
    entries: Sequence[str], is_from_pdf: bool = False, may_be_misspelled: bool = False
) -> list[tuple[Cited, ...]]:
    def parse() -> list[list[dict[str, Any]]]:
        from ledger_lint.registries.written import printed, prose

        found = map((printed if is_from_pdf else prose).citations_in_entry, entries)
        vetted = (map(printed.as_misspelled, some) if may_be_misspelled else some for some in found)
        return [[one._asdict() | {"guessed": sorted(one.guessed)} for one in some] for some in vetted]

    name = json.dumps([entries, is_from_pdf, may_be_misspelled])
    return [tuple(map(_cited, some)) for some in cache.get("typed-lists", name, parse)] if entries else []


def _cited(fields: dict[str, Any]) -> Cited:
    return Cited(**fields)._replace(
        identifiers=tuple(fields["identifiers"]),
        authors=tuple(fields["authors"]),
        guessed=frozenset(fields["guessed"]),
    )
