"""Follows a quote through a text, letter by letter, past only what a true quote may leave out."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize

from ledger_lint.sources.model import (
    LIGATURES,
    LINE_END_HYPHEN,
    LOOSE_ACCENTS,
    LOWERED,
    MISDRAWN,
    NO_CHARACTER,
    ODD_FONT,
    RAISED,
    REDRAWN,
)
from ledger_lint.sources.quotes import signs
from ledger_lint.sources.quotes.symbols import is_mark
from ledger_lint.sources.text.layout import Jump
from ledger_lint.sources.text.marks import marks_in
from ledger_lint.text.folding import Folded
from ledger_lint.text.printed_citations import IN_ROUND_BRACKETS
from ledger_lint.text.words import HANGUL, UNSPACED, is_written_in

BAD_FONT = "maps some characters of the passage wrongly"
APART = "holds the quote in pieces, with text between them that may or may not be part of the passage"
NUMBER_LEFT_OUT = "holds the quote only with a number in round brackets, which may or may not be a citation"
STACKED = "holds the quote only with a subscript and a superscript in the other order"

_LIGATURES = tuple(map(str.lower, LIGATURES))
_UNTRUSTED = re.compile(f"[{MISDRAWN}{REDRAWN}].|[{NO_CHARACTER}]", re.DOTALL)
_OFTEN_WRONG = re.compile("[®¯°±]")
"""Text that was taken from a PDF may have these for a ligature or a Greek letter."""
_LOOSE_ACCENT = re.compile(f"[{LOOSE_ACCENTS}\u0300-\u036f]")
_STAND_INS = "¼½þðÞÐÀÂÆ"
_ODDITY = re.compile(f"{_OFTEN_WRONG.pattern}|{_LOOSE_ACCENT.pattern}|[{_STAND_INS}{ODD_FONT}]")
_NEGATING_PREFIX = re.compile(r"(?i)\b(?:non|un)[-‐‑]\s*\Z")
_HYPHENATION = re.compile(rf"(?:[{LINE_END_HYPHEN}\xad]|[-‐] ?\n)\s*")
_GLUED = re.compile(r"[^\W\d_]{25}")
_STACK = re.compile(
    rf"""(?x) [^\W_] ( (?:{ODD_FONT}?[^\W_]){{0,4}}? )            # V, and perhaps its subscript
    ( [ ]? {RAISED} [^{LOWERED}]{{1,12}} {LOWERED} [ ]? )            # ²
    ( (?:{ODD_FONT}?[^\W_]){{0,4}} ) (?![^\W_]) ()                  # or its subscript here
"""
)
_MOST_STEPS = 300_000


class Passage(NamedTuple):
    """Where a quote's letters and digits stand among a text's."""

    start: int
    end: int
    doubt: str = ""
    """Why it cannot count as the quote, nor against it: a clause that follows the file's name."""
    clash: signs.Clash | None = None
    places: tuple[int, ...] = ()
    """Where each of them stands, if it took a walk to find them."""


class _Step(NamedTuple):
    places: tuple[int, ...]
    """Where the quote's letters so far stand."""
    at: int
    doubt: str


def exact_passages(
    quote: Folded, text: Folded, whole_words: bool = True, start: int = 0
) -> Iterator[Passage]:
    start = text.letters.find(quote.letters, start)
    while start >= 0:
        places = range(start, start + len(quote.letters))
        if not whole_words or _has_whole_words(text, start, places.stop):
            yield Passage(start, places.stop, clash=signs.first_clash(quote, text, places))
        start = text.letters.find(quote.letters, start + 1)


def _has_whole_words(text: Folded, start: int, end: int) -> bool:
    return is_word_start(text, start) and _is_word_edge(text, end) and not _is_a_power(text, end)


def _is_a_power(text: Folded, index: int) -> bool:
    """Whether this digit is raised after another."""
    are_digits = 0 < index < len(text.letters) and text.letters[index - 1 : index + 1].isdigit()
    return are_digits and text.gap_before(index).startswith(RAISED)


