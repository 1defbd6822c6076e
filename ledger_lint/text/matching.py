"""Follows an anchor's words through a manuscript or a rendered paper, past what only one of them prints.

This forgives citations, formulas and page breaks. Whether a quote is exact is decided elsewhere.
"""

import heapq
import re
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ledger_lint.text.sentence_ends import CITATION
from ledger_lint.text.wording import BETWEEN_NUMBERS, HOLE, is_number
from ledger_lint.text.words import is_negation

UNKNOWN = "\ufffc"
"""Stands in a paper for what is printed but cannot be read, such as a formula."""
LEFTWARDS, RIGHTWARDS = -1, 1
MOST_PLACES = 2000

_REACH = 12_000
"""The most letters between the halves of a sentence: a page of tables, with its running heads."""
_MOST_BREAKS = 2
_COST_OF_A_BREAK = 1000
_MOST_GUESSED_WORDS = 12
_MOST_STATES = 300_000
"""For all the places that a follower tries. Only a text that repeats itself over and over needs more."""
_PART_OF_A_REFERENCE = r"""(?x)
      [^\W\d]  # Appendix B
    | [ivx]+   # Table IV
    | (?:fig|tab|sec|eq|chap|app|alg|thm|theo|def|prop|lem|list|exa|note|page)\w*
"""


class Span(NamedTuple):
    start: int
    end: int


class Word(NamedTuple):
    """One word of an anchor, folded in the same way as the text."""

    text: str
    kind: Literal["plain", "name", "citation-like", "citation", "left-out"]
    """How surely it is part of a printed citation; or, with no text, that it stands for unknown words."""


class Text(ABC):
    """What is searched. A *place* is an offset in `letters`."""

    letters: str

    @abstractmethod
    def is_word_edge(self, place: int) -> bool:
        """Whether a word starts or ends at a place. That holds at and beyond the ends of the text."""

    @abstractmethod
    def marks_at(self, place: int) -> str:
        """A mark for each citation or hole that stands at a place."""

    def is_aside(self, place: int) -> bool:
        """Whether the letter at a place is one that an anchor may leave out."""
        return False

    def splits_number(self, place: int) -> bool:
        """Whether an anchor's number cannot end at a place, because the text's goes on."""
        return False

    def places_of(self, letters: str) -> list[int]:
        """The places at which these letters start, or the first two thousand."""
        found: list[int] = []
        place = -1
        while letters and len(found) < MOST_PLACES and (place := self.letters.find(letters, place + 1)) >= 0:
            found.append(place)
        return found


class Match(NamedTuple):
    cost: int
    """How much had to be passed over. It is 0 where the letters are the same."""
    agreed: int
    """How many letters are the same."""
    pieces: tuple[Span, ...]
    """Places in the text. There are several if a column or page ends inside the words."""


def matches(text: Text, words: Sequence[Word], seed: range, line_starts: Sequence[int] = ()) -> list[Match]:
    """Where the words stand, grown outwards from those with the numbers `seed`, which must stand literally.

    From any of the places `line_starts`, the words may go on at any other nearby.
    """
    letters = "".join(word.text for word in words[seed.start : seed.stop])
    before = Follower(text, words[: seed.start], LEFTWARDS, line_starts)
    after = Follower(text, words[seed.stop :], RIGHTWARDS, line_starts)
    found = []
    for start in text.places_of(letters):
        if (left := before.match(start)) and (right := after.match(start + len(letters))):
            middle = Span(left.pieces[0].start, right.pieces[0].end)
            pieces = (*reversed(left.pieces[1:]), middle, *right.pieces[1:])
            if len(pieces) <= _MOST_BREAKS + 1:
                found.append(Match(left.cost + right.cost, left.agreed + len(letters) + right.agreed, pieces))
    return found


class _State(NamedTuple):
    cost: int
    words_done: int
    letters_done: int
    """Of the next word."""
    place: int
    pieces: tuple[Span, ...]
    agreed: int = 0
    guessed: int = 0
    """How many words in a row were only guessed to be printed here."""
    is_after_break: bool = False


