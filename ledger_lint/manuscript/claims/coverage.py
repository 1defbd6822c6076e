"""Ties records to the citations that they cover."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ledger_lint.ledger.model import Entry
from ledger_lint.manuscript.bibliography.library import Library
from ledger_lint.manuscript.claims import comparison, statements
from ledger_lint.manuscript.claims.anchors import Anchor, Finder
from ledger_lint.manuscript.claims.citation_index import CitationIndex
from ledger_lint.manuscript.claims.harmless import remark_in
from ledger_lint.manuscript.claims.statements import Difference, Memory, Statement

if TYPE_CHECKING:
    from ledger_lint.manuscript.claims.rewording import ClosestSentence

_MOST_COMPARED = 100
_MOST_SPLITS = 2
"""Into how many more sentences a remembered one may have been split by punctuation alone."""


class Link(NamedTuple):
    """How one record stands to the manuscript. Citations are given by their number in it."""

    anchor: Anchor | None
    places: Sequence[range] = ()
    field: str = "exact"
    citations: Sequence[int] = ()
    """Those that its places cover."""
    is_changed: bool = False
    """The anchor is found, but its sentence no longer says what is remembered."""
    is_literal: bool = True
    """False if the anchor's words were changed harmlessly, so that other programs would not find them."""

    @property
    def is_found(self) -> bool:
        return len(self.places) == 1