def is_word_start(text: Folded, start: int) -> bool:
    """Whether a quote may start at this letter: at a word's edge, but not after "non-"."""
    offset = text.offsets[start]
    is_cut = _is_a_power(text, start) or _NEGATING_PREFIX.search(text.text[max(0, offset - 8) : offset])
    return _is_word_edge(text, start) and not is_cut


def _is_word_edge(text: Folded, index: int) -> bool:
    """Whether a quote may start or end just before this letter."""
    if index in (0, len(text.letters)):
        return True
    gap, before, after = text.gap_before(index), text.character(index - 1), text.character(index)
    turns_to_capital = before.islower() and after.isupper()
    if _HYPHENATION.fullmatch(gap.rstrip(REDRAWN)):
        return turns_to_capital or not (before.isalpha() and after.isalpha())
    if not all(is_mark(one) or one in REDRAWN + ODD_FONT for one in gap) or "×" in (before, after):
        return True
    if signs.trust_mark(text, index - 1) == MISDRAWN:
        return True
    # PDFs lose spaces, as between a sentence and a heading, and many scripts have none at all.
    offset = text.offsets[index]
    if turns_to_capital or _GLUED.search(text.text[max(0, offset - 24) : offset + 24]):
        return True
    return any(is_written_in(UNSPACED + HANGUL, character) for character in (before, after))


def _spells(quote: Folded, done: int, letters: str, places: list[int]) -> bool:
    return bool(places) and quote.letters.startswith("".join(letters[at] for at in places), done)


