"""Matches wording that shows printed citations and numbers against prose from which they were cut."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple
from unicodedata import normalize

from ledger_lint.manuscript.claims.token_index import TokenIndex
from ledger_lint.manuscript.claims.wording import BETWEEN_NUMBERS, FENCE, HOLE, MINUS, POINT, TOKEN, fold
from ledger_lint.text.sentence_ends import CITATION

_YEAR = r"(?:1[5-9]|20)\d\d[a-z]?\b|n\.\s?d\.|in press|forthcoming"
_NUMBERED = r"\[\d{1,4}(?:\s?[-–,;]\s?\d{1,4})*(?:, pp?\.\s?[\d–-]+)?\]"
_LEAD_IN = r"(?:(?:see|also|cf\.|e\.g\.|van|von|de),? ){0,3}"
_AUTHOR_YEAR = rf"\({_LEAD_IN}[^\W\da-z][^()]{{0,80}}? (?:{_YEAR})[^()]{{0,400}}\)"
_CITATION = re.compile(rf"{_NUMBERED}|{_AUTHOR_YEAR}")
_NAME = r"(?<![^\s(\[“‘\"—–-])(?:[^\W\da-z][^\s(\[—\d]{0,40}|[a-z]{1,3}['’][A-Z]\w+)"
_PARTICLE = (
    r"\b(?:et|al|and|und|of|u\. ?a|van|von|de[lnr]?|d[aiu]|dos|l[ae]|te[nr]"
    r"|see|also|cf|e\.g|pp?|ff?|ch|ibid)\b"
)
_LIKE_A_CITATION = re.compile(
    # Names before a year in brackets; brackets with a year; either cut off at an end; a raised number.
    rf"(?P<likely>(?:(?:{_NAME}|{_PARTICLE}\.?,?|&)\s){{0,6}}\((?:{_YEAR})[^()]{{0,80}}(?:\)|\Z)"
    rf"|\((?=[^()]{{0,400}}(?:{_YEAR}|\?))(?:[^()]|\([^()]*\)){{0,600}}(?:\)|\Z)|\[[^\[\]]{{0,200}}\]"
    rf"|\A[^()]{{0,200}}(?:{_YEAR})[^()]{{0,40}}\)|\A[\d\s,–-]+\]|[(\[](?:{_NAME}|{_PARTICLE}|[\d\s.,;&–-])+\Z"
    r"|(?:(?<=[^\W\d])|(?<=[^\W\d][.,]))\d{1,3}(?:[,–−-]\d{1,3})*(?![\d.,]?\d))"
    rf"|{_NAME}|{_PARTICLE}"
)
_REFERENCE_WORD = re.compile(
    r"[^\W\d]|[ivx]+|(?:fig|tab|sec|eq|chap|app|alg|thm|theo|def|prop|lem|list|exa|note|page)\w*"
)
NEGATIONS = frozenset(
    (
        "no",
        "not",
        "never",
        "none",
        "nor",
        "neither",
        "cannot",
        "without",
        "hardly",
        "t",
        "pas",
        "nicht",
        "kein",
    )
)
_MOST_UNKNOWN_WORDS = 12


class Word(NamedTuple):
    text: str
    kind: Literal["plain", "name", "citation-like", "citation"]
    """How surely it is part of a printed citation. A `name` is any name or number outside brackets."""


def words_of(text: str) -> list[Word]:
    text = normalize("NFKC", text)
    words: list[Word] = []
    for piece, citation in zip(_CITATION.split(text), [*_CITATION.findall(text), ""], strict=True):
        words += _words_between_citations(piece)
        words += [Word(token, "citation") for token in TOKEN.findall(fold(citation))]
    return words


def _words_between_citations(text: str) -> Iterator[Word]:
    matches: list[re.Match[str]] = []

    def fenced(match: re.Match[str]) -> str:
        matches.append(match)
        return f"{FENCE}{match[0]}{FENCE}"

    for number, piece in enumerate(fold(_LIKE_A_CITATION.sub(fenced, text)).split(FENCE)):
        for token in TOKEN.findall(piece):
            if number % 2 and matches[number // 2]["likely"]:
                yield Word(token, "citation-like")
            else:
                yield Word(token, "name" if number % 2 or is_number(token) else "plain")


def is_number(token: str) -> bool:
    return token[-1].isdigit() or token[0] in POINT + MINUS


def find(index: TokenIndex, words: Sequence[Word], has_holes: bool) -> list[tuple[int, int]]:
    """The places where `words` stand, grown outwards from a stretch that must be there literally."""
    for seed in _seeds(words, has_holes):
        wording = "".join(word.text for word in words[seed.start : seed.stop])
        before, after = words[: seed.start][::-1], words[seed.stop :]
        found: dict[tuple[int, int], None] = {}
        for place in index.places_of(wording):
            starts = list(filter(index.is_word_edge, follow(index, place, before, -1).ends))
            ends = follow(index, place + len(wording), after, 1).ends if starts else ()
            if ends := list(filter(index.is_word_edge, ends)):
                found[min(starts), max(ends)] = None
        if found:
            return list(found)
    return []


def _seeds(words: Sequence[Word], has_holes: bool) -> list[range]:
    def size(run: range) -> int:
        return sum(len(words[number].text) for number in run)

    runs: list[range] = []
    for is_plain, group in groupby(range(len(words)), lambda number: words[number].kind == "plain"):
        numbers = list(group)
        if is_plain:
            runs.append(range(numbers[0], numbers[-1] + 1))
    runs.sort(key=size, reverse=True)
    if not runs:
        alone = (range(number, number + 1) for number, word in enumerate(words) if word.kind != "citation")
        return sorted(alone, key=size, reverse=True)[:3]
    # Any stretch could be what a hole or a citation's note prints.
    longest = runs[0]
    others = [*runs[1:3], *([longest[:3], longest[-3:]] if has_holes and len(longest) > 3 else [])]
    return [longest, *(run for run in others if size(run) >= 8)]


class Followed(NamedTuple):
    ends: list[int]
    """Where the text has been matched up to, if all the words fit."""
    furthest: int


def follow(index: TokenIndex, place: int, words: Sequence[Word], step: int, is_cut: bool = False) -> Followed:
    """Match `words` one by one from `place`, rightwards or leftwards. With `is_cut` the last may be cut."""
    # A state is a place, and how many words in a row were only guessed to be printed there.
    states, furthest = {(place, 0)}, place
    for number, word in enumerate(words, 1):
        is_part = is_cut and number == len(words)
        word = word._replace(kind="citation-like") if is_part and word.kind != "citation" else word
        states = {new for state in states for new in _advance(index, *state, word, step, is_part)}
        if not states:
            break
        furthest = max(furthest, *(at for at, _ in states), key=lambda at: at * step)
    return Followed([at for at, unknown in states if not unknown], furthest)


def _advance(
    index: TokenIndex, place: int, unknown: int, word: Word, step: int, is_part: bool
) -> Iterator[tuple[int, int]]:
    ahead = index.text[place : place + 1] if step > 0 else index.text[max(place - 1, 0) : place]
    near = place + step if ahead == BETWEEN_NUMBERS else place
    far = near + step * len(word.text)
    if far >= 0 and index.text.startswith(word.text, min(near, far)):
        if is_part or not is_number(word.text) or _ends_number(index, far):
            yield far, 0
        if word.kind == "plain" and not index.marks_at(place):
            return
    marks = index.marks_at(place)
    if word.kind == "name" and marks and not marks.strip(CITATION):
        yield place, unknown + 1  # at the anchor's edge, "Aspirin" must not pass for "Ibuprofen [3]"
    elif word.kind != "plain" and marks:
        yield place, unknown
    elif word.kind == "citation" and not (ahead.isdigit() or ahead == BETWEEN_NUMBERS):
        yield place, unknown  # the citation was moved or dropped; `[1, 2]` before a digit is an interval
    elif HOLE in marks and _REFERENCE_WORD.fullmatch(word.text):
        yield place, unknown
    elif HOLE in marks and unknown < _MOST_UNKNOWN_WORDS and word.text not in NEGATIONS:
        yield place, unknown + 1


def _ends_number(index: TokenIndex, place: int) -> bool:
    return BETWEEN_NUMBERS in index.text[max(place - 1, 0) : place + 1] or index.is_word_edge(place)
