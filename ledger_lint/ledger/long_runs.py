"""Finds a quote in any text: the whole of it, or a stretch too long to be a coincidence.

`copied.py` looks for far shorter runs, which is right for a ledger's own fields but not for other prose.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, takewhile
from typing import NamedTuple
from unicodedata import normalize

from ledger_lint.ledger.copied import RUN
from ledger_lint.ledger.hashes import normal_form
from ledger_lint.ledger.model import Entry

LONG_RUN = 64
# The text is sampled, not the quotes. Any run of 24 characters holds one whole sample.
_SAMPLE = 16
_STRIDE = RUN - _SAMPLE + 1


def bare_letters(text: str) -> str:
    """The normal form without accents, which each file format spells in its own way."""
    return normal_form(text if text.isascii() else re.sub("[\u0300-\u036f]", "", normalize("NFKD", text)))


class Run(NamedTuple):
    record: Entry
    letters: str
    offset: int
    """Where it starts in the text's `bare_letters`."""


class _Passage(NamedTuple):
    record: Entry
    letters: str
    shortest_run: int


def _passages(record: Entry) -> Iterator[_Passage]:
    if len(quote := bare_letters(record.text("quote") or "")) >= RUN:
        yield _Passage(record, quote, min(len(quote), LONG_RUN))
    for field in ("quote_prefix", "quote_suffix"):
        if len(context := bare_letters(record.text(field) or "")) >= LONG_RUN:
            yield _Passage(record, context, LONG_RUN)


class LongRuns:
    def __init__(self, records: Iterable[Entry]) -> None:
        self._passages = [passage for record in records for passage in _passages(record)]
        self._joined = " ".join(passage.letters for passage in self._passages)
        self._starts = [0, *accumulate(len(passage.letters) + 1 for passage in self._passages)]
        self._samples = {self._joined[start : start + _SAMPLE] for start in range(len(self._joined))}

    def __bool__(self) -> bool:
        return bool(self._passages)

    def in_letters(self, text: str) -> Iterator[Run]:
        """Each once. `text` is in `bare_letters`."""
        seen: set[str] = set()
        for at in range(0, len(text) - _SAMPLE + 1, _STRIDE):
            if (sample := text[at : at + _SAMPLE]) in self._samples:
                for run in filter(None, (self._run(text, at, place) for place in self._places(sample))):
                    if run.letters not in seen:
                        seen.add(run.letters)
                        yield run

    def _places(self, sample: str) -> Iterator[int]:
        place = -1
        while (place := self._joined.find(sample, place + 1)) >= 0:
            yield place

    def _run(self, text: str, at: int, place: int) -> Run | None:
        """The text at `at` agrees with the quotes at `place`. How far does that reach, both ways?"""
        number = bisect_right(self._starts, place) - 1
        passage, split = self._passages[number], place - self._starts[number]
        before, after = passage.letters[:split], passage.letters[split:]
        left = _shared_start(before[::-1], text[max(at - split, 0) : at][::-1])
        right = _shared_start(after, text[at : at + len(after)])
        is_long = left + right >= passage.shortest_run
        return Run(passage.record, text[at - left : at + right], at - left) if is_long else None


def _shared_start(one: str, other: str) -> int:
    return sum(1 for _ in takewhile(bool, map(str.__eq__, one, other)))
