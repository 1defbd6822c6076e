"""Drafts a claim from sentences. An anchor has "…" for what it cannot match, but a claim is for reading."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter

from ledger_lint.manuscript.claims.coverage import Coverage
from ledger_lint.manuscript.claims.insets import words_for
from ledger_lint.manuscript.claims.sentences import ADJACENT, IN_BRACKETS, NEEDED, as_one, without_citations
from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.manuscript.model import FORMULA, RAISED, Citation, Inset, Manuscript
from ledger_lint.text.sentence_ends import CITATION, TEXTUAL_CITATION
from ledger_lint.text.spacing import closed_up
from ledger_lint.text.wording import HOLE, without_controls

_MARK = re.compile(f"[{CITATION}{TEXTUAL_CITATION}]")
_POINTER = re.compile(
    r"\((?:(?i:see|also|cf\.|e\.g\.|refs?\.?|voir|siehe|vgl\.)[ ,]*)+"
    rf"{_MARK.pattern}(?:[ ,;]|and|{_MARK.pattern})*\)"
)
"""Brackets that only point to works: (see, e.g., [3])."""
_COMMAND = re.compile(r"(?:\\(\w+)\*?(?:\[[^\]]*\])*\{[^{}]*|\{(cite:\w+)\}`[^`]*)\Z")
_WORDS_OF_A_CELL = 2
"""So short a text is a heading or a table's cell, and leads up to nothing."""
_OFFSET = attrgetter("offset")

Cited = list[list[Citation]]
"""For each mark in a text, the citations that it stands for. A footnote's mark has none."""


def claim_of(coverage: Coverage, place: range) -> str:
    """These sentences as they read, with a citation only where it is a word of its sentence."""
    text, cited = _written_out(coverage, place)
    for pattern in (_POINTER, IN_BRACKETS):
        text, cited = _merged(pattern, lambda _: CITATION, text, cited)
    text, cited = _merged(ADJACENT, as_one, text, cited)
    formula = _formula_after(coverage, place)
    needed = {one.end() for one in NEEDED.finditer(text)}
    if formula:  # in "is given by [3]:", the formula completes the sentence and the citation does not
        needed.discard(len(text.rstrip(" :")))
    groups = iter(cited)

    def printed(mark: re.Match[str]) -> str:
        citations = next(groups)
        if not citations or (mark[0] == CITATION and mark.end() not in needed):
            return CITATION
        space = " " if re.match(r"[\w.,]", text[mark.start() - 1 : mark.start()]) else ""
        return space + _names(coverage, citations) + " " * text[mark.end() : mark.end() + 1].isalnum()

    return closed_up(without_citations(f"{_MARK.sub(printed, text)} {formula}"))


def short_name(entry: BibEntry | None) -> str | None:
    """The work as a text would cite it, as in "Ito et al. (2020)"."""
    if not (entry and entry.authors):
        return None
    return f"{_authors(entry)} ({entry.year})" if entry.year else _authors(entry)


def _authors(entry: BibEntry) -> str:
    names, has_et_al = [author.partition(",")[0] for author in entry.authors], entry.has_et_al
    if printed := entry.typed and entry.typed.text:
        from ledger_lint.registries.written.names import byline_of

        if (byline := byline_of(printed)) and not byline.is_group:
            names, has_et_al = byline.family_names, byline.has_et_al
    return f"{names[0]} et al." if has_et_al or len(names) > 2 else " and ".join(names)


def _written_out(coverage: Coverage, place: range) -> tuple[str, Cited]:
    """The marked sentences with words in the place of holes and formulas."""
    manuscript, offset = coverage.manuscript, coverage.sentences.offset(place.start)
    marked = "".join(coverage.sentences.marked[place.start : place.stop])
    insets = _insets(manuscript, offset, coverage.sentences.offset(place.start, len(marked)))[::-1]
    text, cited, replaced_until = "", Cited(), 0
    for character in marked:
        if character in (CITATION, TEXTUAL_CITATION):
            text += character
            cited.append(_citations_at(manuscript, offset, character == TEXTUAL_CITATION))
            continue
        while insets and insets[-1].start <= offset:
            inset = insets.pop()
            text += without_controls(words_for(inset, manuscript, text[-60:]))
            replaced_until = max(replaced_until, inset.end)
        if character != HOLE:
            text += character if offset >= replaced_until else ""
            offset += 1
    return " ".join(text.split()), cited


