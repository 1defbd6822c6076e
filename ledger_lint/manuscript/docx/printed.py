"""What the printed form of a citation or a reference says about its works."""

import re
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from ledger_lint.identifiers import find_doi
from ledger_lint.manuscript.entry import BibEntry

_YEAR = r"(?<![\w/.–-])(?P<year>(?:1[5-9]|20)\d\d)(?P<letter>[a-z]?)\b"
_DATE = re.compile(rf"{_YEAR}|\bn\.\s?d\.|\bin press\b|\bforthcoming\b")
_PAGES = re.compile(r"(?:[,:] ?|\b)(?:pp?|S|chap|fig)\. ?\d[\d–-]*|(?<=\d{4})[,:] ?\d{1,3}(?:[–-]\d+)?\b")
_LEAD_IN = re.compile(
    r"^(?:(?:[Ss]ee|also|but|cf\.|e\.g\.|i\.e\.|for example|reviewed|in|by|and|vgl\.)[, ]+)+"
)
_NEXT_AUTHOR = re.compile(r",? (?:et al\.?|u\. ?a\.)|,? (?:and|&|und|et) |, ")
_INITIALS = re.compile(r"^(?:[^\W\da-z]\.[ -]*)+|(?<=[a-zà-ž]) [A-Z]{1,3}$")
_NAME = r"(?:(?:van|von|de[nr]?|d[aiu]) ){0,2}[^\W\da-z][\w'’-]+?"
_AUTHORS_BEFORE = re.compile(rf"(?<![\w-])({_NAME}(?: et al\.?| (?:and|&) {_NAME})?)(?:['’]s)? ?\Z")
_NUMBER = re.compile(r"\s*[\[(]?(\d{1,4})(?:[\]).]\s*|\s+)")
_MOST_IN_A_RANGE = 100
_MOST_WORDS_OF_AUTHORS = 10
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
    """Of "as Berg et al. ", where only the year is in the citation."""
    found = _AUTHORS_BEFORE.search(text[-100:])
    return found[1] if found else ""


def numbers_in(shown: str) -> list[int]:
    """Of `[1]–[3]`, `(4, p. 2)` or a raised `1,5`. There are none in any other text."""
    bare = re.sub(r"[\[\]()\s]", "", _PAGES.sub("", normalize("NFKC", shown[:_LONGEST])))
    if not re.fullmatch(r"\d{1,3}(?:[,;–−-]\d{1,3})*", bare):
        return []
    spans = [range(int(low), int(high or low) + 1) for low, high in re.findall(r"(\d+)(?:[–−-](\d+))?", bare)]
    is_sound = all(0 < len(span) <= _MOST_IN_A_RANGE for span in spans)
    return [number for span in spans for number in span] if is_sound else []


def mentions_in(shown: str) -> list[Mention]:
    """Of `(Berg, 2019a, 2020; Holm et al. 2001)`. There are none unless all of the text is understood."""
    text = _PAGES.sub("", " ".join(shown[:_LONGEST].split()))
    mentions: list[Mention] = []
    at, authors = 0, ""
    for date in _DATE.finditer(text):
        authors = _LEAD_IN.sub("", text[at : date.start()].strip(" ,;([")) or authors
        if re.search(r"[\d;:“”\"]", authors) or len(authors.split()) > _MOST_WORDS_OF_AUTHORS:
            return []
        mentions.append(Mention(authors, int(date["year"]) if date["year"] else None, date["letter"] or ""))
        at = date.end()
    return mentions if re.fullmatch(r"(?:, [a-z ]{3,40})?[)\]]?", text[at:]) else []


def reference_in(paragraph: str, file: Path, last_author: str) -> Reference:
    """The title is not guessed, since no style marks where it ends."""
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