class Follower:
    """Matches some words from a place outwards, by the cheapest way."""

    def __init__(
        self,
        text: Text,
        words: Sequence[Word],
        step: int,
        line_starts: Sequence[int] = (),
        is_cut: bool = False,
    ) -> None:
        """`step` is `LEFTWARDS` or `RIGHTWARDS`. With `is_cut`, the outermost word may be part of one."""
        self._text, self._step, self._line_starts, self._is_cut = text, step, line_starts, is_cut
        self._states_left = _MOST_STATES
        self._words = list(words[::step])
        earlier = ["", *(word.text for word in words)]
        self._is_negation = [is_negation(word.text, earlier[at]) for at, word in enumerate(words)][::step]
        if is_cut and words and self._words[-1].kind != "citation":
            self._words[-1] = self._words[-1]._replace(kind="citation-like")

    def match(self, place: int) -> Match | None:
        """The cheapest match of all the words. Its pieces are in the order in which they were reached."""
        for state in self._states(place):
            if state.words_done == len(self._words) and not state.guessed:
                last = state.pieces[-1]
                if self._is_cut or self._text.is_word_edge(last.end if self._step > 0 else last.start):
                    return Match(state.cost, state.agreed, state.pieces)
        return None

    def reaches(self, place: int, goal: int) -> bool:
        """Whether whole words fit from a place at least as far as another, whatever comes after."""
        ends = (state.place for state in self._states(place) if not state.letters_done)
        return any((end - goal) * self._step >= 0 for end in ends)

    def _states(self, place: int) -> Iterator[_State]:
        """All that can be reached, the cheapest first."""
        waiting, seen = [_State(0, 0, 0, place, (Span(place, place),))], set()
        while waiting and self._states_left > 0:
            state = heapq.heappop(waiting)
            if (key := (state.words_done, state.letters_done, state.place, state.guessed)) in seen:
                continue
            seen.add(key)
            yield state
            if state.words_done < len(self._words):
                for move in (self._agree, self._pass_anchor_word, self._pass_text_word, self._cross_break):
                    for following in move(state):
                        heapq.heappush(waiting, following)
                        self._states_left -= 1

    def _ahead(self, place: int) -> str:
        """The text's next letter, or nothing at its end."""
        at = min(place, place + self._step)
        return self._text.letters[at : at + 1] if at >= 0 else ""

    def _agree(self, state: _State) -> Iterator[_State]:
        """The rest of the word, or else its next letter, since a line may end inside it."""
        word, step, place = self._words[state.words_done].text, self._step, state.place
        if not word:
            return
        if not state.letters_done and self._ahead(place) == BETWEEN_NUMBERS:
            place += step
        rest = word[state.letters_done :] if step > 0 else word[: len(word) - state.letters_done]
        end = place + step * len(rest)
        if end >= 0 and self._text.letters.startswith(rest, min(place, end)):
            may_be_cut = self._is_cut and state.words_done + 1 == len(self._words)
            if may_be_cut or not (is_number(word) and self._text.splits_number(end)):
                agreed, pieces = state.agreed + len(rest), _with_piece(state, place, end)
                yield _State(state.cost, state.words_done + 1, 0, end, pieces, agreed)
        elif self._ahead(place) == (rest[0] if step > 0 else rest[-1]):
            pieces = _with_piece(state, place, place + step)
            yield _State(
                state.cost, state.words_done, state.letters_done + 1, place + step, pieces, state.agreed + 1
            )

    def _pass_anchor_word(self, state: _State) -> Iterator[_State]:
        """A word that the text prints in its own way. A negation is never taken for that."""
        word, ahead = self._words[state.words_done], self._ahead(state.place)
        marks = self._text.marks_at(state.place)
        if state.letters_done or (word.kind == "plain" and not marks):
            return
        passed = state._replace(cost=state.cost + len(word.text), words_done=state.words_done + 1)
        may_be_anything = not self._is_negation[state.words_done]
        if word.kind == "left-out":
            yield passed._replace(guessed=0)
        elif ahead == UNKNOWN and may_be_anything:
            pieces = _with_piece(state, state.place, state.place + self._step)
            yield passed._replace(pieces=pieces, is_after_break=False)
        elif word.kind == "name" and marks and not marks.strip(CITATION):
            # At the anchor's edge, "Aspirin" must not pass for "Ibuprofen [3]".
            yield passed._replace(guessed=state.guessed + 1)
        elif word.kind != "plain" and marks:
            yield passed
        elif word.kind == "citation" and not (ahead.isdigit() or ahead == BETWEEN_NUMBERS):
            # The citation was moved or dropped. But `[1, 2]` before a digit is an interval.
            yield passed
        elif HOLE in marks and may_be_anything:
            if re.fullmatch(_PART_OF_A_REFERENCE, word.text):
                yield passed
            elif state.guessed < _MOST_GUESSED_WORDS:
                yield passed._replace(guessed=state.guessed + 1)

    def _pass_text_word(self, state: _State) -> Iterator[_State]:
        """A word of an aside, or one that the anchor says it leaves out, unless that is a negation."""
        text, place = self._text, state.place
        is_aside = text.is_aside(min(place, place + self._step))
        is_left_out = self._words[state.words_done].kind == "left-out" and state.guessed < _MOST_GUESSED_WORDS
        if not ((is_aside or is_left_out) and self._ahead(place) and text.is_word_edge(place)):
            return
        edge = _next_edge(text, place, self._step)
        start, end = sorted((place, edge))
        passed = state._replace(cost=state.cost + end - start, place=edge)
        if is_aside:
            yield passed
        elif not is_negation(
            text.letters[start:end], text.letters[_next_edge(text, start, LEFTWARDS) : start]
        ):
            yield passed._replace(guessed=state.guessed + 1)

    def _cross_break(self, state: _State) -> Iterator[_State]:
        starts, place = self._line_starts, state.place
        here = bisect_left(starts, place)
        if place not in starts[here : here + 1] or state.is_after_break or len(state.pieces) > _MOST_BREAKS:
            return
        for line in range(bisect_left(starts, place - _REACH), bisect_left(starts, place + _REACH)):
            # Going against the order of the file costs more: only a few hold a page's parts out of order.
            cost = _COST_OF_A_BREAK * (1 if (line - here) * self._step > 0 else 2) + abs(line - here)
            yield state._replace(cost=state.cost + cost, place=starts[line], is_after_break=True)


def _with_piece(state: _State, one: int, other: int) -> tuple[Span, ...]:
    """The state's pieces, with the letters between two places taken in."""
    if state.is_after_break:
        return (*state.pieces, Span(min(one, other), max(one, other)))
    last = state.pieces[-1]
    return (*state.pieces[:-1], Span(min(last.start, one, other), max(last.end, one, other)))


def _next_edge(text: Text, place: int, step: int) -> int:
    place += step
    while not text.is_word_edge(place):
        place += step
    return place
