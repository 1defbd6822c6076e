"""Citations by author and year: `(Berg et al. 2019a, b; Holm 2001)` and `Berg and Holm (2019)`.

The list leads: from each year we read backwards for as long as the words are those of an entry.
"""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import starmap
from typing import NamedTuple

from rapidfuzz import fuzz

from ledger_lint.manuscript.readers.typed.model import Mark, PrintedList
from ledger_lint.manuscript.readers.typed.works import WORD, Name, Work, folded, words_of
from ledger_lint.manuscript.readers.unread.typed import Author, apparent_author
from ledger_lint.text.printed_citations import IBID
from ledger_lint.text.words import PARTICLES, YEAR

_DATE = re.compile(
    rf"""
    (?: (?<![0-9./–-]) (?<![a-z]{{2}}) (?:(?:{YEAR}/|\[{YEAR}\][ ]?))?
        (?P<year>{YEAR}) (?![0-9]|[.–-][0-9]{{2}})
      | \b (?: n\.[ ]?d\. | s\.[ ]?[df]\. | o\.[ ]?J\. | [Ii]n[ ]press | forthcoming | no[ ]date ) -?
    )
    (?P<letters> [a-z] (?:[,;][ ]?[a-z](?![.\w]))* )? (?![a-z])
    (?P<pages> (?: ,[ ]?(?:pp?|S|chap|ch|fig)\.?[ ]? | :[ ]? | ,[ ](?!{YEAR}) )
               [0-9]+ (?:[–-][0-9]+)? (?:f{{1,2}}\.?)? (?=[ ]?[,;)\]]) )?
    """,
    re.VERBOSE,
)
OTHERS = frozenset("al alii colleagues coworkers workers collaborators others ua др 等".split())
JOINERS = frozenset(
    ["and", "et", "und", "e", "y", "en", "och", "og", "и", "和", "与", "人", "co", "his", "her"]
)
SMALL_WORDS = JOINERS | OTHERS | {*PARTICLES, "s", "u", "a", "jr", "eds", "ed"}
_OPENING, _CLOSING = "([（", ")]）"
_REPEAT = rf"(?:(?<=\()|(?<=\(vgl\. )){IBID}\.?(?:[,:] ?(?:pp?\.|S\.)? ?[0-9–-]+f*\.?)?(?=[);])"
_AT_SECOND_HAND = re.compile(r",? (?:as )?(?:cited|quoted) (?:in|by)|,? zit(?:\.|iert) n")
_LOOK_BACK = 300
_FRONT_MATTER = 1500
_MISSPELT = 75


class _Fit(NamedTuple):
    """Of several, the greatest is meant."""

    reach: int
    """How many words before the year are the entry's."""
    has_letter: bool
    has_authors: bool
    is_main_date: bool


class _Before:
    """The words before a year, back to the end of the last citation."""

    def __init__(self, text: str, start: int, end: int) -> None:
        self.found = list(WORD.finditer(text, start, end))
        self.words = [folded(one[0]) for one in self.found]
        self.text, self.end, self.lead = text, end, text[start:end]

    def start_of(self, reach: int) -> int:
        return self.found[-reach].start()

    def reach(self, work: Work) -> int:
        """How many of the last words name the work: its first author, perhaps with others. 0 if none do."""
        words, reach = self.words, 0
        for at in reversed(range(len(words))):
            if not (words[at] in work.words or words[at] in SMALL_WORDS) or re.match(YEAR, words[at]):
                break
            bare = tuple(word for word in words[at:] if word not in PARTICLES)
            is_name = any(one in (tuple(words[at : at + len(one)]), bare[: len(one)]) for one in work.names)
            is_its_start = 0 < reach == len(words) - at - 1 and self._opens_a_name(at, work)
            if (is_name and words[at] not in SMALL_WORDS - {*PARTICLES}) or is_its_start:
                reach = len(words) - at
        return reach

    def _opens_a_name(self, at: int, work: Work) -> bool:
        """Whether it is an initial or a given name, or an earlier word of a body's name."""
        is_joined = self.text[self.found[at].end() : self.found[at + 1].start()] in (" ", ". ", ".", "-", "’")
        return is_joined and self.words[at] in work.words and self.found[at][0][0].isupper()

    def has_authors_of(self, work: Work, reach: int) -> bool:
        """Whether it names one author, two or more, as the entry does."""
        words = self.words[-reach:]
        if OTHERS.intersection(words):
            return work.authors > 2
        is_joined = JOINERS.intersection(words) or re.search(
            "[&;]", self.text[self.start_of(reach) : self.end]
        )
        return work.family_names <= set(words) and work.authors > 1 if is_joined else work.authors <= 1

    def follows_another_author(self, reach: int) -> bool:
        """As `Berg` does in `(Holm and Berg 2019)`, which is some other work."""
        start = self.start_of(reach)
        return bool(
            re.search(r"[(;] ?[A-Z]\w+,? (?:and|&) \Z|[A-Z]\w+ & \Z", self.text[max(start - 40, 0) : start])
        )


