"""Finds an anchor in a manuscript, and makes one for a sentence."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from ledger_lint.manuscript.claims import alignment, anchor_markup
from ledger_lint.manuscript.claims.sentences import Sentences
from ledger_lint.manuscript.claims.token_index import TokenIndex
from ledger_lint.manuscript.formats import TEXT_FILES
from ledger_lint.manuscript.model import Aside, Manuscript
from ledger_lint.text.matching import LEFTWARDS, RIGHTWARDS, Follower, Span, Word
from ledger_lint.text.spacing import closed_up
from ledger_lint.text.wording import fold, skeleton, with_accents_attached, without_controls

_WRAPPED_MARKER = re.compile(r"(?s)(?:%+|//|/\*|<!--|\\label\{|\{#|<|\()\s*(.+?)\s*(?:-->|\*/|\}|>|\)=)?")
_CONTEXT_WORDS = (6, 20, 60)
_MOST_TRIED = 20
"""Words that stand more often, as a table's cells do, are looked for only where their work is cited."""
_NO_FIT, _FITS_SENTENCE, _FITS = range(3)
"""A prefix or suffix must hold within the claim's own sentence. Beyond that it only tells places apart."""
Choice = TypeVar("Choice")


class Anchor(NamedTuple):
    exact: str = ""
    prefix: str = ""
    suffix: str = ""
    marker: str = ""

    @classmethod
    def of(cls, value: Any) -> "Anchor | None":
        """The anchor that a record's value holds, or None if it holds none. The schema rule reports that."""
        given = value if isinstance(value, dict) else {}
        texts = (given.get(field) for field in cls._fields)
        anchor = cls(*(without_controls(text).strip() if isinstance(text, str) else "" for text in texts))
        return anchor if anchor.exact or anchor.marker else None

    def to_json(self) -> dict[str, str]:
        return {field: text for field, text in self._asdict().items() if text}


class Found(NamedTuple):
    places: list[range]
    """For each place that fits, the sentences that it touches."""
    field: str = "exact"
    """The part of the anchor that decided: where there is no place, the part that is not there."""


Preference = Callable[[range], int]
"""How near a place is to a citation of the record's key: 2 in the sentence, 1 in the paragraph, or 0."""


class _Context:
    """An anchor's prefix or suffix, and how well it fits at places in a manuscript."""

    def __init__(self, text: str, index: TokenIndex) -> None:
        self._text, self._index = text, index
        self._letters = skeleton(fold(text))

    @cached_property
    def _words(self) -> list[list[Word]]:
        return [alignment.words_of(reading) for reading in _readings(self._text)]

    def fit_before(self, place: int) -> int:
        if self._index.letters.endswith(self._letters, 0, place):
            return _FITS
        return self._fit(place, LEFTWARDS, self._index.extent(self._index.sentence_at(place)).start)

    def fit_after(self, place: int) -> int:
        if self._index.letters.startswith(self._letters, place):
            return _FITS
        return self._fit(place, RIGHTWARDS, self._index.extent(self._index.sentence_at(place - 1)).end)

    def _fit(self, place: int, step: int, sentence_edge: int) -> int:
        followers = [Follower(self._index, words, step, is_cut=True) for words in self._words]
        if any(follower.match(place) for follower in followers):
            return _FITS
        is_reached = any(follower.reaches(place, sentence_edge) for follower in followers)
        return _FITS_SENTENCE if is_reached else _NO_FIT