class Coverage(CitationIndex):
    def __init__(
        self, finder: Finder, library: Library, memory_of: Callable[[Entry], Memory] = lambda _: Memory()
    ) -> None:
        super().__init__(finder, library)
        self.memory_of = memory_of
        self._links: dict[Entry, Link] = {}
        self._closest: dict[Entry, ClosestSentence | None] = {}
        self._by_gist: dict[str, dict[str, list[range]]] = {}

    def link(self, record: Entry) -> Link:
        if record not in self._links:
            self._links[record] = self._link(record, self.memory_of(record))
        return self._links[record]

    def link_by_anchor(self, record: Entry) -> Link:
        """The record's link as if no sentence were remembered for it."""
        return self._link(record, Memory())

    def _link(self, record: Entry, memory: Memory) -> Link:
        if (anchor := Anchor.of(record.get("anchor"))) is None:
            return Link(None)
        if memory.statements and (untouched := self._untouched_place(record, anchor)):
            return Link(anchor, [untouched], "exact", self.covered_from(record, untouched))
        names = self._names(record)

        def preference(place: range) -> int:
            return 2 if self._uses(names, place) else int(bool(self._uses(names, self._around(place))))

        citing = (sentence for name in names for sentence, _ in self._cited.get(name, ()))
        literal, field = self.finder.find(anchor, preference, citing)
        is_changed = False
        if not memory.statements:
            places = self._without_repeats(record, literal or self._holding(record, anchor))
        elif same := self._unchanged_place(record, literal, bool(memory.has_this_anchor and anchor.exact)):
            reworded = self._cited_rewording(record, same)
            places, is_changed = [reworded or same], reworded is not None
        else:
            places = literal if len(literal) == 1 else []
            is_changed = bool(places)
        citations = [number for place in places for number in self.covered_from(record, place)]
        if is_changed and self._cites_another_work_instead(record, places[0]):
            citations, is_changed = [], False
        is_literal = any(set(one) & set(place) for one in literal for place in places[:1])
        return Link(anchor, places, field, citations, is_changed, is_literal)

    def _untouched_place(self, record: Entry, anchor: Anchor) -> range | None:
        """The sentence that still has the record's citation, anchor and wording, as nearly all do.

        Only the other records need a search of the whole manuscript.
        """
        citing = sorted({number for number, _ in self._everywhere(record)})[:_MOST_COMPARED]
        places = (_alone(number) for number in citing if self.finder.stands_in(anchor, number))
        return next((place for place in places if self._is_unchanged(record, place)), None)

    def _cites_another_work_instead(self, record: Entry, place: range) -> bool:
        """Then a citation of the record's work nearby is not this sentence's, as when keys were swapped."""
        was_cited_here = not any(old.citing for old in self.memory_of(record).statements)
        return was_cited_here and bool(self.citing_sentences(record, place) and self.citations_in(place))

    def citing_sentences(self, record: Entry, place: range) -> list[int]:
        """The sentence that holds the record's citation, if that is outside this place."""
        holders = [self.sentences.of_citation[number] for number in self.covered_from(record, place)[:1]]
        return [sentences[0] for sentences in holders if set(sentences).isdisjoint(place)]

    def text_with_citation(self, record: Entry, place: range) -> str:
        """These sentences as a reader is shown them, together with the one that holds the citation."""
        numbers = sorted([*place, *self.citing_sentences(record, place)])
        return " ".join(map(self.sentences.with_keys, numbers))

    def statement_at(self, record: Entry, place: range) -> Statement:
        """What the record would stand for if its anchor touched these sentences."""
        own, citing = self.covered_from(record, place), self.citing_sentences(record, place)
        entry = next(iter(self.library.entries(record.text("key") or "")), None)
        return Statement(
            sentence=self.sentences.plain(place),
            citing=self.sentences.plain(_alone(citing[0])) if citing else "",
            order=statements.order_of(self.citations_in(place), self.manuscript.prose),
            remark=remark_in(self.manuscript.citations[number].note for number in own),
            doi=(entry.doi or "").lower() if entry else "",
            title=(entry.title or "") if entry else "",
            notation=self.sentences.notation(place),
            formulas=self.sentences.formulas(place),
        )

    def sentence_backed_by(self, record: Entry) -> str | None:
        """The record's sentence, in its remembered words while it says the same. None if it is not found."""
        if not (link := self.link(record)).is_found:
            return None
        olds = [old.sentence for old in self.memory_of(record).statements]
        now = self.sentences.plain(link.places[0] if olds else self.sentences.as_once_read(link.places[0]))
        return next((old for old in olds if comparison.says_the_same(old, now)), now)

    def _is_unchanged(self, record: Entry, place: range) -> bool:
        now = self.statement_at(record, place)
        return any(statements.is_unchanged(old, now) for old in self.memory_of(record).statements)

    def _unchanged_place(self, record: Entry, literal: list[range], may_have_moved: bool) -> range | None:
        """Where the remembered sentence stands, even if harmless edits have hidden it from its anchor."""

        def places() -> Iterator[range]:
            found = sorted(literal[:_MOST_COMPARED], key=lambda one: not self._uses(self._names(record), one))
            yield from (place for place in found if self.covered_from(record, place))
            if may_have_moved:
                for old in self.memory_of(record).statements:
                    yield from self._saying(record, old.sentence)
            yield from found  # only now: once a table is sorted, the anchor may fit another work's row
            longest = max((old.sentence for old in self.memory_of(record).statements), key=len)
            for place in literal[:1]:
                yield from self.overlapping(place, longest)
            if may_have_moved and not literal and (closest := self.closest(record)):
                yield from self.overlapping(closest.place, longest)

        return next((place for place in places() if self._is_unchanged(record, place)), None)

    def _cited_rewording(self, record: Entry, unchanged: range) -> range | None:
        """The sentence that cites the work, if the unchanged one is only a copy, as in an abstract."""
        if self.covered_from(record, unchanged) or not self.is_cited(record):
            return None
        from ledger_lint.manuscript.claims import rewording

        citing = {sentence for sentence, _ in self._everywhere(record)[:_MOST_COMPARED]}
        best = rewording.ranked(self.finder, self._lost_wording(record), citing)[0]
        is_reworded = best.likeness >= rewording.ALIKE and not self._is_unchanged(record, best.place)
        return best.place if is_reworded else None

    def overlapping(self, place: range, old: str) -> Iterator[range]:
        """The runs of sentences that the `old` sentence here may have been split into, or joined from."""
        paragraph = self._around(place)
        for start in range(max(place.start - _MOST_SPLITS, paragraph.start), place.stop):
            stops = range(max(start, place.start) + 1, min(place.stop + _MOST_SPLITS, paragraph.stop) + 1)
            yield from (range(start, stop) for stop in stops)
        if len(whole := self.sentences.as_once_read(place)) <= len(old):  # it has no more parts than letters
            yield whole

    def _saying(self, record: Entry, sentence: str) -> Iterator[range]:
        """The sentences that cite the record's work and may say the same as this one."""
        for name in self._names(record):
            if name not in self._by_gist:
                index = self._by_gist[name] = {}
                for place in dict.fromkeys(_alone(number) for number, _ in self._cited.get(name, ())):
                    index.setdefault(comparison.gist(self.sentences.plain(place)), []).append(place)
            yield from self._by_gist[name].get(comparison.gist(sentence), ())

    def _holding(self, record: Entry, anchor: Anchor) -> list[range]:
        """The sentences that cite the record's work and hold its anchor, but for harmless differences."""
        from ledger_lint.manuscript.claims.rewording import old_wording

        places = dict.fromkeys(_alone(number) for number, _ in self._everywhere(record)[:_MOST_COMPARED])
        if not places and (closest := self.closest(record)):
            places = {closest.place: None}
        words = old_wording(anchor) if anchor.exact else ""
        return [place for place in places if comparison.holds(self.sentences.plain(place), words)]

    def _without_repeats(self, record: Entry, places: list[range]) -> list[range]:
        """Just the first place, if the others repeat it with the same citation."""
        if len(places) < 2 or not all(self._uses(self._names(record), place) for place in places):
            return places
        first, *others = (self.statement_at(record, place) for place in places)
        return places[:1] if all(statements.is_unchanged(first, other) for other in others) else places

    def sentence_of(self, citation: int) -> str:
        """The sentence that this citation stands in, without its citations."""
        return self.sentences.plain(_alone(self.sentences.of_citation[citation][0]))

    def is_cited_for(self, citation: int, sentence: str) -> bool:
        """Whether the citation stands in this sentence, but for harmless edits such as a new full stop."""
        places = self.overlapping(_alone(self.sentences.of_citation[citation][0]), sentence)
        return any(comparison.says_the_same(sentence, self.sentences.plain(place)) for place in places)

    def covering(self, records: Iterable[Entry]) -> dict[int, list[Entry]]:
        """By citation, the records that cover it. A record also covers repeats of its sentence."""
        found = [record for record in records if self.link(record).is_found]
        covering: dict[int, list[Entry]] = {}
        for record in found:
            for number in self.link(record).citations:
                covering.setdefault(number, []).append(record)
        with_gaps = {
            name for name, uses in self._cited.items() if any(number not in covering for _, number in uses)
        }
        repeats: dict[int, list[Entry]] = {}
        for record in (one for one in found if with_gaps and not with_gaps.isdisjoint(self._names(one))):
            for number in self._repeats(record):
                repeats.setdefault(number, []).append(record)
        return repeats | covering

    def _repeats(self, record: Entry) -> Iterator[int]:
        """The citations in every sentence that says what the record's does."""
        if not (link := self.link(record)).is_changed:
            own = self.statement_at(record, link.places[0])
            for place in dict.fromkeys(self._saying(record, own.sentence)):
                if statements.is_unchanged(own, self.statement_at(record, place)):
                    yield from self.covered_from(record, place)

    def change_of(self, record: Entry, intact: set[int]) -> tuple[range, Difference] | None:
        """What a remembered sentence has become, and where. None if it is unchanged or gone.

        `intact` are the citations that unchanged records cover. Their sentences are nobody's successors.
        """
        link, olds = self.link(record), self.memory_of(record).statements
        if link.is_found or not (olds and link.anchor) or self.manuscript.unread:
            place = link.places[0] if link.is_changed else None
        else:
            place = self._successor(record, intact)
        if place is None or self._is_unchanged(record, place):
            return None
        now = self.statement_at(record, place)
        differences = (statements.difference_between(old, now) for old in olds)
        return place, min(differences, key=lambda one: len(one.words) + len(one.others))

    def _successor(self, record: Entry, intact: set[int]) -> range | None:
        from ledger_lint.manuscript.claims.rewording import ALIKE

        if (closest := self.closest(record)) is None:
            return None
        if self.manuscript.marks_citations and record.cites_a_work:
            return None if intact.issuperset(self.covered_from(record, closest.place)) else closest.place
        return closest.place if closest.likeness >= ALIKE else None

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

    def _lost_wording(self, record: Entry) -> str:
        from ledger_lint.manuscript.claims import rewording

        if remembered := self.memory_of(record).statements:
            return remembered[0].sentence
        anchor = Anchor.of(record.get("anchor"))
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
        is_alike = best and (best.likeness >= ALIKE or self.memory_of(record).statements)
        return best.place if best and is_alike and self.covered_from(record, best.place) else None

    def _likeliest(self, record: Entry, uses: list[tuple[int, int]]) -> list[int]:
        from ledger_lint.manuscript.claims import rewording

        ranking = rewording.ranked(self.finder, self._lost_wording(record), {one for one, _ in uses})
        return [number for sentence, number in uses if sentence in ranking[0].place]


def _alone(sentence: int) -> range:
    return range(sentence, sentence + 1)