class Walker:
    def __init__(self, text: Folded, jumps_from: Callable[[int], Iterable[Jump]], flattened: bool) -> None:
        self.text, self._jumps_from = text, jumps_from
        spans = (map(text.index_at, span) for span in marks_in(text.text, flattened))
        self._marks = {start: end for start, end in spans if end > start}

    @cached_property
    def _round_marks(self) -> dict[int, int]:
        spans = (found.span() for found in re.finditer(IN_ROUND_BRACKETS, self.text.text))
        return {self.text.index_at(start): self.text.index_at(end) for start, end in spans}

    @cached_property
    def _stacks(self) -> dict[int, list[list[int]]]:
        """Where a subscript may stand under a superscript, the places of their letters in the other order."""
        stacks: dict[int, list[list[int]]] = {}
        for found in _STACK.finditer(self.text.text):
            low, start, end, last = (self.text.index_at(found.start(group)) for group in range(1, 5))
            stacks.setdefault(start, []).append([*range(end, last), *range(start, end)])
            for first in range(low, start):
                stacks.setdefault(first, []).append([*range(start, end), *range(first, start)])
        return stacks

    def passages(
        self, quote: Folded, whole_words: bool = True, within: range | None = None
    ) -> Iterator[Passage]:
        """The places where the quote stands. With `within`, only those that start at these letters."""
        text = self.text
        seen: set[tuple[int, int, str]] = set()
        starts = self._starts(quote, whole_words)
        pending = [_Step((), start, "") for start in starts if within is None or start in within]
        while pending and len(seen) < _MOST_STEPS:
            step = pending.pop()
            if (state := (len(step.places), step.at, step.doubt)) in seen:
                continue
            seen.add(state)
            if len(step.places) < len(quote.letters):
                pending += self._next_steps(quote, step)
            elif not whole_words or step.doubt == BAD_FONT or self._is_whole(step):
                start = min(step.places[0], len(text.letters) - 1)
                clash = signs.first_clash(
                    quote, text, step.places, where_legible=step.doubt in (BAD_FONT, STACKED)
                )
                yield Passage(start, step.at, step.doubt, clash, step.places)

    def _is_whole(self, step: _Step) -> bool:
        return is_word_start(self.text, step.places[0]) and self.ends_a_word(step.at)

    def ends_a_word(self, end: int) -> bool:
        """Whether a quote may end before this letter: at a word's edge or a mark, but not at an exponent."""
        cuts_off_power = _is_a_power(self.text, end) and end not in self._marks
        return _is_word_edge(self.text, self._marks.get(end, end)) and not cuts_off_power

    def _starts(self, quote: Folded, whole_words: bool) -> Iterator[int]:
        text, first = self.text, quote.letters[0]
        starts = {match.start() for match in re.finditer(re.escape(first), text.letters)}
        if not first.isascii() or quote.letters.startswith(_LIGATURES):
            starts |= self._oddities
        whole = (start for start in sorted(starts) if not whole_words or _is_word_edge(text, start))
        return iter(dict.fromkeys([*sorted(self._untrusted), *whole]))

    @cached_property
    def _oddities(self) -> frozenset[int]:
        """The letters at which a ligature, a symbol or an accented letter may be stored as something else."""
        places = (self.text.index_at(match.start()) for match in _ODDITY.finditer(self.text.text))
        near = (at for place in places for at in (place - 1, place))
        return frozenset(at for at in near if 0 <= at < len(self.text.letters))

    @cached_property
    def _untrusted(self) -> frozenset[int]:
        """The letters that are not trusted, or that follow a glyph which is not."""
        places = (self.text.index_at(match.start()) for match in _UNTRUSTED.finditer(self.text.text))
        return frozenset(at for at in places if at < len(self.text.letters))

    def _next_steps(self, quote: Folded, step: _Step) -> Iterator[_Step]:
        places, at, doubt = step
        letters = self.text.letters
        if places and (at in self._marks):
            yield _Step(places, self._marks[at], doubt)
        if places and (at == places[-1] + 1 or self._marks.get(places[-1] + 1) == at):
            for jump in self._jumps_from(at):
                yield _Step(places, jump.to, doubt or ("" if jump.is_certain else APART))
        if at >= len(letters):
            return
        if places and at in self._round_marks:
            yield _Step(places, self._round_marks[at], doubt or NUMBER_LEFT_OUT)
        if places and (stack := self._stacks.get(at)):
            for order in (order for order in stack if _spells(quote, len(places), letters, order)):
                yield _Step((*places, *order), at + len(order), doubt or STACKED)
        if letters[at] == quote.letters[len(places)] or self._has_loose_accent(quote, step):
            yield _Step((*places, at), at + 1, doubt)
            if not (self._is_disguised(at) or at in self._untrusted):
                return
        for ours, theirs in self._misreadings(quote, step):
            yield _Step((*places, *[at] * ours), at + theirs, BAD_FONT)

    def _has_loose_accent(self, quote: Folded, step: _Step) -> bool:
        """Whether the text has the wanted letter with its accent apart, as TeX writes `é`."""
        wanted = quote.letters[len(step.places)]
        if wanted.isascii() or normalize("NFD", wanted)[0] != self.text.letters[step.at].replace("ı", "i"):
            return False
        return bool(_LOOSE_ACCENT.search(self.text.gap_before(step.at) + self.text.gap_before(step.at + 1)))

    def _is_disguised(self, at: int) -> bool:
        return bool(signs.trust_mark(self.text, at)) or self.text.character(at) in _STAND_INS

    def _misreadings(self, quote: Folded, step: _Step) -> Iterator[tuple[int, int]]:
        """How many letters of the quote and of the text a wrongly mapped glyph may account for."""
        done, at = len(step.places), step.at
        gap, is_symbol = self.text.gap_before(at), not quote.character(done).isascii()
        ligatures = [len(one) for one in _LIGATURES if quote.letters.startswith(one, done)]
        if self._is_disguised(at):
            yield from ((ours, 1) for ours in (0, 1, *ligatures))
        elif ODD_FONT in gap.replace(LOWERED, "")[-1:]:
            if is_symbol:
                yield 1, 1
            if quote.gap_before(done).strip(" \n,.;:'\"’”-"):
                yield 0, 1
        has_unused_glyph = len(_UNTRUSTED.findall(gap)) > step.places[-8:].count(at)
        if has_unused_glyph or (is_symbol and not quote.letters[done].isdigit() and _OFTEN_WRONG.search(gap)):
            yield 1, 0
        if has_unused_glyph or _OFTEN_WRONG.search(gap) or (gap and done and not quote.gap_before(done)):
            yield from ((ours, 0) for ours in ligatures)
