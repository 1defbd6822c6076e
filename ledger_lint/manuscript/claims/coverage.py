"""Ties records to the citations that they cover."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ledger_lint.identifiers import identifier_of
from ledger_lint.ledger.model import Entry
from ledger_lint.manuscript.bibliography.library import Library
from ledger_lint.manuscript.claims.anchors import Anchor, Finder
from ledger_lint.manuscript.model import Citation, Manuscript

if TYPE_CHECKING:
    from ledger_lint.manuscript.claims.rewording import ClosestSentence


class Link(NamedTuple):
    """How one record stands to the manuscript. Citations are given by their number in it."""

    anchor: Anchor | None
    places: Sequence[range] = ()
    field: str = "exact"
    citations: Sequence[int] = ()
    """Those that its places cover."""

    @property
    def is_found(self) -> bool:
        return len(self.places) == 1


class Coverage:
    def __init__(self, manuscript: Manuscript, library: Library) -> None:
        self.manuscript, self.library = manuscript, library
        self.finder = Finder(manuscript)
        self.sentences = self.finder.sentences
        self._links: dict[Entry, Link] = {}
        self._closest: dict[Entry, ClosestSentence | None] = {}

    def is_known(self, citation: Citation) -> bool:
        return bool(citation.identifier or citation.keyless or self.library.entries(citation.key))

    @cached_property
    def has_keyless_citations(self) -> bool:
        return any(citation.keyless for citation in self.manuscript.citations)

    @cached_property
    def numbered_keys(self) -> dict[str, str]:
        return {one.key: one.numbered_key for one in self.manuscript.citations if one.keyless}

    def other_keys(self, key: str) -> list[str]:
        """For a made-up key, those under which its work may have been shown before."""
        if key not in self.numbered_keys:
            return []
        aliases = [alias for entry in self.library.entries(key) for alias in entry.aliases]
        numbered = self.numbered_keys[key]
        return aliases if self.library.entries(numbered) else [*aliases, numbered]

    def name_of(self, key: str) -> str:
        """One name for all the keys of an entry."""
        entries = self.library.entries(key)
        return entries[0].key if entries else key

    def _names(self, record: Entry) -> list[str]:
        key = (record.text("key") or "").strip()
        key = key if key in self._cited or self.library.entries(key) else key.removeprefix("@")
        dois = [record.text("doi"), *(entry.doi for entry in self.library.entries(key))]
        names = [self.name_of(key), *(_identifier_name(f"doi:{doi}") for doi in dois if doi)]
        return [*names, _identifier_name(own)] if (own := identifier_of(key)) else names

    @cached_property
    def _cited(self) -> dict[str, list[tuple[int, int]]]:
        """By name, the sentence and number of each citation, in order."""
        cited: dict[str, list[tuple[int, int]]] = {}
        for number, citation in enumerate(self.manuscript.citations):
            names = [self.name_of(citation.key)]
            if identifier := f"doi:{citation.doi}" if citation.doi else citation.identifier:
                names.append(_identifier_name(identifier))
            for name in names:
                cited.setdefault(name, []).extend((one, number) for one in self.sentences.of_citation[number])
        return {name: sorted(uses) for name, uses in cited.items()}

    def _uses(self, names: Iterable[str], within: range) -> list[tuple[int, int]]:
        found: list[tuple[int, int]] = []
        for uses in (self._cited.get(name, []) for name in names):
            found += uses[bisect_left(uses, (within.start, 0)) : bisect_left(uses, (within.stop, 0))]
        return found

    def is_cited(self, record: Entry) -> bool:
        return any(name in self._cited for name in self._names(record))

    def _around(self, place: range) -> range:
        return range(self.sentences.paragraph(place[0]).start, self.sentences.paragraph(place[-1]).stop)

    def covered_from(self, record: Entry, place: range) -> list[int]:
        """The citations that the record covers if its anchor touches these sentences."""
        return self.nearest(self._names(record), place)

    def nearest(self, names: Sequence[str], place: range) -> list[int]:
        """The citations of these works in the sentences, or else in the nearest one of their paragraph."""
        uses = self._uses(names, place)
        if not uses and (near := self._uses(names, self._around(place))):
            # A citation usually follows its claim, so of two equally near the later one wins.
            _, nearest = min((max(place.start - one, one - place[-1]), -one) for one, _ in near)
            uses = [use for use in near if use[0] == -nearest]
        return sorted({number for _, number in uses})

    def link(self, record: Entry) -> Link:
        if record not in self._links:
            self._links[record] = self._link(record)
        return self._links[record]

    def _link(self, record: Entry) -> Link:
        if (anchor := Anchor.of(record.get("anchor"))) is None:
            return Link(None)
        names = self._names(record)

        def preference(place: range) -> int:
            return 2 if self._uses(names, place) else int(bool(self._uses(names, self._around(place))))

        found = self.finder.find(anchor, preference)
        citations = [number for place in found.places for number in self.covered_from(record, place)]
        return Link(anchor, found.places, found.field, citations)

    def citations_in(self, place: range) -> list[Citation]:
        numbers = (number for sentence in place for number in self._by_sentence.get(sentence, ()))
        return [self.manuscript.citations[number] for number in numbers]

    @cached_property
    def _by_sentence(self) -> dict[int, list[int]]:
        by_sentence: dict[int, list[int]] = {}
        for number, sentences in enumerate(self.sentences.of_citation):
            for sentence in sentences:
                by_sentence.setdefault(sentence, []).append(number)
        return by_sentence

    def covered(self, records: Iterable[Entry]) -> set[int]:
        return {number for link in map(self.link, records) if link.is_found for number in link.citations}

    def undecidable(self, record: Entry) -> list[int]:
        """Word citations beside the record's claim that could be its source: no key or DOI can tell."""
        link, citations = self.link(record), self.manuscript.citations
        if link.citations or not (link.is_found and self.has_keyless_citations):
            return []
        if self.name_of(record.text("key") or "") in self._cited:
            return []  # its key tells: it is for a work that is cited somewhere else
        beside = (number for sentence in link.places[0] for number in self._by_sentence.get(sentence, ()))
        return [
            one
            for one in beside
            if citations[one].keyless and not (citations[one].doi and record.text("doi"))
        ]

    def has_unread_citation_near(self, place: range) -> bool:
        return not self._with_unread_citation.isdisjoint(self._around(place))

    @cached_property
    def _with_unread_citation(self) -> set[int]:
        """The numbers of the sentences."""
        offsets = (one.offset for one in self.manuscript.unread_citations if one.offset is not None)
        return {self.sentences.at(offset) for offset in offsets}

    def _everywhere(self, record: Entry) -> list[tuple[int, int]]:
        return self._uses(self._names(record), range(len(self.sentences.marked)))

    def _lost_wording(self, record: Entry) -> str:
        from ledger_lint.manuscript.claims import rewording

        anchor = self.link(record).anchor
        if anchor and anchor.exact:
            return rewording.old_wording(anchor if len(anchor.exact) < 40 else Anchor(anchor.exact))
        return record.text("claim") or ""

    def closest(self, record: Entry) -> "ClosestSentence | None":
        """The sentence that a record's missing anchor most likely stood in."""
        from ledger_lint.manuscript.claims import rewording

        if record not in self._closest:
            citing = [sentence for sentence, _ in self._everywhere(record)]
            self._closest[record] = rewording.closest(self.finder, self._lost_wording(record), citing)
        return self._closest[record]

    def pending_anchor(self, records: Sequence[Entry], covered: set[int]) -> dict[int, Entry]:
        """The citations that a record would cover once its anchor is mended, each with that record."""
        taken: dict[int, Entry] = {}
        unsure = []
        for record in records:
            link = self.link(record)
            if link.places:
                numbers = () if link.is_found else link.citations
            elif self.manuscript.unread:
                continue
            elif (place := self._reworded(record)) is None:
                unsure.append(record)
                continue
            else:
                numbers = self.covered_from(record, place)
            taken |= {number: record for number in numbers if number not in covered}
        for record in unsure:
            free = [use for use in self._everywhere(record) if use[1] not in covered and use[1] not in taken]
            taken |= dict.fromkeys(self._likeliest(record, free[:100]), record)
        return taken

    def _reworded(self, record: Entry) -> range | None:
        from ledger_lint.manuscript.claims.rewording import ALIKE

        best = self.closest(record)
        is_alike = best and best.likeness >= ALIKE and self.covered_from(record, best.place)
        return best.place if best and is_alike else None

    def _likeliest(self, record: Entry, uses: list[tuple[int, int]]) -> list[int]:
        from ledger_lint.manuscript.claims import rewording

        ranking = rewording.ranked(self.finder, self._lost_wording(record), {one for one, _ in uses})
        return [number for sentence, number in uses if sentence in ranking[0].place]

    def claims(self, numbers: Iterable[int]) -> list[list[int]]:
        """These citations, grouped by what one record would cover: one source in one sentence."""
        groups: dict[tuple[str, int], list[int]] = {}
        for number in numbers:
            name = self.name_of(self.manuscript.citations[number].key)
            groups.setdefault((name, self.sentences.of_citation[number][0]), []).append(number)
        return list(groups.values())


def _identifier_name(identifier: str) -> str:
    """In angle brackets, so that no key can be mistaken for it."""
    return f"<{identifier.strip().lower()}>"
