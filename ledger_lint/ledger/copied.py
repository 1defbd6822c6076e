"""Finds text that shares a run of 24 normalised characters with a quote."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, takewhile
from typing import Generic, NamedTuple, TypeVar

from ledger_lint.ledger.hashes import normal_form
from ledger_lint.ledger.model import Entry
from ledger_lint.text.folding import bare_letters

RUN = 24
_PROBE = 13
_STARTS = RUN - _PROBE + 1
"""At so many places in a run a whole probe may start. So a probe at every twelfth letter misses no run."""
_QUOTE_STRIDE, _TEXT_STRIDE = 3, 4
"""Nor do probes at every third letter of a quote and every fourth of a text: they meet once in twelve."""

Owner = TypeVar("Owner")
LONG_RUN = 64
# A run may go on for a few letters past the open text by chance.
_FEWEST_SECRET_LETTERS = 16


def own_parts(text: str, allowed: Sequence[str]) -> list[str]:
    """The normalised stretches of `text`, between allowed phrases, that are long enough to matter."""
    normal = normal_form(text)
    if len(normal) < RUN:
        return []
    if not allowed:
        return [normal]
    for phrase in allowed:
        normal = normal.replace(phrase, " ")
    return [part for part in normal.split() if len(part) >= RUN]


def normal_phrases(phrases: Iterable[str]) -> list[str]:
    return sorted(filter(None, map(normal_form, phrases)), key=len, reverse=True)


def share_a_run(part: str, quote: str) -> bool:
    """Whether two normalised strings share a run. For a short pair, this is quicker than an index."""
    if len(part) * len(quote) > 10**7:
        return RunIndex([(quote, True, RUN)]).owner_of(part) is not None
    for probe in range(0, len(part) - _PROBE + 1, _STARTS):
        if part[probe : probe + _PROBE] not in quote:
            continue
        if any(part[start : start + RUN] in quote for start in _starts_around(part, probe)):
            return True
    return False


def _starts_around(text: str, probe: int) -> range:
    """Where the runs start that hold the probe at this offset."""
    return range(max(probe - _STARTS + 1, 0), min(probe, len(text) - RUN) + 1)


def is_open(letters: str, open_text: str) -> bool:
    """Whether a run of a quote is published anyway. Both are in `bare_letters`."""
    if letters in open_text:
        return True
    starts = (start for start in range(len(letters) - RUN + 1) if letters[start : start + RUN] in open_text)
    shown = {index for start in starts for index in range(start, start + RUN)}
    return len(letters) - len(shown) < _FEWEST_SECRET_LETTERS


class Run(NamedTuple, Generic[Owner]):
    record: Owner
    letters: str
    offset: int
    """Where it starts in the text that was searched."""


class RunIndex(Generic[Owner]):
    """Finds the runs that a text shares with many quotes, in time that grows only with their lengths."""

    def __init__(self, quotes: Iterable[tuple[str, Owner, int]]) -> None:
        """Each quote is normalised, and comes with its owner and the least length of a run that counts."""
        self._quotes = [quote for quote in quotes if len(quote[0]) >= RUN]
        self._joined = joined = " ".join(letters for letters, _, _ in self._quotes)
        """A *place* is an offset in this."""
        self._starts = [0, *accumulate(len(letters) + 1 for letters, _, _ in self._quotes)]
        self._probes: dict[str, int | None] = {}
        """The first place of each probe, or None once the runs around its places are in `_runs`."""
        self._repeats: dict[str, list[int]] = {}
        self._runs: dict[str, list[int]] = {}
        for place in range(0, len(joined) - _PROBE + 1, _QUOTE_STRIDE):
            if self._probes.setdefault(probe := joined[place : place + _PROBE], place) != place:
                self._repeats.setdefault(probe, []).append(place)

    def __bool__(self) -> bool:
        return bool(self._quotes)

    def owner_of(self, text: str) -> Owner | None:
        """The owner of the first quote that shares a run with this normalised text."""
        return next((run.record for run in self.in_letters(text)), None)

    def in_letters(self, text: str) -> Iterator[Run[Owner]]:
        """The shared runs of a normalised text, each once and at its full length."""
        seen: set[str] = set()
        # How far the text was found to agree with the quotes, by the shift between the two.
        measured: dict[int, int] = {}
        for at, place in self._meetings(text):
            if at + RUN <= measured.get(at - place, 0):
                continue
            number = bisect_right(self._starts, place) - 1
            (quote, owner, least), split = self._quotes[number], place - self._starts[number]
            left = _agreeing(quote[:split][::-1], text[max(at - split, 0) : at][::-1])
            right = _agreeing(quote[split:], text[at : at + len(quote) - split])
            measured[at - place] = at + right
            if len(letters := text[at - left : at + right]) >= least and letters not in seen:
                seen.add(letters)
                yield Run(owner, letters, at - left)

    def _meetings(self, text: str) -> Iterator[tuple[int, int]]:
        """The offset in the text and the place in the quotes of shared runs of 24."""
        probes = self._probes
        for at in range(0, len(text) - _PROBE + 1, _TEXT_STRIDE):
            if (probe := text[at : at + _PROBE]) in probes:
                self._enter_runs_around(probe)
                for start in _starts_around(text, at):
                    for place in self._runs.get(text[start : start + RUN], ()):
                        yield start, place

    def _enter_runs_around(self, probe: str) -> None:
        if (first := self._probes[probe]) is None:
            return
        self._probes[probe] = None
        for place in (first, *self._repeats.pop(probe, ())):
            for start in _starts_around(self._joined, place):
                self._runs.setdefault(self._joined[start : start + RUN], []).append(start)


def _agreeing(one: str, other: str) -> int:
    """For how many characters two strings start alike."""
    return sum(1 for _ in takewhile(bool, map(str.__eq__, one, other)))


class LongRuns(RunIndex[Entry]):
    """The quotes of some records and their contexts, for text in `bare_letters`."""

    def __init__(self, records: Iterable[Entry]) -> None:
        super().__init__(passage for record in records for passage in _passages(record))


def _passages(record: Entry) -> Iterator[tuple[str, Entry, int]]:
    quote = bare_letters(record.text("quote") or "")
    yield quote, record, min(len(quote), LONG_RUN)
    for field in ("quote_prefix", "quote_suffix"):
        yield bare_letters(record.text(field) or ""), record, LONG_RUN
