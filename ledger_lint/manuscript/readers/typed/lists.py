"""Finds the reference lists in prose, where an entry is a paragraph or a line."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ledger_lint.manuscript.entry import Typed
from ledger_lint.manuscript.model import Manuscript
from ledger_lint.manuscript.readers.typed.model import PrintedEntry, PrintedList
from ledger_lint.manuscript.readers.typed.parsing import cited_by_each
from ledger_lint.text.list_headings import is_list_heading
from ledger_lint.text.printed_citations import UNDATED
from ledger_lint.text.words import IDEOGRAPHS, PARTICLES, YEAR, any_of

_LABEL = r"""(?x) \s* (?:
      \[ (?P<square> [0-9]{1,4} | [^\W\d_][\w+]{0,9}[0-9]{2}[a-z]? ) \]     # [12] or [Oka17b]
    | \(? (?P<plain> [0-9]{1,3} ) (?: [.)](?![0-9]) | (?=\s) )              # 12. or (12)
) \s*"""
_DATED = rf"(?<![0-9]){YEAR}(?![0-9])|{UNDATED}|https?:|www\.|\bdoi\b"
_NAME = rf"(?:{any_of(PARTICLES)} )*(?:d['’]|[ae]l-)?[^\W\d_a-z][\w'’-]*"
_OPENS_WITH_A_NAME = rf"{_NAME}(?: {_NAME}){{0,4}}(?:[,.;:，]| \(| et al| and | & | {YEAR})|[—–_-]{{2}}|—"
_OPENS_A_LIST = rf"""(?x)
      (?-x:{_NAME}), [ ] (?: [A-Z]\. | (?-x:{_NAME}) (?:[ ][A-Z])? \.[ ] )  # Berg, Per J.
    | (?: (?: (?-x:{_NAME}) | and | & ) [.,]* [ ] ){{1,40}} \(? {YEAR} [a-z]? \)? \. [ ]  # Per Berg. 2019.
