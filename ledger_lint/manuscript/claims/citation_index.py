"""Where a manuscript cites each work, under any of the work's names."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache, cached_property

from ledger_lint.identifiers import identifier_of
from ledger_lint.ledger.model import Entry
from ledger_lint.manuscript.bibliography.library import Library
from ledger_lint.manuscript.claims.anchors import Finder
from ledger_lint.manuscript.model import Citation


class CitationIndex:
    """Citations and sentences are given by their number in the manuscript."""

    def __init__(self, finder: Finder, library: Library) -> None:
        self.finder, self.library = finder, library
        self.manuscript, self.sentences = finder.manuscript, finder.sentences
        self._names = cache(self._names_of)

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

    def _names_of(self, record: Entry) -> list[str]:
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

    def has_unread_citation_near(self, place: range) -> bool:
        return not self._with_unread_citation.isdisjoint(self._around(place))

    @cached_property
    def _with_unread_citation(self) -> set[int]:
        """The numbers of the sentences."""
        offsets = (one.offset for one in self.manuscript.unread_citations if one.offset is not None)
        return {self.sentences.at(offset) for offset in offsets}

    def _everywhere(self, record: Entry) -> list[tuple[int, int]]:
        return self._uses(self._names(record), range(len(self.sentences.marked)))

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
