"""Cuts prose into what could be the entries of a reference list: its paragraphs, or their lines."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from unicodedata import normalize

from ledger_lint.manuscript.model import Manuscript
from ledger_lint.text.list_headings import is_list_heading
from ledger_lint.text.printed_citations import UNDATED
from ledger_lint.text.words import IDEOGRAPHS, PARTICLES, YEAR, any_of

_LABEL = r"""(?x) \s* (?:
      \[ (?P<square> [0-9]{1,4} | [^\W\d_][\w+]{0,9}[0-9]{2}[a-z]? ) \]     # [12] or [Oka17b]
    | \(? (?P<plain> [0-9]{1,3} ) (?: [.)](?![0-9]) | (?=\s) )              # 12. or (12)
) \s*"""
_DATE = rf"(?<![0-9]){YEAR}(?![0-9])|{UNDATED}|no[ ]date|in[ ]prep"
_NAME = rf"(?:{any_of(PARTICLES)}[ ])*(?:d['’]|[ae]l-)?[^\W\d_a-z][\w'’-]*"
_BYLINE = rf"""(?x)
      {_NAME} (?:[ ]{_NAME}){{0,2}} ,?[ ] [^\W\d_a-z]{{1,3}} (?:[.,:-]|[ ]\(|[ ]et[ ]al)     # Berg PJ,
    | (?: [^\W\d_a-z]\.[ -]? ){{1,3}} {_NAME}                                              # P. Berg
    | {_NAME} ,[ ] {_NAME} (?:[ ][A-Z]\.?)? (?: \.[ ] | ,[ ](?:and[ ])?{_NAME}[ ] | [ ]\( )   # Berg, Per.
    | (?: (?:{_NAME}|and|&|et[ ]al) [.,]*[ ] ){{1,40}} \(?(?:{_DATE})[a-z]?\)? [.:][ ]     # Per Berg. 2019.
    | [{IDEOGRAPHS}]{{2,4}} [,，.]
    | [—–_-]{{2}} | —                                                                      # the same again
"""
_FULL_NAME = rf"{_NAME}(?:,? (?:{_NAME}\.?|{any_of(PARTICLES)})){{1,4}}(?:[,.]| and| &) "
_CITES = rf"""(?x)
      {YEAR} [a-z]? \) ,?[ ] (?!pp?\.|doi|http|vol|no\.|art) [a-z]                           # (2019) found
    | [a-z] [ ] \( {_NAME} (?:[ ]et[ ]al\.|[ ](?:and|&)[ ]{_NAME})? ,?[ ] {YEAR} [a-z]? [);]  # so (Berg 2019)
"""
_LONGEST_ENTRY = 6000
_OPENING = 400
"""So many characters show how a line starts."""
_LONGEST_HEADING = 80


class Piece(NamedTuple):
    span: range
    label: str
    text: str

    @property
    def has_date(self) -> bool:
        return len(self.text) < _LONGEST_ENTRY and re.search(_DATE, self.text) is not None

    @property
    def has_link(self) -> bool:
        return len(self.text) < _LONGEST_ENTRY and re.search(r"https?:|www\.|\bdoi\b", self.text) is not None

    @property
    def is_surely_an_entry(self) -> bool:
        return self.has_byline and (self.has_date or self.has_link)

    @property
    def has_byline(self) -> bool:
        return re.match(_BYLINE, self.text) is not None

    @property
    def is_likely_an_entry(self) -> bool:
        """Names that are written out in full look much like the start of a sentence."""
        return self.is_surely_an_entry or (self.may_be_an_entry and bool(re.match(_FULL_NAME, self.text)))

    @property
    def may_be_an_entry(self) -> bool:
        """As one with a title or a body's name first. It is no sentence that cites, and no table's cell."""
        has_parts = re.search(r"[.,”。] ?\S", self.text) and len(self.text) > 25
        return bool(has_parts) and (self.has_date or self.has_link) and not _cites(self.text)

    def joined_with(self, following: "Piece") -> "Piece":
        text = f"{self.text} {following.text}".strip()
        return Piece(range(self.span.start, following.span.stop), self.label, text)


class Pieces:
    def __init__(self, manuscript: Manuscript, line_numbers: Mapping[int, str]) -> None:
        """`line_numbers` has the offsets at which a list's item or a broken line starts, with any number."""
        self._manuscript, self._prose, self._numbers = manuscript, manuscript.prose, line_numbers
        passed_over = {*manuscript.notes, *(span.start for span in manuscript.literal)}
        every = (range(*found.span()) for found in re.finditer(r".+\n?", self._prose))
        self.paragraphs = [span for span in every if span.start not in passed_over]

    def after_heading(self, paragraph: range) -> range | None:
        """What is left of the paragraph, if it or its first line heads a list."""
        opening = paragraph[:_LONGEST_HEADING]
        end = next(self._line_starts(opening), paragraph.stop)
        is_heading = end <= opening.stop and is_list_heading(self._prose[opening.start : end].strip())
        return range(end, paragraph.stop) if is_heading else None

    def of(self, paragraph: range) -> Iterator[Piece]:
        """The paragraph, or its entries if they follow each other with no blank line between them."""
        start, end = paragraph.start, paragraph.stop
        head = self._piece(start, min(end, start + _OPENING))
        if head.label or head.has_byline:
            numbered = re.compile(r" (?=\[[0-9]+\] )").finditer(self._prose, start, end)
            for at in sorted({*self._line_starts(paragraph), *(one.end() for one in numbered)}):
                above = self._piece(start, min(at, start + _LONGEST_ENTRY))
                if _follows(above, self._piece(at, min(end, at + _OPENING))):
                    yield self._piece(start, at)
                    start = at
        if paragraph and ((rest := self._piece(start, end)).text or rest.label):
            yield rest

    def _line_starts(self, span: range) -> Iterator[int]:
        for space in re.compile(" ").finditer(self._prose, span.start, span.stop):
            source, at = self._manuscript.origin(space.start())
            if source.text.startswith("\n", at) or space.end() in self._numbers:
                yield space.end()

    def _piece(self, start: int, end: int) -> Piece:
        text, number = normalize("NFC", self._prose[start:end]), self._numbers.get(start, "")
        if not number and (label := re.match(_LABEL, text)):
            text, number = text[label.end() :], label["square"] or label["plain"]
        return Piece(range(start, end), number, " ".join(text.split()))


def _cites(text: str) -> bool:
    """A book's publisher and year look like a citation, but end the entry."""
    return re.search(_CITES, re.sub(r"\([^()]*\)(?:, pp?\. \S+)?\Z", "", text)) is not None


def _follows(above: Piece, line: Piece) -> bool:
    if above.label:
        return line.label == str(int(above.label) + 1) if above.label.isdecimal() else bool(line.label)
    is_whole = above.has_date and is_closed(above)
    return is_whole and line.is_surely_an_entry and not (line.label or line.text.startswith("In "))


def is_closed(piece: Piece) -> bool:
    """Whether an entry may end as it does."""
    return re.search(r"(?<![A-Z])[.)\]>0-9/。]\Z|(?://|doi)\S+\Z", piece.text) is not None