"""
_AFTER_THE_LIST = r"(?i)(?:supplement\w+|appendi\w+|acknowledg\w+|fig\w*\.?|tables?)\b(?![^.]{0,40}, )"
_MOST_BETWEEN = 3
"""So many odd entries or subheadings in a row may interrupt a list."""
_FEWEST_WITHOUT_HEADING = 3
_LONGEST_ENTRY = 6000


class _Piece(NamedTuple):
    span: range
    label: str
    text: str

    @property
    def is_dated(self) -> bool:
        return len(self.text) < _LONGEST_ENTRY and re.search(_DATED, self.text) is not None

    @property
    def is_like_an_entry(self) -> bool:
        return bool(self.label or re.match(_OPENS_WITH_A_NAME, self.text)) and self.is_dated


def list_in(manuscript: Manuscript) -> PrintedList:
    """Without a heading, a list is looked for only where nothing else names the cited works."""
    paragraphs = list(_paragraphs(manuscript))
    starts = [at for at, span in enumerate(paragraphs) if _heading_of(manuscript, span)]
    pieces: list[_Piece] = []
    for start, end in pairwise([*starts, len(paragraphs)]):
        heading = _heading_of(manuscript, paragraphs[start])
        below = [range(heading.stop, paragraphs[start].stop), *paragraphs[start + 1 : end]]
        pieces += _entries_at([one for span in below for one in _pieces(manuscript, span)])
    is_sure = bool(pieces) and all(one.is_dated or one.label for one in pieces)
    if len(pieces) < _FEWEST_WITHOUT_HEADING and not (manuscript.bibliographies or manuscript.citations):
        everything = [one for span in paragraphs for one in _pieces(manuscript, span)]
        if headless := _without_heading(everything):
            pieces, is_sure = headless, all(one.label for one in headless)
    entries = [
        PrintedEntry(Typed(one.text, cited, one.label), manuscript.position(one.span.start), one.span.start)
        for one, cited in zip(pieces, cited_by_each([one.text for one in pieces]), strict=True)
    ]
    return PrintedList(entries, is_sure, [one.span for one in pieces])


def _paragraphs(manuscript: Manuscript) -> Iterator[range]:
    """Each with its line end, but for footnotes and what is literal as a whole."""
    literal = {span.start for span in manuscript.literal}
    for found in re.finditer(r".+\n?", manuscript.prose):
        if found.start() not in manuscript.notes and found.start() not in literal:
            yield range(*found.span())


def _heading_of(manuscript: Manuscript, paragraph: range) -> range:
    """The paragraph or its first line, if that heads a list. Otherwise it is empty."""
    start = range(paragraph.start, min(paragraph.stop, paragraph.start + 80))
    end = next(_line_starts(manuscript, start), paragraph.stop)
    is_heading = end in range(start.stop + 1) and is_list_heading(manuscript.prose[start.start : end].strip())
    return range(start.start, end if is_heading else start.start)


def _line_starts(manuscript: Manuscript, span: range) -> Iterator[int]:
    """Where a line of the file starts inside a paragraph."""
    for space in re.compile(" ").finditer(manuscript.prose, span.start, span.stop):
        source, at = manuscript.origin(space.start())
        if source.text.startswith("\n", at):
            yield space.end()


def _piece(manuscript: Manuscript, start: int, end: int) -> _Piece:
    text = manuscript.prose[start:end]
    label = re.match(_LABEL, text)
    number = (label["square"] or label["plain"]) if label else ""
    return _Piece(range(start, end), number, " ".join(text[label.end() if label else 0 :].split()))


def _pieces(manuscript: Manuscript, paragraph: range) -> Iterator[_Piece]:
    """The paragraph, or its entries if they follow each other with no blank line between them."""
    start, end = paragraph.start, paragraph.stop
    head = _piece(manuscript, start, min(end, start + 400))
    if head.label or head.is_like_an_entry:
        numbered = re.compile(r" (?=\[[0-9]+\] )").finditer(manuscript.prose, start, end)
        for at in sorted({*_line_starts(manuscript, paragraph), *(one.end() for one in numbered)}):
            above = _piece(manuscript, start, min(at, start + _LONGEST_ENTRY))
            if _follows(above, _piece(manuscript, at, min(end, at + 400))):
                yield _piece(manuscript, start, at)
                start = at
    if (rest := _piece(manuscript, start, end)).text:
        yield rest


def _follows(above: _Piece, line: _Piece) -> bool:
    if above.label:
        return line.label == str(int(above.label) + 1) if above.label.isdigit() else bool(line.label)
    is_whole = above.is_dated and re.search(r"(?<![A-Z])[.)0-9/]\Z|://\S+\Z", above.text)
    return bool(is_whole) and line.is_like_an_entry and not (line.label or line.text.startswith("In "))


def _entries_at(pieces: Sequence[_Piece], start: int = 0) -> list[_Piece]:
    entries: list[_Piece] = []
    odd: list[_Piece] = []
    for piece in map(pieces.__getitem__, range(start, len(pieces))):
        if len(odd) > _MOST_BETWEEN or (
            re.match(_AFTER_THE_LIST, piece.text) and not _is_next(entries, piece)
        ):
            break
        is_numbered = bool(entries and entries[-1].label)
        if _is_next(entries, piece) or (piece.is_like_an_entry and bool(piece.label) >= is_numbered):
            entries += [*(one for one in odd if _is_odd_entry(one) and not piece.label), piece]
            odd = []
        else:
            odd.append(piece)
    is_open = bool(entries) and not entries[-1].label
    while is_open and odd and odd[0].is_dated and len(odd[0].text) < 500:
        entries.append(odd.pop(0))
    return entries


def _is_next(entries: Sequence[_Piece], piece: _Piece) -> bool:
    last = entries[-1].label if entries else "0"
    return last.isdigit() and piece.label == str(int(last) + 1) and len(piece.text.split()) > 2


def _is_odd_entry(piece: _Piece) -> bool:
    """Unlike a subheading, such as "Primary sources"."""
    return piece.is_dated or bool(re.search(rf"[.,”{IDEOGRAPHS}]", piece.text) and len(piece.text) > 15)


def _without_heading(pieces: Sequence[_Piece]) -> list[_Piece]:
    """The longest run of entries, of which the reader of references accepts a good part."""
    best: list[_Piece] = []
    at = 0
    while at < len(pieces):
        run = _entries_at(pieces, at) if _may_open_a_list(pieces[at]) else []
        is_a_list = len(run) >= _FEWEST_WITHOUT_HEADING and 4 * sum(map(_is_reference, run)) > len(run)
        best = max(best, run if is_a_list else [], key=len)
        at += max(len(run), 1)
    return best


def _may_open_a_list(piece: _Piece) -> bool:
    return piece.label == "1" or bool(re.match(_OPENS_A_LIST, piece.text)) or _is_reference(piece)


def _is_reference(piece: _Piece) -> bool:
    if not piece.is_like_an_entry:
        return False
    from ledger_lint.registries.written.references import reference_at_start

    return reference_at_start(piece.text, is_entry=True) is not None
