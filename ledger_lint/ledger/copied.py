"""Finds text that shares a run of 24 normalised characters with a quote."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from ledger_lint.ledger.hashes import normal_form

RUN = 24
# Every run of 24 holds one whole probe, so indexing probes alone misses nothing.
_PROBE = 16
_STRIDE = RUN - _PROBE + 1

Owner = TypeVar("Owner")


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
    """For one pair of normalised strings; `QuoteIndex` is for many."""
    if len(part) * len(quote) > 10**7:
        return QuoteIndex([(quote, True)]).owner_of(part) is not None
    for probe in range(0, len(part) - _PROBE + 1, _STRIDE):
        if part[probe : probe + _PROBE] in quote and any(run in quote for run in _runs_around(part, probe)):
            return True
    return False


def _runs_around(text: str, probe: int) -> list[str]:
    starts = range(max(probe - _STRIDE + 1, 0), min(probe, len(text) - RUN) + 1)
    return [text[start : start + RUN] for start in starts]


class QuoteIndex(Generic[Owner]):
    """Linear in time: a probe's places are expanded into exact runs once, at its first hit."""

    def __init__(self, normal_quotes: Iterable[tuple[str, Owner]]) -> None:
        self._quotes = list({quote: owner for quote, owner in normal_quotes if len(quote) >= RUN}.items())
        self._runs: dict[str, Owner] = {}
        self._probes: dict[str, int | list[int]] = {}
        for number, (quote, _) in enumerate(self._quotes):
            for start in range(0, len(quote) - _PROBE + 1, _STRIDE):
                probe, place = quote[start : start + _PROBE], number << 32 | start
                earlier = self._probes.setdefault(probe, place)
                if isinstance(earlier, list):
                    earlier.append(place)
                elif earlier != place:
                    self._probes[probe] = [earlier, place]

    def owner_of(self, part: str) -> Owner | None:
        """The owner of a quote that shares a run with this normalised string."""
        probes = self._probes
        for start in range(len(part) - _PROBE + 1):
            if (probe := part[start : start + _PROBE]) in probes:
                self._expand(probe)
                for run in _runs_around(part, start):
                    if run in self._runs:
                        return self._runs[run]
        return None

    def _expand(self, probe: str) -> None:
        places, self._probes[probe] = self._probes[probe], []
        for place in places if isinstance(places, list) else [places]:
            quote, owner = self._quotes[place >> 32]
            self._runs.update(dict.fromkeys(_runs_around(quote, place & 0xFFFFFFFF), owner))
