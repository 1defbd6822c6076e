"""Ties each key that is made up for a Word citation to one work, wherever the paper cites it.

A work keeps the key that records already know it by, be that `ito2020` or `ito2020-2`.
Any other work that has a namesake gets a key that comes from the work itself.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from ledger_lint.ledger.model import Entry
from ledger_lint.manuscript.bibliography.library import Library
from ledger_lint.manuscript.claims.anchors import Finder
from ledger_lint.manuscript.claims.coverage import Coverage
from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.manuscript.made_up_keys import lasting_keys, plain_key, plain_part
from ledger_lint.manuscript.model import Manuscript


def with_settled_keys(manuscript: Manuscript, records: Iterable[Entry]) -> Manuscript:
    namesakes: dict[str, list[BibEntry]] = {}
    for entry in manuscript.entries:
        if entry.has_made_up_key:
            namesakes.setdefault(plain_key(entry), []).append(entry)
    settler, settled = _Settler(manuscript, records), dict[str, BibEntry]()
    for stem, works in namesakes.items():
        settled |= settler.settle(stem, works)
    return manuscript._replace(
        entries=[settled[one.key] if one.has_made_up_key else one for one in manuscript.entries],
        citations=[
            one._replace(key=settled[one.key].key) if one.keyless else one for one in manuscript.citations
        ],
    )


class _Settler:
    """Here a work goes by the numbered key that the reader gave it."""

    def __init__(self, manuscript: Manuscript, records: Iterable[Entry]) -> None:
        self._manuscript = manuscript
        self._own = {entry.key: entry for entry in manuscript.entries if not entry.has_made_up_key}
        self._records: dict[str, dict[str, list[Entry]]] = {}
        """By the plain part of their key, and by their key."""
        for record in records:
            if key := (record.text("key") or "").strip():
                self._records.setdefault(plain_part(key), {}).setdefault(key, []).append(record)

    def settle(self, stem: str, works: Sequence[BibEntry]) -> dict[str, BibEntry]:
        own = self._own.get(stem)
        is_alone = len(works) == 1 and (own is None or _is_same_work(own, works[0]))
        recorded = {key: some for key, some in self._records.get(stem, {}).items() if key not in self._own}
        kept = {} if is_alone and recorded.keys() <= {stem} else self._kept_keys(recorded, works)
        uses = Counter(key for work in works for key in set(lasting_keys(work)))
        settled = {}
        for work in works:
            lasting = [key for key in lasting_keys(work) if uses[key] == 1] or [work.key]
            in_use = (key for key in lasting if key in self._records)
            key = kept.get(work.key) or next(in_use, stem if is_alone else lasting[0])
            settled[work.key] = work._replace(key=key, aliases=tuple(sorted(set(lasting) - {key})))
        return settled

    def _kept_keys(self, recorded: dict[str, list[Entry]], works: Sequence[BibEntry]) -> dict[str, str]:
        """By work, the key whose records point to it most surely. Only a tie goes by the text's order."""
        scores: dict[tuple[str, str], tuple[int, float, bool]] = {}
        for key, records in recorded.items():
            beside = [self._cited_beside(record, works) for record in records]
            for work in works:
                identified = sum(_is_identified(work, record) for record in records)
                anchored = sum(1 / len(some) for some in beside if work.key in some)
                scores[key, work.key] = identified, anchored, key == work.key
        kept: dict[str, str] = {}
        for key, numbered in sorted(scores, key=scores.__getitem__, reverse=True):
            if any(scores[key, numbered]) and numbered not in kept and key not in kept.values():
                kept[numbered] = key
        return kept

    @cached_property
    def _coverage(self) -> Coverage:
        return Coverage(Finder(self._manuscript), Library())

    def _cited_beside(self, record: Entry, works: Sequence[BibEntry]) -> set[str]:
        places, keys = self._coverage.link(record).places, [work.key for work in works]
        numbers = self._coverage.nearest(keys, places[0]) if len(places) == 1 else []
        return {self._manuscript.citations[number].key for number in numbers}


def _is_identified(work: BibEntry, record: Entry) -> bool:
    known = {"doi": work.doi, "isbn": work.isbn, "url": work.url}
    return any(
        value and value.lower() == (record.text(field) or "").lower() for field, value in known.items()
    )


def _is_same_work(one: BibEntry, other: BibEntry) -> bool:
    """Fields that were added at different times may cite one work with its key and without."""
    if one.doi and other.doi:
        return one.doi.lower() == other.doi.lower()
    return one.title == other.title