def _citations_at(manuscript: Manuscript, offset: int, are_textual: bool) -> list[Citation]:
    first, last = (bisect_left(manuscript.citations, at, key=_OFFSET) for at in (offset, offset + 1))
    return [one for one in manuscript.citations[first:last] if one.textual == are_textual]


def _insets(manuscript: Manuscript, start: int, end: int) -> list[Inset]:
    """Those that touch this stretch of prose. A full stop in a formula may have ended a sentence."""
    first, last = (bisect_left(manuscript.insets, at, key=attrgetter("start")) for at in (start, end))
    near = manuscript.insets[max(first - 1, 0) : last]
    found = [one for one in near if one.start >= start or one.end > start]
    return sorted([*found, *_exponents(manuscript, start, end, found)], key=attrgetter("start"))


def _exponents(manuscript: Manuscript, start: int, end: int, insets: list[Inset]) -> Iterator[Inset]:
    """A sign before each raised figure that follows another, as in `10<sup>5</sup>`."""
    first, last = (bisect_left(manuscript.notation, at, key=_OFFSET) for at in (start, end))
    formulas = [one for one in insets if one.kind == FORMULA]
    for at in dict.fromkeys(one.offset for one in manuscript.notation[first:last] if one.kind == RAISED):
        is_exponent = re.compile(r"(?<=\d)[-−–]?\d").match(manuscript.prose, at)
        if is_exponent and not any(one.start <= at <= one.end for one in formulas):
            yield Inset(at, at, "^")


def _formula_after(coverage: Coverage, place: range) -> str:
    """The displayed formula that an unfinished sentence leads up to, if it is a paragraph of its own."""
    manuscript, last = coverage.manuscript, coverage.sentences.marked[place[-1]]
    is_unfinished = len(last.split()) > _WORDS_OF_A_CELL and not re.search(r"[.!?]\W*\Z", last[-20:])
    if not is_unfinished or place.stop == len(coverage.sentences.marked):
        return ""
    start, end = manuscript.paragraph(coverage.sentences.offset(place.stop))
    for one in _insets(manuscript, start, end)[:1]:
        around = manuscript.prose[start : one.start] + manuscript.prose[one.end : end]
        if one.kind == FORMULA and not re.search(r"\w", around):
            return words_for(one, manuscript, "")
    return ""


def _merged(
    pattern: re.Pattern[str], mark: Callable[[re.Match[str]], str], text: str, cited: Cited
) -> tuple[str, Cited]:
    """Puts one mark in the place of each match, for all the citations in it."""
    groups, merged, done = iter(cited), Cited(), 0
    for match in pattern.finditer(text):
        merged += [next(groups) for _ in _MARK.findall(text, done, match.start())]
        merged.append([one for _ in _MARK.findall(match[0]) for one in next(groups)])
        done = match.end()
    return pattern.sub(mark, text), [*merged, *groups]


def _names(coverage: Coverage, citations: Sequence[Citation]) -> str:
    """A parenthetical citation beside a narrative one is left out."""
    narrative = [one for one in citations if one.textual] or citations
    names = list(dict.fromkeys(_name(coverage, one) for one in narrative))
    if len({one.key for one in narrative}) == 1:  # as in `\citeauthor{ito} \citeyearpar{ito}`
        return " ".join(names)
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _name(coverage: Coverage, citation: Citation) -> str:
    """The author and year, or as much of them as the citation's command prints."""
    entry = next(iter(coverage.library.entries(citation.key)), None)
    written = _COMMAND.search(citation.source.text[max(citation.start - 200, 0) : citation.start])
    command = (written[1] or written[2]).lower() if written else ""
    if not entry:
        return citation.key
    if "title" in command and entry.title:
        return entry.title
    if "year" in command and "author" not in command and entry.year:
        return f"({entry.year})" if "par" in command else str(entry.year)
    if "author" in command and "year" not in command and entry.authors:
        return _authors(entry)
    if entry.authors and entry.year and re.search("poss|gen$", command):
        return f"{_authors(entry)}’s ({entry.year})"
    return short_name(entry) or citation.key
