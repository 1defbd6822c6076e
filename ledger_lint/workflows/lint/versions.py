"""The cited sentences of two versions of a manuscript, and which became which."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ledger_lint.checks.manuscript.report import coverage_report, current_records
from ledger_lint.engine.states import CitationState, state_of_record, states_of
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.manuscript.claims import rewording
from ledger_lint.manuscript.claims.alignment import words_in
from ledger_lint.manuscript.claims.comparison import gist, says_the_same
from ledger_lint.manuscript.claims.harmless import remark_in
from ledger_lint.manuscript.claims.statements import Statement, order_of
from ledger_lint.project.model import Project

_WORST_FIRST = ("disputed", "open", "vouched", "backed")
_MOST_COMPARED, _MOST_CITING = 8, 100
_ALIKE_WITHOUT_SOURCE = 90
"""A sentence that shares no source must be this like another to be taken for its rewording."""


class Use(NamedTuple):
    """One work as the source of one sentence."""

    state: CitationState
    records: tuple[Entry, ...]
    citations: tuple[int, ...] = ()

    def joined(self, other: "Use") -> "Use":
        state = min(self.state, other.state, key=lambda one: _WORST_FIRST.index(one.state))
        records = tuple(dict.fromkeys(self.records + other.records))
        return Use(state, records, self.citations + other.citations)


class Version:
    """A manuscript as one commit has it. Sentences are given by their number, and works by their key."""

    def __init__(self, project: Project, main: Path) -> None:
        self.project, self.report = project, coverage_report(project, main)
        self.coverage = self.report.coverage
        self.manuscript, self.sentences = self.coverage.manuscript, self.coverage.sentences
        self.places: dict[Entry, range] = {}
        """The sentences that each record backs, or did until they changed."""
        self.uses: dict[int, dict[str, Use]] = {}
        """For each sentence that cites a work or has a record."""
        self._states, counted = states_of(project, main), self.report.counted
        ledgers = [one for one in counted if project.original_of(one) not in counted]
        own = {record for ledger in ledgers for record in ledger.live}
        for number, citation in enumerate(self.manuscript.citations):
            records = self.report.covered.get(number) or filter(
                None, [self.report.pending_anchor.get(number)]
            )
            use = Use(self._states[number], tuple(one for one in records if one in own), (number,))
            self._add(self.sentences.of_citation[number][0], citation.key, use)
        for ledger in ledgers:
            for record in current_records(project, ledger):
                link, change = self.coverage.link(record), self.report.changes.get(record)
                if place := change.place if change else link.places[0] if link.is_found else None:
                    self.places[record] = place
                    self._add_record(ledger, record, place)

    def _add_record(self, ledger: Ledger, record: Entry, place: range) -> None:
        """Its sentences need not hold its citation. But a work that is no longer cited is no source."""
        if cited := self.coverage.covered_from(record, place):
            key = self.manuscript.citations[cited[0]].key
            state = self._states[cited[0]]
        elif record.cites_a_work and self.manuscript.marks_citations:
            return
        else:
            key, state = record.text("key") or "", state_of_record(self.project, ledger, record)
        for number in place:
            self._add(number, key, Use(state, (record,)))

    def _add(self, sentence: int, key: str, use: Use) -> None:
        _join(self.uses.setdefault(sentence, {}), self.coverage.name_of(key), use)

    def uses_in(self, place: range) -> dict[str, Use]:
        found: dict[str, Use] = {}
        for name, use in (one for number in place for one in self.uses.get(number, {}).items()):
            _join(found, name, use)
        return found

    def statement(self, place: range) -> Statement:
        sentences, citations = self.sentences, self.coverage.citations_in(place)
        return Statement(
            sentences.plain(place),
            order=order_of(citations, self.manuscript.prose),
            remark=remark_in(one.note for one in citations),
            notation=sentences.notation(place),
            formulas=sentences.formulas(place),
        )

    @cached_property
    def texts(self) -> dict[int, str]:
        return {number: self.sentences.plain(_alone(number)) for number in sorted(self.uses)}


def _join(uses: dict[str, Use], name: str, use: Use) -> None:
    uses[name] = uses[name].joined(use) if name in uses else use


class Pair(NamedTuple):
    """The range on one side is empty where a sentence is new, or gone."""

    old: range
    new: range


def pairs_of(old: Version | None, new: Version, successors: Mapping[Entry, Entry]) -> list[Pair]:
    """Every sentence with a source, in either version. `successors` has today's version of each record."""
    if old is None:
        return [Pair(range(0), _alone(number)) for number in new.texts]
    pairs = list(_unchanged(old, new))
    kept_old, kept_new = _numbers(pairs)
    for record, was in old.places.items():
        if record in successors and (now := new.places.get(successors[record])):
            pair = Pair(_without(was, kept_old), _without(now, kept_new))
            pairs += [pair] if pair.old and pair.new else []
    for number in sorted(old.texts.keys() - _numbers(pairs)[0]):
        pairs.append(Pair(_alone(number), _most_like(old, number, new, kept_new)))
    for number in sorted(new.texts.keys() - _numbers(pairs)[1]):
        pairs.append(Pair(_most_like(new, number, old, kept_old), _alone(number)))
    return _merged(pairs)