class NamedCitations:
    def __init__(self, text: str, notes: Container[int], works: Sequence[Work], listed: PrintedList) -> None:
        self._text, self._notes, self._works, self._listed = text, notes, works, listed
        self._by_year: dict[str, list[int]] = {}
        for at, work in enumerate(works):
            for year in dict.fromkeys(map(_year_of, work.dates)):
                self._by_year.setdefault(year, []).append(at)

    def marks(self) -> list[Mark]:
        return list(self._with_brackets(list(self._with_repeats(list(self._mentions())))))

    def _with_repeats(self, mentions: Sequence[Mark]) -> Iterator[Mark]:
        """With each "(ibid.)" in the text, which stands for the citation before it if that has one work."""
        repeats = {one.start(): one.end() for one in re.finditer(_REPEAT, self._text)}
        earlier: list[Mark] = []
        for mark in sorted([*mentions, *starmap(Mark, repeats.items())], key=lambda one: one.start):
            if mark.start in repeats and earlier:
                is_alone = len(earlier) == 1 or ")" in self._text[earlier[-2].end : earlier[-1].start]
                mark = mark._replace(
                    entries=earlier[-1].entries if is_alone and len(earlier[-1].entries) == 1 else ()
                )
            earlier.append(mark)
            yield mark

    def _mentions(self) -> Iterator[Mark]:
        """A mark for each year that cites, with its authors if they stand in the same brackets."""
        text, done = self._text, 0
        last: _Before | None = None
        for date in _DATE.finditer(text):
            start = max(done, text.rfind("\n", 0, date.start()) + 1, date.start() - _LOOK_BACK)
            goes_on = last and re.fullmatch(r" ?[,;，]? ?(?:and |& )?", text[done : date.start()])
            before = last if last and goes_on else _Before(text, start, date.start())
            mark = self._mention(date, before, bool(goes_on))
            last, done = (before, date.end()) if mark else (None, done)
            if mark:
                yield mark

    def _mention(self, date: re.Match[str], before: _Before, goes_on: bool) -> Mark | None:
        year, letters = date["year"] or "", re.findall("[a-z]", date["letters"] or "") or [""]
        gap = self._text[before.found[-1].end() : before.end] if before.found else "\n"
        is_narrative = re.fullmatch(r"[.,”’ ]*[(\[（] ?", gap) is not None
        is_bracketed = _is_in_brackets(self._text, date.start())
        is_adjacent = is_narrative or re.fullmatch(r"[.,;，”’)\] ]*", gap) is not None
        is_in_a_note = self._text.rfind("\n", 0, date.start()) + 1 in self._notes
        if not (is_bracketed or is_in_a_note or _ends_in_authors(before.words)):
            return None
        choices = [self._choose(before, year, letter) if is_adjacent else (set(), 0) for letter in letters]
        reach = max(reach for _, reach in choices)
        is_apart = is_narrative or goes_on or not is_bracketed or not reach
        start = date.start() if is_apart else before.start_of(reach)
        found = [some if len(some) == 1 else self._otherwise(date, some, before) for some, _ in choices]
        if all(len(some) == 1 for some in found):
            return Mark(start, date.end(), [min(some) for some in found])
        return Mark(start, date.end()) if reach else self._unlisted(date, before, is_narrative or goes_on)

    def _choose(self, before: _Before, year: str, letter: str) -> tuple[set[int], int]:
        """The entries that fit best, and how many words name them."""
        fits: dict[int, _Fit] = {}
        for at in self._by_year.get(year, ()):
            work = self._works[at]
            dates = [date for date in work.dates if date in (year, year + letter) or not letter]
            if year in map(_year_of, dates) and (reach := before.reach(work)):
                is_main = _year_of(work.dates[0]) == year
                fits[at] = _Fit(reach, year + letter in dates, before.has_authors_of(work, reach), is_main)
        if not fits:
            return set(), 0
        best = max(fits.values())
        if before.follows_another_author(best.reach):
            return set(), best.reach
        by_key = {self._works[at].entry.key: at for at, fit in fits.items() if fit == best}
        return set(by_key.values()), best.reach

    def _otherwise(self, date: re.Match[str], fitting: set[int], before: _Before) -> set[int]:
        """What a link says, or else the one author that the sentence names before a year in brackets."""
        dated = {at: self._works[at].names for at in self._by_year.get(date["year"] or "", ())}
        linked = self._listed.linked_from(*date.span(), (date["year"] or "") + (date["letters"] or "")[:1])
        named = {at for at, names in dated.items() if any(_is_alike(one, before.words[-6:]) for one in names)}
        if by_link := linked & (fitting or named):
            return by_link
        is_alone = re.fullmatch(r"\(.*\)", self._text[date.start() - 1 : date.end() + 1])
        if fitting or not is_alone or apparent_author(before.lead):
            return fitting
        clause = re.split(r"(?<!al)[.;] ", before.lead)[-1]
        capitalised = {folded(word) for word in WORD.findall(clause) if word[0].isupper()}
        return {at for at, names in dated.items() if any(map(capitalised.issuperset, names))}

    def _unlisted(self, date: re.Match[str], before: _Before, is_apart: bool) -> Mark | None:
        """A citation that fits no entry, or one that only looks like a citation."""
        author, year = apparent_author(self._text[max(before.end - _LOOK_BACK, 0) : before.end]), date["year"]
        if not author or _AT_SECOND_HAND.match(self._text, date.end()):
            return None
        if year and self._is_the_paper_itself(author.name, year):
            return None
        if not (year and self._listed.is_sure and self._is_surely_missing(author, year, before, is_apart)):
            return Mark(*date.span())
        key = "".join(words_of(author.name)) + year + (date["letters"] or "")[:1]
        return Mark(date.start() if is_apart else before.end + author.start, date.end(), missing=[key])

    def _is_surely_missing(self, author: Author, year: str, before: _Before, is_apart: bool) -> bool:
        """Whether no entry is anything like it, and its name is surely an author's."""
        name, opening = words_of(author.name), before.end + author.start
        dated = (self._works[at] for at in self._by_year.get(year, ()))
        if any(_is_alike(name, work.words) for work in dated) or self._is_lost(author.name, year):
            return False
        if not is_apart and re.search(r"[A-Z]\w+, \Z", self._text[max(opening - 40, 0) : opening]):
            return False  # it may be the last of several authors
        if any(set(name) <= set(one) for work in self._works for one in work.names):
            return True
        is_alone = len(WORD.findall(self._text, opening, before.end)) == 1
        return author.is_sure and not (is_alone and self._is_a_word(author.name))

    def _is_a_word(self, name: str) -> bool:
        """As in `(Interview, 2019)` and `(Oslo, 2018)`: the paper also has it where it names no author."""
        is_listed = any(folded(name) in work.words - work.byline for work in self._works)
        as_a_word = (
            rf"\b(?:{re.escape(name.lower())}|(?:in|at|to|from|near) {re.escape(name)}(?!,? [(\d]| et al))"
        )
        return is_listed or re.search(as_a_word, self._text) is not None

    def _is_lost(self, name: str, year: str) -> bool:
        """Whether the text holds what may be the work's entry, which was then not taken for one."""
        return (
            re.search(rf"{re.escape(name)},? [A-Z]{{1,3}}[., ][^\n]{{0,3000}}?{year}", self._text) is not None
        )

    def _is_the_paper_itself(self, name: str, year: str) -> bool:
        """As in "How to cite this article": the name is in the byline, and no entry is later."""
        in_byline = rf"\w\.? {re.escape(name)}(?: ?[⁰¹²³⁴-⁹*]|,? \w+ [A-Z]| ?\n)"
        return (
            year >= max(self._by_year, default="")
            and re.search(in_byline, self._text[:_FRONT_MATTER]) is not None
        )

    def _with_brackets(self, mentions: Sequence[Mark]) -> Iterator[Mark]:
        """Neighbours as one mark, with their brackets if those hold nothing else."""
        text, joined = self._text, list[Mark]()
        for one in mentions:
            last = joined[-1] if joined else Mark(0, 0)
            if (
                last.is_read
                and one.is_read
                and re.fullmatch(r" ?[,;，；]? ?(?:and |& )?", text[last.end : one.start])
            ):
                entries, missing = [*last.entries, *one.entries], [*last.missing, *one.missing]
                joined[-1] = Mark(last.start, one.end, entries, missing)
            else:
                joined.append(one)
        for one in joined:
            opening = re.search(rf"[{re.escape(_OPENING)}] ?\Z", text[max(one.start - 2, 0) : one.start])
            closing = re.match(rf" ?[{re.escape(_CLOSING)}]", text[one.end : one.end + 2])
            if opening and closing:
                yield one._replace(start=one.start - len(opening[0]), end=one.end + len(closing[0]))
            else:
                yield one


def _ends_in_authors(words: Sequence[str]) -> bool:
    """As "et al." and "Berg's" do, after which a year needs no brackets."""
    return bool(words) and (words[-1] in OTHERS or words[-1] == "s")


def _year_of(date: str) -> str:
    return date[:4] if len(date) >= 4 else ""


def _is_alike(name: Name, words: Sequence[str] | frozenset[str]) -> bool:
    return any(fuzz.ratio(name[-1], word) >= _MISSPELT for word in words)


def _is_in_brackets(text: str, offset: int) -> bool:
    before, depth = text[max(offset - 1500, 0) : offset].rpartition("\n")[2], 0
    for bracket in reversed(re.findall(f"[{re.escape(_OPENING + _CLOSING)}]", before)):
        depth += 1 if bracket in _CLOSING else -1
        if depth < 0:
            return True
    return False