class Finder:
    def __init__(self, manuscript: Manuscript) -> None:
        self.manuscript = manuscript
        self.sentences = Sentences(manuscript)
        self._tried: dict[Anchor, list[range]] = {}
        self._literal = cache(self._search)

    @cached_property
    def index(self) -> TokenIndex:
        return TokenIndex(self.sentences.marked)

    @cached_property
    def _index_of_citing(self) -> TokenIndex:
        """The sentences without a citation are left empty, and they are most of a paper."""
        citing = {number for numbers in self.sentences.of_citation for number in numbers}
        return TokenIndex([text if at in citing else "" for at, text in enumerate(self.sentences.marked)])

    def stands_in(self, anchor: Anchor, citing: int) -> bool:
        """Whether an anchor of words alone stands in this sentence, which must have a citation."""
        if anchor != Anchor(anchor.exact) or not (wording := skeleton(fold(anchor.exact))):
            return False
        index = self._index_of_citing
        place = index.letters.find(wording, *index.extent(citing))
        return place >= 0 and index.is_word_edge(place) and index.is_word_edge(place + len(wording))

    def find(self, anchor: Anchor, preference: Preference = lambda _: 0, citing: Iterable[int] = ()) -> Found:
        """`citing` are the sentences that cite the record's work."""
        if not anchor.exact:
            return Found(self._in_one_file(self._marked(anchor.marker, preference)), "marker")
        places, field, names_citation = self._worded(anchor, citing)
        if len(places) > 1 and anchor.marker and len(marked := self._marked(anchor.marker, preference)) == 1:
            places = _best(places, lambda place: -_distance(place, marked[0]))
        if len(places) > 1 and names_citation:
            places = _best(places, preference)
        return Found(self._in_one_file(places), field)

    def _in_one_file(self, places: list[range]) -> list[range]:
        """The docs of a program repeat its comments, so there the first file that has the words counts."""
        if self.manuscript.format != TEXT_FILES:
            return places
        files = [self.sentences.position(place.start).file for place in places]
        return [place for place, file in zip(places, files, strict=True) if file == files[0]]

    def _worded(self, anchor: Anchor, citing: Iterable[int]) -> tuple[list[range], str, bool]:
        """The places, the deciding field, and whether the anchor's words take in a citation."""
        names_citation = anchor_markup.has_citation(anchor.exact)
        if spans := self._literal_in_context(anchor):
            return list(map(self._touched, spans)), "exact", names_citation
        for reading in _readings(anchor.exact):
            if spans := self._literal(reading):
                break
            if spans := alignment.find(self.index, alignment.words_of(reading), bool(self.manuscript.holes)):
                names_citation = True
                break
        else:
            return self._verbatim(anchor.exact), "exact", names_citation
        if anchor.prefix or anchor.suffix:
            if len(spans) > _MOST_TRIED:
                spans = self._in_paragraphs_of(citing, spans) or spans
            prefix, suffix = _Context(anchor.prefix, self.index), _Context(anchor.suffix, self.index)
            before = {span: prefix.fit_before(span.start) for span in spans}
            after = {span: suffix.fit_after(span.end) for span in spans}
            fitting = [span for span in spans if before[span] and after[span]]
            if not fitting:
                return [], "suffix" if any(before.values()) else "prefix", names_citation
            spans = _best(fitting, lambda span: before[span] + after[span])
        return list(map(self._touched, spans)), "exact", names_citation

    def _in_paragraphs_of(self, sentences: Iterable[int], spans: list[Span]) -> list[Span]:
        found = []
        for paragraph in dict.fromkeys(map(self.sentences.paragraph, sentences)):
            edges = self.index.extent(paragraph[0]).start, self.index.extent(paragraph[-1]).end
            first, last = (bisect_left(spans, edge, key=lambda span: span.start) for edge in edges)
            found += spans[first:last]
        return found

    def _touched(self, span: Span) -> range:
        return range(self.index.sentence_at(span.start), self.index.sentence_at(span.end - 1) + 1)

    def _literal_in_context(self, anchor: Anchor) -> list[Span]:
        """One search, where trying the context at each cell of a table that says "Low" would take many."""
        has_context = anchor.prefix or anchor.suffix
        return self._search(anchor.exact, anchor.prefix, anchor.suffix) if has_context else []

    def _search(self, text: str, prefix: str = "", suffix: str = "") -> list[Span]:
        before, wording, after = (one and skeleton(fold(one)) for one in (prefix, text, suffix))
        places = self.index.places_of(before + wording + after) if wording else []
        spans = (Span(place + len(before), place + len(before) + len(wording)) for place in places)
        return [span for span in spans if all(map(self.index.is_word_edge, span))]

    def _verbatim(self, text: str) -> list[range]:
        if not anchor_markup.has_markup(text):
            return []
        spans = anchor_markup.verbatim_spans(self.manuscript, text)
        return [range(self.sentences.at(start), self.sentences.at(end - 1) + 1) for start, end in spans]

    @cached_property
    def _asides(self) -> dict[str, list[Aside]]:
        """The comments, labels and bookmarks, by each word that they hold."""
        by_word: dict[str, list[Aside]] = {}
        for aside in self.manuscript.asides:
            for word in {"", *re.findall(r"\w+", aside.text)}:
                by_word.setdefault(word, []).append(aside)
        return by_word

    def _marked(self, marker: str, preference: Preference) -> list[range]:
        wrapped = _WRAPPED_MARKER.fullmatch(marker)
        name = " ".join((wrapped[1] if wrapped else marker).split())
        holders = min((self._asides.get(word, []) for word in ["", *re.findall(r"\w+", name)]), key=len)
        asides = [aside for aside in holders if _holds(" ".join(aside.text.split()), name)]
        # A comment that is the marker outranks one that mentions it.
        asides = _best(asides, lambda aside: aside.text.strip() == name)
        places = [max(self._beside(aside), key=preference) for aside in asides]
        if not places:
            printed = map(self._touched, self._literal(name))
            places = [place for place in printed if _holds(self.sentences.plain(place), name)]
        return list(dict.fromkeys(places))

    def _beside(self, aside: Aside) -> list[range]:
        """The sentences before and after it, the likelier first: on a line of its own it heads the next."""
        prose, start, end = self.manuscript.prose, aside.offset, aside.offset
        while start > 0 and prose[start - 1 : start].isspace():
            start -= 1
        while prose[end : end + 1].isspace():
            end += 1
        numbers = [self.sentences.at(max(start - 1, 0)), self.sentences.at(end)]
        line = aside.source.text[aside.source.text.rfind("\n", 0, aside.start) + 1 : aside.start]
        if not re.search(r"\w", line.replace("\\label", "")):
            numbers.reverse()
        return [range(number, number + 1) for number in numbers]

    def anchor_for(self, place: range) -> Anchor | None:
        """An anchor that finds these sentences and no others, if words can do that."""
        plain, count = self.sentences.plain, len(self.sentences.marked)
        anchor = Anchor(closed_up(plain(place)))
        for size in (0, *_CONTEXT_WORDS):
            if size:
                before = plain(range(max(place.start - size // 2, 0), place.start)).split()[-size:]
                after = plain(range(place.stop, min(place.stop + size // 2, count))).split()[:size]
                anchor = anchor._replace(
                    prefix=closed_up(" ".join(before)), suffix=closed_up(" ".join(after))
                )
            if anchor not in self._tried:
                self._tried[anchor] = self.find(anchor).places if anchor.exact else []
            if self._tried[anchor] == [place]:
                return anchor
        return None


def _readings(text: str) -> Iterator[str]:
    yield text
    if anchor_markup.has_markup(text):
        yield anchor_markup.rendered(text)
    if not text.isascii() and (mended := with_accents_attached(text)) != text:
        yield mended


def _holds(text: str, marker: str) -> bool:
    """Whether the marker stands in the text by itself: `C-1` is not in `C-12` or `C-1-b`."""
    pieces = text.split(marker)
    return any(
        not (re.search(r"\w-?\Z", before[-2:]) or re.match(r"[-.:]?\w", after))
        for before, after in pairwise(pieces)
    )


def _distance(place: range, other: range) -> int:
    return max(place.start - other[-1], other.start - place[-1], 0)


def _best(choices: list[Choice], score: Callable[[Choice], int]) -> list[Choice]:
    scores = list(map(score, choices))
    top = max(scores, default=0)
    return [choice for choice, own in zip(choices, scores, strict=True) if own == top]