def _merged(pairs: list[Pair]) -> list[Pair]:
    """In reading order. The halves of a split sentence, and sentences that were joined, make one pair."""
    merged: list[Pair] = []
    for pair in sorted(pairs, key=lambda one: (not one.new, one.new.start, one.old.start)):
        sides = list(zip(merged[-1], pair, strict=True)) if merged else []
        gaps = [max(one.start, other.start) - min(one.stop, other.stop) for one, other in sides]
        if sides and all(map(all, sides)) and min(gaps) < 0 and max(gaps) <= 0:
            merged[-1] = Pair(*(range(min(a.start, b.start), max(a.stop, b.stop)) for a, b in sides))
        else:
            merged.append(pair)
    return merged


def _unchanged(old: Version, new: Version) -> Iterator[Pair]:
    """Of sentences that are repeated, those with the same sources go together."""
    free: dict[str, list[int]] = {}
    for number, text in new.texts.items():
        free.setdefault(gist(text), []).append(number)
    left = dict(old.texts)
    for needs_same_works in (True, False):
        for number, text in list(left.items()):
            alike = free.get(gist(text), [])
            for other in alike:
                is_fit = not needs_same_works or old.uses[number].keys() == new.uses[other].keys()
                if is_fit and says_the_same(text, new.texts[other]):
                    yield Pair(_alone(number), _alone(other))
                    alike.remove(other)
                    del left[number]
                    break


def _most_like(own: Version, number: int, other: Version, taken: set[int]) -> range:
    """What the other version has for this sentence, even if it cites nothing there. Empty if it has none."""
    names = own.uses[number].keys()
    citing = [one for one, uses in other.uses.items() if one not in taken and not names.isdisjoint(uses)]
    text = own.texts[number]
    near = other.coverage.finder.index.sentences_like("".join(words_in(text)), _MOST_COMPARED)
    choices = dict.fromkeys([*citing[:_MOST_CITING], *(one for one in near if one not in taken)])
    for choice in rewording.ranked(other.coverage.finder, text, choices):
        is_cited_alike = choice.place.start in citing
        if choice.likeness >= (rewording.ALIKE if is_cited_alike else _ALIKE_WITHOUT_SOURCE):
            return _with_other_half(text, other, choice.place)
    return range(0)


def _with_other_half(text: str, version: Version, place: range) -> range:
    """A sentence that was only split in two, or joined with the next, says the same as both together."""
    wider = (range(max(place.start - 1, 0), place.stop), range(place.start, place.stop + 1))
    whole = (one for one in wider if one.stop <= len(version.sentences.marked))
    return next((one for one in whole if says_the_same(text, version.sentences.plain(one))), place)


def _without(place: range, numbers: set[int]) -> range:
    left = [number for number in place if number not in numbers]
    return range(left[0], left[-1] + 1) if left else range(0)


def _numbers(pairs: list[Pair]) -> tuple[set[int], set[int]]:
    return {one for pair in pairs for one in pair.old}, {one for pair in pairs for one in pair.new}


def _alone(number: int) -> range:
    return range(number, number + 1)
