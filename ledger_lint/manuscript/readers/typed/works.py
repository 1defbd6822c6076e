"""The work that each typed entry stands for: its key, its fields, and the words by which a text names it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import starmap
from typing import NamedTuple

from ledger_lint.identifiers import kind_of, value_of
from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.manuscript.made_up_keys import identity, plain_key
from ledger_lint.manuscript.readers.typed import printed
from ledger_lint.manuscript.readers.typed.model import PrintedEntry
from ledger_lint.registries.model import Cited
from ledger_lint.text.folding import bare_letters
from ledger_lint.text.printed_citations import IBID
from ledger_lint.text.words import IDEOGRAPHS, PARTICLES, YEAR

WORD = re.compile(rf"[{IDEOGRAPHS}](?<=\w)|(?:[^\W_{IDEOGRAPHS}⁰¹²³⁴-⁹]|[\u0300-\u036f\ufffd])+")
"""In Chinese and Japanese, each character is one."""
_SAME_AUTHOR = r"[—–_-]{2,}|—"
_NAME = r"[^\s,]+(?: [^\s,]+){0,3}"
_NAMES = rf"{_NAME}(?:, {_NAME})?(?:(?:, {_NAME}){{0,40}},? (?:and|&) {_NAME})?(?=,|\Z)"
_WHOLE_ADDRESS = r"(https?://\S+?)[.,>]*(?:\Z| [(\[]| (?i:accessed|retrieved))"
"""In a PDF, any other text after an address may be the rest of it."""
_ARTICLES = frozenset(("the", "a", "an"))
_MANY = 99

Name = tuple[str, ...]


class Work(NamedTuple):
    entry: BibEntry
    names: frozenset[Name]
    """What a citation may open with: the first author's family name, or an acronym, or the title's start."""
    words: frozenset[str]
    byline: frozenset[str]
    """The words of its authors' names."""
    dates: Sequence[str]
    """Such as `2019a`, or empty for none. The first is the likeliest."""
    authors: int

    @property
    def family_names(self) -> set[str]:
        return {word for author in self.entry.authors for word in words_of(author.partition(",")[0])}


folded = cache(bare_letters)


def words_of(text: str) -> Name:
    return tuple(map(folded, WORD.findall(text)))


def works_of(listed: Sequence[PrintedEntry], known: Sequence[BibEntry]) -> list[Work]:
    """One for each entry, and then one for each other work that a Word field cites.

    A work that is listed twice, or that a field cites too, has one key.
    """
    entries: list[BibEntry] = []
    for one in listed:
        is_repeat = entries and re.match(IBID, one.typed.text)
        entries.append(entries[-1] if is_repeat else _entry(one, entries[-1].authors if entries else ()))
    keyed = list(_with_keys(entries, known))
    keys = {entry.key for entry in keyed}
    works = list(starmap(_work, zip(keyed, _spelled_out(listed), strict=True)))
    return works + [_work(entry, entry.label) for entry in known if entry.key not in keys and entry.authors]


def _spelled_out(listed: Sequence[PrintedEntry]) -> Iterator[str]:
    """Each entry's text, with the authors of the one before in the place of a dash."""
    text = ""
    for one in listed:
        dash = re.match(_SAME_AUTHOR, one.typed.text)
        text = _byline(text) + one.typed.text[dash.end() :] if dash else one.typed.text
        yield text


def _byline(text: str) -> str:
    """Roughly the authors with which an entry starts, for one that is too odd to be read exactly."""
    head = re.split(rf"(?<![A-Z])\. |[(“‘]|{YEAR}|(?<=\.) (?=[A-Z]\w+(?:\.| \w+ ))", text, maxsplit=1)[0]
    names = re.match(_NAMES, head.strip())
    return names[0] if names else head


