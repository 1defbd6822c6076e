"""What the printed form of a citation or a reference says about its works."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from ledger_lint.identifiers import find_doi
from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.text.printed_citations import KEY_PARTICLES
from ledger_lint.text.words import YEAR, any_of

# Ledgers hold keys that are made of the authors and years that these patterns find, so they may not change.
_YEAR = rf"(?<![\w/.–-])(?P<year>{YEAR})(?P<letter>[a-z]?)\b"
_DATE = re.compile(
    rf"""
      {_YEAR} (?P<more> (?<=[a-z]) (?:,[ ]?[a-z]\b(?![.\w ]))+ )?  # 2019, or 2019a, b
    | \b (?:n\.[ ]?d|o\.[ ]?J|s\.[ ]?[df]) \.                      # n.d., o. J., s.d. or s.f.
    | \bin[ ]press\b
    | \bforthcoming\b
    """,
    re.VERBOSE,
)
_FIRST_PRINTED = re.compile(r"\b\d{4}/(?=\d{4}\b)|\[\d{4}\] ?(?=\d{4}\b)")
_PAGES = re.compile(
    r"""
      (?:[,:][ ]?|\b) (?:pp?|S|chap|fig)\.[ ]? \d[\d–-]*  # , pp. 12–14
    | (?<=\d{4}) [,:][ ]? \d{1,3} (?:[–-]\d+)? \b         # 2019: 12–14
    """,
    re.VERBOSE,
)
_AND = rf",?[ ]{any_of('and & und et y e en och og'.split())}[ ]"
_NEXT_AUTHOR = re.compile(rf",? (?:et al\.?|u\. ?a\.)|{_AND}|[,;] ")
_INITIALS = re.compile(r"^(?:[^\W\da-z]\.[ -]*)+|(?<=[a-zà-ž]) [A-Z]{1,3}$")
_OPENERS = "See Also As But Cf In By From For Following However Recently Similarly Moreover Vgl Siehe".split()
_PARTICLES = rf"(?:{any_of(KEY_PARTICLES)}[ ]){{0,2}}(?:d['’]|[ae]l-)?"
_WORD = rf"{_PARTICLES}(?!(?:{any_of(_OPENERS)}|E\.g)\b)[^\W\d_a-zà-öø-ÿ][\w'’.-]*+"
_AUTHORS = re.compile(
    rf"""
      (?<![\w'’.-]) {_WORD}                              # Berg
      (?: (?: {_AND}                                     # and Holm
            | [,;]?[ ]                                   # , Holm
            | [ ](?:of|for|on)(?:[ ]the)?[ ]             # Office for the Environment
          ) {_WORD}
      ){{0,12}} (?:,?[ ]et[ ]al\.?|[ ]u\.[ ]?a\.)? \Z    # et al.
    | “[^“”]+” \Z                                        # “A title”, for a work with no author
    """,
    re.VERBOSE,
)
"""At the end of a text, so that the author's own words before the names are left out."""
_AUTHORS_BEFORE = re.compile(
    rf"""
    (?<![\w'’.-])
    ( {_WORD}
      (?: (?:,[ ]{_WORD}){{0,4}} {_AND}{_WORD}  # Berg, Holm and Lind
        | ,?[ ]et[ ]al\.?                       # Berg et al.
        | [ ]and[ ]colleagues                   # Berg and colleagues
      )?
    ) (?:['’]s)? ,?[ ]? \Z
    """,
    re.VERBOSE,
)
_UNDATED_WORK = rf"[ (\[]*(?:{_WORD}|“)\D*"
"""Unlike a remark, such as `Fig. 2` or `data not shown`."""
_NAME_IN_CAPITALS = re.compile(r"(?<=[A-ZÀ-Þ]{2}); (?=[A-ZÀ-Þ]{2})")
"""The Brazilian styles put a semicolon between the authors of one work."""
_NUMBER = re.compile(r"\s*[\[(]?(\d{1,4})(?:[\]).]\s*|\s+)")
DASH = "–—−‐‑-"
LOCATOR = r"[,:] ?(?:pp?|S|[Cc]h|[Ss]ec|[Ff]ig|[Ee]q|[Tt]h|Table|Lemma|с)[^\[\]()\n]{1,30}"
_MOST_IN_A_LINK = 100
_LOOK_BACK = 200
_LONGEST = 2000


class Mention(NamedTuple):
    """One work of an author-and-year citation."""

    authors: str
    """As printed, or empty where the sentence itself names them."""
    year: int | None
    letter: str

    def entry(self, file: Path) -> BibEntry:
        label = " ".join(re.findall(r"\w+", f"{self.authors.replace(' and ', ' ')} {self.letter}"))
        return BibEntry("", file, authors=(first_author(self.authors),), year=self.year, label=label)


class Reference(NamedTuple):
    entry: BibEntry
    number: int | None
    letter: str

    def fits(self, mention: Mention) -> bool:
        if (self.entry.year, self.letter) != (mention.year, mention.letter):
            return False
        first, *others = (_INITIALS.sub("", name) for name in _NEXT_AUTHOR.split(mention.authors))
        is_first = self.entry.authors[0].casefold() == first.casefold()
        return is_first and all(name in self.entry.label for name in others)


def first_author(authors: str) -> str:
    return _INITIALS.sub("", _NEXT_AUTHOR.split(authors)[0]).strip()


def authors_before(text: str) -> str:
    """The authors that a text ends with, as "as Berg et al. " does before a citation of only the year."""
    found = _AUTHORS_BEFORE.search(text[-100:])
    return re.sub(r"['’]s\Z| and colleagues", "", found[1]) if found else ""


def numbers_in(mark: str, most_in_a_range: int = 60) -> list[int]:
    """Empty if it holds a zero, or a range that no citation would have."""
    plain = normalize("NFKC", re.sub(LOCATOR, "", mark))
    numbers: list[int] = []
    for low, high in re.findall(rf"([0-9]+)(?:[a-z]?[\]) ]*[{DASH}]+[\[( ]*([0-9]+))?", plain):
        # Some journals write 21–3 for 21–23.
        span = range(int(low), int(low[: max(len(low) - len(high), 0)] + high) + 1)
        if low[0] == "0" or not 0 < len(span) <= most_in_a_range:
            return []
        numbers += span
    return list(dict.fromkeys(numbers))


def only_numbers_in(shown: str) -> list[int]:
    """The numbers that `[1]–[3]`, `(4, p. 2)` or a raised `1,5` cites. Empty for any other text."""
    bare = re.sub(r"[\[\]()\s]", "", _PAGES.sub("", normalize("NFKC", shown[:_LONGEST])))
    return numbers_in(bare, _MOST_IN_A_LINK) if re.fullmatch(r"\d{1,3}(?:[,;–−-]\d{1,3})*", bare) else []


def mentions_in(shown: str) -> list[Mention]:
    """The works in `(see Berg, 2019a, b; Holm et al. 2001)`. Empty if one may have been missed."""
    text = _PAGES.sub("", _FIRST_PRINTED.sub("", " ".join(shown[:_LONGEST].split())))
    mentions: list[Mention] = []
    for part in _NAME_IN_CAPITALS.sub(", ", text).split(";"):
        found = list(_mentions_in_part(part, mentions[-1].authors if mentions else ""))
        if None in found or (not found and re.fullmatch(_UNDATED_WORK, part)):
            return []
        mentions += filter(None, found)
    return mentions


def _mentions_in_part(part: str, authors: str) -> Iterator[Mention | None]:
    """A work for each date, or None for a date that follows words which are no names."""
    at = 0
    for date in _DATE.finditer(part):
        before, at = part[at : date.start()].strip(" ,()[]"), date.end()
        # In a note's full reference, `(Oslo: Press, 2019)` names no author.
        named = None if "(" in before else _AUTHORS.search(before[-_LOOK_BACK:])
        authors = named[0].strip("“,”") if named else authors
        year = int(date["year"]) if date["year"] else None
        for letter in (date["letter"] or "", *re.findall("[a-z]", date["more"] or "")):
            yield Mention(authors, year, letter) if named or not before else None


def is_citation(shown: str) -> bool:
    """Whether a text is a citation, and not a reference with a title after its year or a full stop."""
    bare = _PAGES.sub("", shown[:_LONGEST].strip()).replace("et al.", "")
    ends_in_year = re.search(r"\d{4}[a-z]?[)\]]?\Z", bare) and ". " not in bare
    return bool(only_numbers_in(shown) or (ends_in_year and mentions_in(shown)))


def reference_in(paragraph: str, file: Path, last_author: str) -> Reference:
    """A paragraph of a reference list, read without its title, since no style marks where that ends."""
    number = _NUMBER.match(paragraph)
    text = " ".join(paragraph[number.end() if number else 0 : _LONGEST].split())
    words = re.sub(r"(?:https?://|\b10\.\d{4})\S+", "", text)
    date = re.search(rf"\({_YEAR}", words) or re.search(_YEAR, words)
    author = first_author(re.split(r"[.(]", _INITIALS.sub("", words), maxsplit=1)[0].strip())
    author = author if re.search(r"[^\W_]", author) else last_author  # some styles repeat it as a dash
    year, letter = (int(date["year"]), date["letter"]) if date else (None, "")
    # The letter of `2019a` changes when another work is cited, so it is no part of the work's label.
    label = text.replace(f"{year}{letter}", str(year))
    entry = BibEntry("", file, authors=(author,), year=year, doi=find_doi(text), label=label)
    return Reference(entry, int(number[1]) if number else None, letter)
