"""Citations that were typed as text, or in the markup of another tool, among those that were read."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from ledger_lint.manuscript.bibliography.library import Library
from ledger_lint.manuscript.model import Manuscript, UnreadCitation
from ledger_lint.manuscript.readers.unread import TYPED
from ledger_lint.text.list_headings import is_list_heading
from ledger_lint.text.printed_citations import IBID, SURNAME, UNDATED, list_of, may_be_an_author
from ledger_lint.text.words import YEAR

# Most manuscripts need few of these patterns, so they are compiled when they are first used.
_YEAR = rf"({YEAR})[a-z]?(?=[),;:\]）；]| for | and )"
_AUTHORS = rf"""
    (?P<first>{SURNAME})
    (?P<others> ,?[ ](?:et[ ]al\.?|u\.[ ]?a\.)                               # Berg et al.
              | (?:,[ ]{SURNAME}){{0,4}} ,?[ ](?:and|&|und|et)[ ]{SURNAME}    # Berg, Holm and Lind
    )?
"""
_IN_BRACKETS = rf"""(?x)
    [(\[;][ ]? (?:(?:[Ss]ee|also|cf\.|e\.g\.),?[ ]){{0,3}}  # (see also
    {_AUTHORS} (?P<comma>,?) [ ]\Z                          # Berg et al.,
"""
_IN_SENTENCE = rf"(?x) (?<![\w-]) {_AUTHORS} (?:['’]s)? ,?[ ] [(\[]? \Z"
_IN_CHINESE = r"""(?x) (?P<first>[\u4e00-\u9fff]{2,3}?)
    (?: (?P<others> 等人?[ ]?[，,（(] | [和与][\u4e00-\u9fff]{2,3}[，,] ) | [，,（(] ) [ ]?\Z    # 张三等，
"""
_IN_A_NOTE = rf"""(?x)
      (?<![^\W\d]) {IBID} | \b (?:op|loc)\.[ ]?cit\b
    | \( [^():\n]{{2,40}} :[ ] [^()\n]{{2,80}} ,[ ] {YEAR} \)     # (Leiden: Polder Books, 2004)
    | \d [ ] \( (?:\w+[ ])? {YEAR} \) [:,] [ ] \d                 # 12 (2004): 112
"""
_IN_A_ROW = rf"{SURNAME},? [12]\d{{3}}[a-z]?;\Z"
_SPECIES = r"(?:\b[A-Z]\. [a-z]{3,}|\w,? [A-Z][a-z]+ [a-z]{2,}(?:us|a|um|is|i|ae)) \Z"
_FULL_NAME = rf"\b{SURNAME} {SURNAME} \Z"
_NUMBERS = rf"\[({list_of('[1-9][0-9]{0,2}')})\]"
_BEFORE_NUMBERS = r"[^\W\d]{2}(?:[.,)]?\s+|[.,])\Z"
_OF_A_VALUE = r"(?i)\b(?:interval|range|shape|size|index|array|vector|list|set|IQR|CI)s?\b[^.]*\Z"
_NOT_FORMATTED = r"""(?x)
      \{ [^{}\n]{1,80} ,[ ]\d{4}[ ]\#\d     # EndNote: {Berg, 2019 #12}
    | \{\{ (?:doc:\w+|\d+) [ ][^\W\d]       # RefWorks: {{12 Berg,A. 2019}}
    | \{ [^{}\n]{1,300} \|z[ug]:            # Zotero: { | Berg, 2019 | | |zu:1:AB}
"""
_OTHER_MARKUP = (
    (r"\[(?:cite[/\w]*:|-?)@\w[^\[\]\n]{0,500}\]", ("markdown", "typst")),
    (r"cite[a-z]{0,9}\*?(?:\[[^\[\]]{0,80}\]){0,2}\{\w", ("markdown", "latex")),
    (_NOT_FORMATTED, ()),
    (r"CSL_CITATION \{", ()),
)
"""Each with the formats in which it is read, and so is printed only on purpose."""
_ENTRIES = rf"(?:\n[^\n]*?(?:{YEAR}|{UNDATED}|http)[^\n]*+)*+"
"""Each line with a date or a link."""
_LOOK_BACK = 120
_GAP = 3
"""So few characters may lie between a typed citation and the real one that it spells out."""
_NEAR = 1000


class Author(NamedTuple):
    name: str
    """The first one's family name."""
    start: int
    """Counted back from the year, and so negative."""
    is_sure: bool
    """`(Berg 2019)` has the form of `(Windows 2000)`, so a reference list has to bear that out."""


def apparent_author(before: str) -> Author | None:
    """The first author, if the text before a year seems to cite a work."""
    before = before.rpartition("\n")[2]
    if in_chinese := re.search(_IN_CHINESE, before):
        return Author(
            in_chinese["first"], in_chinese.start("first") - len(before), bool(in_chinese["others"])
        )
    bracketed = re.search(_IN_BRACKETS, before)
    if not (named := bracketed or re.search(_IN_SENTENCE, before)):
        return None
    name, others = named["first"].split()[-1], named["others"] or ""
    # After a full name, as in "Ada Berg (Uppsala, 2019)", the brackets tell of that person.
    has_comma = bracketed and bracketed["comma"] and not re.search(_FULL_NAME, before[: named.start()])
    is_in_a_row = bracketed and re.search(_IN_A_ROW, before[: named.start() + 1])
    is_sure = "et al" in others or "&" in others or (bracketed and others) or has_comma or is_in_a_row
    # The brackets after the name of a species say who described it.
    is_sure = is_sure and not (bracketed and not others and re.search(_SPECIES, before[: named.start()]))
    has_bracket = bracketed or not before.endswith(" ")
    is_apparent = may_be_an_author(name) and (is_sure or has_bracket)
    return Author(name, named.start("first") - len(before), bool(is_sure)) if is_apparent else None


class TypedCitations:
    def __init__(self, manuscript: Manuscript, library: Callable[[], Library]) -> None:
        self.manuscript, self.prose = manuscript, manuscript.prose
        self._literal, self._library = manuscript.literal, cache(library)
        self._cited = [one.offset for one in manuscript.citations]
        missed = (one.offset for one in manuscript.unread_citations if one.offset is not None)
        self._marks = sorted([*self._cited, *missed])

    def __iter__(self) -> Iterator[UnreadCitation]:
        places = dict([*self._by_author_and_year(), *self._by_number(), *self._in_other_markup()])
        places |= self._in_notes()
        for start, end in sorted(places.items()):
            is_counted = bisect_left(self._marks, start - 1) != bisect_right(self._marks, end + _GAP)
            if not (is_counted or _is_within(self._literal, start) or _is_within(self._lists, start)):
                yield UnreadCitation(TYPED, *self.manuscript.origin(start), start)

    @cached_property
    def _lists(self) -> list[range]:
        headings = (
            line for line in re.finditer(r"(?<=\n).+", self.prose) if is_list_heading(line[0].strip())
        )
        below = (re.compile(_ENTRIES).match(self.prose, line.end()) for line in headings)
        return [range(*entries.span()) for entries in below if entries]

    def _before(self, offset: int, length: int) -> str:
        return self.prose[max(offset - length, 0) : offset].rpartition("\n")[2]

    def _by_author_and_year(self) -> Iterator[tuple[int, int]]:
        for year in re.finditer(_YEAR, self.prose):
            before = self._before(year.start(), _LOOK_BACK)
            author = apparent_author(re.sub(r"\s+", " ", before))
            is_cited = author and (author.is_sure or self._is_listed(author.name, int(year[1])))
            if author and is_cited and not self._is_cited_near(author.name, year.start()):
                # All the works between two brackets make one place.
                opening = max(map(before.rfind, "([（"))
                is_open = opening > max(map(before.rfind, ")]）"))
                yield year.start() - (len(before) - opening if is_open else 0), year.end()

    def _is_listed(self, name: str, year: int) -> bool:
        return (name, year) in self._typed_references or self._library().has_work_by(name, year)

    @cached_property
    def _typed_references(self) -> set[tuple[str, int]]:
        """The first author and the year of each work in a typed reference list."""
        lines = (line for span in self._lists for line in self.prose[span.start : span.stop].split("\n"))
        typed = (re.search(r"([^\W\d]{2}[\w'’-]*+)[, ].*?\b(\d{4})", line[:400]) for line in lines)
        return {(found[1], int(found[2])) for found in typed if found}

    def _is_by(self, name: str, key: str) -> bool:
        return name.lower() in key.lower() or any(one.surname == name for one in self._library().entries(key))

    def _is_cited_near(self, name: str, offset: int) -> bool:
        """Whether a real citation nearby is by this author. Those who cite by number often name one too."""
        start = offset - len(self._before(offset, _NEAR))
        end = offset + len(self.prose[offset : offset + _NEAR].partition("\n")[0])
        near = self.manuscript.citations[bisect_left(self._cited, start) : bisect_right(self._cited, end)]
        return any(self._is_by(name, one.key) for one in near)

    def _by_number(self) -> list[tuple[int, int]]:
        """The spans of citations such as `[1, 5]`. Unless some single number is cited, they are intervals."""
        found = [one for one in re.finditer(_NUMBERS, self.prose) if self._follows_a_claim(one.start())]
        return [one.span() for one in found] if any(one[1].isdigit() for one in found) else []

    def _follows_a_claim(self, offset: int) -> bool:
        before = self._before(offset, 30)
        if not re.search(_BEFORE_NUMBERS, before) or re.search(_OF_A_VALUE, before):
            return False
        source, start = self.manuscript.origin(offset)
        is_formula = source.text.endswith(("$", "\\(", "\\left", "\\texttt{"), 0, start)
        return not (is_formula or _is_within(self._literal, offset))

    def _in_notes(self) -> Iterator[tuple[int, int]]:
        """The footnotes that point to a work, and in which no citation was read."""
        unplaced = (found.start() for found in re.finditer("(?m)^[⁰¹²³⁴-⁹]", self.prose))
        for start, end in map(self.manuscript.paragraph, [*self.manuscript.notes, *unplaced]):
            is_counted = bisect_left(self._marks, start) != bisect_right(self._marks, end)
            if not is_counted and (found := re.compile(_IN_A_NOTE).search(self.prose, start, end)):
                yield found.span()

    def _in_other_markup(self) -> Iterator[tuple[int, int]]:
        for pattern, own_formats in _OTHER_MARKUP:
            if self.manuscript.format not in own_formats:
                yield from (found.span() for found in re.finditer(pattern, self.prose))


def _is_within(spans: Sequence[range], offset: int) -> bool:
    number = bisect_right(spans, offset, key=lambda span: span.start) - 1
    return number >= 0 and offset in spans[number]