def _entry(listed: PrintedEntry, last_authors: tuple[str, ...]) -> BibEntry:
    typed, (file, line, _) = listed.typed, listed.position
    cited, rough = next(iter(typed.cited), Cited()), printed.reference_in(typed.text, file, "work").entry
    # In "Berg PJ III", the initials are read as a part of the name.
    named = tuple(re.sub(r"(?<=[a-z]) [A-Z]{1,3}\Z", "", author) for author in cited.authors)
    authors = last_authors if re.match(_SAME_AUTHOR, typed.text) else named
    # An identifier whose end was guessed must not get into a record, where it would count as sure.
    sure = {kind_of(one): value_of(one) for one in cited.identifiers if one not in cited.guessed}
    address = re.search(_WHOLE_ADDRESS, typed.text)
    return rough._replace(
        line=line,
        title=cited.title,
        authors=authors or rough.authors,
        year=cited.year or rough.year,
        doi=sure.get("doi"),
        pmid=sure.get("pmid"),
        arxiv=sure.get("arxiv"),
        isbn=sure.get("isbn"),
        url=address[1] if address and not cited.identifiers else None,
        venue=cited.venue or "",
        has_made_up_key=True,
        typed=typed,
    )


def _with_keys(entries: Sequence[BibEntry], known: Sequence[BibEntry]) -> Iterator[BibEntry]:
    """Namesakes get numbers until `word_keys` runs."""
    seen = {name: entry for entry in known for name in _identities(entry)}
    namesakes = Counter(plain_key(entry) for entry in known if entry.has_made_up_key)
    for entry in entries:
        if not (same := next(filter(None, map(seen.get, _identities(entry))), None)):
            namesakes[stem := plain_key(entry)] += 1
            same = entry._replace(key=stem if namesakes[stem] == 1 else f"{stem}-{namesakes[stem]}")
            seen[identity(entry)] = same
        yield same


def _identities(entry: BibEntry) -> list[str]:
    titled = [f"{bare_letters(entry.title)} {entry.year}"] if entry.title else []
    return [identity(entry._replace(key="")), *titled]


def _work(entry: BibEntry, text: str) -> Work:
    unlinked = re.sub(r"(?:https?://|\b10\.\d{4})\S+", "", text)
    dates = re.findall(rf"(?<![\w/–-]){YEAR}[a-z]?(?![a-z0-9])", unlinked)
    dates.sort(key=lambda date: date[:4] != str(entry.year))
    if undated := re.search(
        r"(?i)\b(?:n\. ?d\.|s\. ?[df]\.|o\. ?J\.|in press|forthcoming)-?([a-z]\b)?", unlinked
    ):
        dates.insert(0, undated[1] or "")
    words = words_of(" ".join([text, *entry.authors, entry.title or ""]))
    initials = re.findall(r"(?:\b[A-Z]\.[ -]?)+", re.split(YEAR, text)[0]) if not entry.title else ()
    count = _MANY if re.search(r"\bet al\b|等", text[:300]) else max(len(entry.authors), len(initials))
    byline = frozenset(words_of(" ".join([*entry.authors, "" if entry.title else _byline(text)])))
    dates = dates or [str(entry.year or "")]
    names = _names(entry, unlinked)
    return Work(entry, names, frozenset(words).union(*names), byline, dates, count)


def _names(entry: BibEntry, text: str) -> frozenset[Name]:
    family = words_of(entry.authors[0].partition(",")[0]) if entry.authors else ()
    head = re.split(r"[,.;:，(]| et al| and | & ", text.lstrip("“\"'‘ "), maxsplit=1)[0]
    opening = [word for word in words_of(head) if word not in _ARTICLES]
    acronyms = re.findall(r"\A[^.,]{0,100}?[(\[–-] ?([A-Z][A-Za-z]?[A-Z]{1,8})\b", text)
    initials = "".join(word[0] for word in head.split() if word[0].isupper()) if len(opening) > 2 else ""
    names = [family, opening[:2], *map(words_of, [*acronyms, initials])]
    if len(family) > 1 and re.match(r"\S+ \S+( \S+)?(?:, | and | & )\S+ \S", text):
        names.append(family[-1:])  # as in "Per Berg and Ada Holm"
    bare = (tuple(word for word in name if word not in PARTICLES) or tuple(name) for name in names)
    return frozenset(name for name in bare if len("".join(name)) > 1)
