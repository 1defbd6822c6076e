"""Follows an anchor's letters through a rendered paper, past what only the one or the other has."""

import heapq
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger_lint.manuscript.claims.alignment import NEGATIONS
from ledger_lint.output.embed.letters import UNKNOWN, Letters, Span

REACH = 12_000
"""The most letters between the halves of a sentence: a page of tables, with its running heads."""
_MOST_BREAKS = 2
_COST_OF_A_BREAK = 1000
_MOST_UNKNOWN_WORDS = 12
_MOST_WORDS_OF_A_FORMULA = 60
_TABLE_OF_FORMULAS = UNKNOWN * 20
"""No sentence has so many formulas with no word between them, and trying each would take very long."""


class Match(NamedTuple):
    cost: int
    """How much had to be passed over. It is 0 where the letters are the same."""
    pieces: tuple[Span, ...]
    """Places in the paper. There are several if a column or page ends inside the words."""


class _Step(NamedTuple):
    cost: int
    wanted: int
    """The next place in the anchor."""
    place: int
    agreed: int
    pieces: tuple[Span, ...]
    breaks: int = 0
    is_after_break: bool = True


def follow(anchor: Letters, paper: Letters, start: int, line_starts: Sequence[int]) -> Match | None:
    """The cheapest way from `start` to the anchor's end. At a line's end, any line nearby may come next."""
    least = len(anchor.own_words(range(len(anchor.letters))).replace(UNKNOWN, "")) / 3
    waiting, seen = [_Step(0, 0, start, 0, ())], set()
    while waiting:
        step = heapq.heappop(waiting)
        if step.wanted == len(anchor.letters):
            if step.agreed and step.agreed >= least:
                return Match(step.cost, step.pieces)
        elif (step.wanted, step.place) not in seen:
            seen.add((step.wanted, step.place))
            for following in (*_within_line(anchor, paper, step), *_across_break(step, line_starts)):
                heapq.heappush(waiting, following)
    return None


def _within_line(anchor: Letters, paper: Letters, step: _Step) -> Iterator[_Step]:
    cost, wanted, place = step.cost, step.wanted, step.place
    letter, printed = anchor.letters[wanted], paper.letters[place : place + 1]
    if letter == printed != UNKNOWN:
        yield _taking(step, 1)._replace(wanted=wanted + 1, agreed=step.agreed + 1)
    if wanted in anchor.passable and (end := anchor.word_ends.get(wanted)):
        yield step._replace(cost=cost + end - wanted, wanted=end)
    if step.pieces and place in paper.passable and (end := paper.word_ends.get(place)):
        yield step._replace(cost=cost + end - place, place=end)
    if letter == UNKNOWN:
        for end in _word_ends_from(paper, place, _MOST_UNKNOWN_WORDS):
            yield step._replace(cost=cost + end - place, wanted=wanted + 1, place=end)
    if printed == UNKNOWN and not paper.letters.startswith(_TABLE_OF_FORMULAS, place):
        for end in _word_ends_from(anchor, wanted, _MOST_WORDS_OF_A_FORMULA):
            yield _taking(step, 1)._replace(cost=cost + 1 + end - wanted, wanted=end)


def _taking(step: _Step, letters: int) -> _Step:
    end = step.place + letters
    if step.is_after_break:
        return step._replace(place=end, pieces=(*step.pieces, Span(step.place, end)), is_after_break=False)
    return step._replace(place=end, pieces=(*step.pieces[:-1], Span(step.pieces[-1].start, end)))


def _word_ends_from(text: Letters, place: int, most: int) -> Iterator[int]:
    """Unknown words never include a negation, which would turn the claim into its opposite."""
    yield place
    for _ in range(most):
        end = text.word_ends.get(place)
        if end is None or (end - place > 1 and text.letters[place:end] in NEGATIONS):
            return
        yield (place := end)


def _across_break(step: _Step, line_starts: Sequence[int]) -> Iterator[_Step]:
    here = bisect_left(line_starts, step.place)
    if step.is_after_break or step.breaks == _MOST_BREAKS or step.place not in line_starts[here : here + 1]:
        return
    nearby = range(bisect_left(line_starts, step.place - REACH), bisect_left(line_starts, step.place + REACH))
    for line in nearby:
        # Going back costs more: only a few files hold a page's parts out of order.
        cost = step.cost + _COST_OF_A_BREAK * (1 if line > here else 2) + abs(line - here)
        yield step._replace(cost=cost, place=line_starts[line], breaks=step.breaks + 1, is_after_break=True)
