"""Ranks a source's sentences by how likely each is to back a claim or to refute it. It runs no model.

`benchmarks/passages_accuracy.py` fits the weights.
"""

import math
import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import pairwise
from operator import mul
from typing import NamedTuple

from ledger_lint.sources.search import figures
from ledger_lint.text.words import NEGATIONS, UNSPACED, any_of

USUAL_LIMIT = 5
_STOP_WORDS = """
    a about across after again against al all along already also although among an and another any are as at
    be because been before being between both but by can colleagues could demonstrated despite did do does
    during each either et for found from further furthermore had has have hence here how however if in indeed
    into is it its many may might more moreover most much must nevertheless of often on only or other our
    over previous previously rather recent recently reported same should show showed shown since so some
    studies study such suggested than that the their them then there therefore these they this those though
    through thus to too under until upon very via was we were what when where whereas whether which while who
    whose why will with within would yet
"""
_DENIAL = rf"\b(?!NO\b)(?i:{any_of(NEGATIONS)}|non(?=-))\b"
"""In capitals, NO is nitric oxide."""
_OPENS_A_DENIAL = {"non", *(re.split(r"\W", one)[0] for one in NEGATIONS)}
_DIRECTION = r"""(?ix) \b(?:
      (?:in|de)creas(?:e[sd]?|ing) | reduc(?:e[sd]?|ing|tions?) | declin(?:e[sd]?|ing) | elevated
    | rais(?:e[sd]?|ing) | lower(?:s|ed|ing)? | higher | rose | fell
)\b"""
WEIGHTS = {
    "words": 1.8,
    "pairs": 1.6,
    "pieces": 2.9,
    "words nearby": 2.5,
    "same figures": 1.8,
    "same unit": 0.9,
    "abstract": 2.1,
    "typical": 1.4,
    "length": 0.5,
}
_HIGHLIGHTED, _COVERAGE, _NEARLY_VERBATIM = 2.5, 5.0, 10.0
"""Not fitted. The last two serve a search by a few words, or by the passage itself."""
_SATURATION, _LENGTH_EFFECT = 1.2, 0.4
"""BM25's k1 and b."""
_FAIR_FIT, _CLOSE_FIT = 0.3, 0.5
"""As shares of the best sentence's score for words."""
_PIECE_SIZE = 4
_NEARBY = 4
_MOST_QUERY_CHARACTERS = 2000


class Index(NamedTuple):
    """Plain lists and text, so that it loads from the cache at once."""

    stems: list[str]
    """Of each sentence, with a space before and after each, so that a pair is a piece of this text."""
    abstract: list[int]
    declarations: list[int]
    """Thanks and the like. They are offered only to a search that is plainly for them."""
    negated: list[int]
    typical: list[float]
    """How much each sentence is about the paper's own subject."""
    places: dict[str, str]
    """For each stem, the number of its sentence once for each use, parted by spaces."""
    figure_places: dict[str, str]
    """Likewise for each figure and unit."""


class Candidate(NamedTuple):
    """A sentence that shares something with the query."""

    number: int
    signs: tuple[float, ...]
    """One for each of `WEIGHTS`, in that order."""
    bonus: float
    """For having most of the query's words, or for nearly being the query."""
    has_unit: bool
    """It fits fairly well, and has a figure in one of the query's units."""
    may_deny: bool
    """It fits closely, and either it or the query has a negation, but not both."""

    def score(self, weights: Iterable[float]) -> float:
        return self.bonus + sum(map(mul, weights, self.signs), 0.0)


def index_of(sentences: Sequence[str], abstract: range, declarations: Sequence[int] = ()) -> Index:
    stemmed = _stems(sentences)
    spread = Counter(stem for stems in stemmed for stem in set(stems))
    typical = [
        round(sum(math.log(spread[stem]) for stem in stems) / (len(stems) + 3), 3)
        for stems in map(set, stemmed)
    ]
    spaced = [f" {' '.join(stems)} " for stems in stemmed]
    negated = [at for at, text in enumerate(sentences) if _is_negated(text)]
    places, figure_places = _places(stemmed), _places(map(figures.terms_of, sentences))
    return Index(spaced, list(abstract), list(declarations), negated, typical, places, figure_places)


def _places(sentences: Iterable[Iterable[str]]) -> dict[str, str]:
    places = defaultdict(list)
    for at, terms in enumerate(sentences):
        for term in terms:
            places[term].append(str(at))
    return {term: " ".join(numbers) for term, numbers in places.items()}


def ranked(index: Index, query: str, highlighted: Collection[int]) -> list[int]:
    """The sentences that share something with the query, the best first."""
    return [one.number for one in in_order(candidates(index, query), list(WEIGHTS.values()), highlighted)]


def in_order(
    found: Iterable[Candidate], weights: Sequence[float], highlighted: Collection[int] = ()
) -> list[Candidate]:
    """By score, but the usual few always hold the best that could correct the query's figure or deny it.

    Such a sentence is often short and far from the abstract, so that those which repeat the subject beat it.
    """
    ordered = sorted(found, key=lambda one: -one.score(weights) - _HIGHLIGHTED * (one.number in highlighted))
    with_unit = next((one for one in ordered if one.has_unit), None)
    denial = next((one for one in ordered if one.may_deny), None)
    kept = [one for one in dict.fromkeys((with_unit, denial)) if one]
    others = [one for one in ordered[:USUAL_LIMIT] if one not in kept]
    first = {one.number for one in [*kept, *others][:USUAL_LIMIT]}
    return sorted(ordered, key=lambda one: one.number not in first)


def candidates(index: Index, query: str) -> Iterator[Candidate]:
    query = query[:_MOST_QUERY_CHARACTERS]
    [stems] = _stems([query])
    words = {stem: _uses(index.places, [stem]) for stem in sorted(set(stems))}
    pairs = [
        Counter({at: times for at in words[one] if (times := index.stems[at].count(f" {one} {other} "))})
        for one, other in sorted(set(pairwise(stems)))
    ]
    known = f" {'  '.join(index.places)} "
    pieces = [_uses(index.places, _stems_holding(piece, known)) for piece in sorted(_pieces(stems))]
    sizes = [text.count(" ") - 1 for text in index.stems]
    by_word, by_pair, by_piece = (_bm25(sizes, terms) for terms in (words.values(), pairs, pieces))
    best_word, best_piece = (max(one, default=0) or 1 for one in (by_word, by_piece))
    shared_pairs = Counter(at for uses in pairs for at in uses)
    covered = _coverage(len(sizes), words.values())
    by_figure, with_unit = _by_figures(index, query)
    abstract, passed_over = set(index.abstract), {at for at in index.declarations if covered[at] < 0.6}
    negated, is_negated = set(index.negated), _is_negated(query)
    for at, size in enumerate(sizes):
        if (by_word[at] or by_piece[at] > best_piece / 2) and at not in passed_over:
            nearby = sum(by_word[max(0, at - _NEARBY) : at + _NEARBY + 1]) - by_word[at]
            signs = (
                by_word[at] / best_word,
                by_pair[at] / best_word,
                by_piece[at] / best_piece,
                nearby / (2 * _NEARBY * best_word),
                by_figure.get(at, 0),
                at in with_unit,
                at in abstract,
                index.typical[at],
                math.log(size + 1),
            )
            share_of_pairs = shared_pairs.get(at, 0) / max(len(pairs), 3)
            verbatim = _NEARLY_VERBATIM * share_of_pairs if share_of_pairs > 0.6 else 0
            has_unit = at in with_unit and signs[0] >= _FAIR_FIT
            may_deny = (at in negated) != is_negated and signs[0] >= _CLOSE_FIT
            yield Candidate(at, signs, verbatim + _COVERAGE * covered[at] ** 2, has_unit, may_deny)


def _by_figures(index: Index, query: str) -> tuple[dict[int, float], Collection[int]]:
    """The share of the query's figures that each sentence has, and the sentences with one of its units."""
    terms = set(figures.terms_of(query))
    values = {term for term in terms if term.startswith(figures.VALUE)}
    shared = Counter(at for value in values for at in _uses(index.figure_places, [value]))
    shares = {at: number / len(values) for at, number in shared.items()}
    return shares, _uses(index.figure_places, terms - values)


def _uses(places: dict[str, str], terms: Iterable[str]) -> Counter[int]:
    """How often each sentence has any of these terms."""
    return Counter(map(int, " ".join(places.get(term, "") for term in terms).split()))


def _stems_holding(piece: str, known: str) -> Iterator[str]:
    at = known.find(piece)
    while at >= 0:
        end = known.index(" ", at + 1)
        yield known[known.rindex(" ", 0, at + 1) + 1 : end]
        at = known.find(piece, end)


def _pieces(stems: Iterable[str]) -> set[str]:
    """The short runs of letters in the stems. They tie `virus` to `antiviral`, in any language."""
    return {
        stem[at : at + _PIECE_SIZE] if len(stem) >= _PIECE_SIZE else f" {stem} "
        for stem in stems
        for at in range(max(1, len(stem) - _PIECE_SIZE + 1))
    }


def _bm25(sizes: Sequence[int], terms: Iterable[Counter[int]]) -> list[float]:
    usual_size, scores = sum(sizes) / max(len(sizes), 1), [0.0] * len(sizes)
    for uses in terms:
        rarity = _rarity(len(sizes), uses)
        for at, times in uses.items():
            damping = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * sizes[at] / usual_size)
            scores[at] += rarity * times * (_SATURATION + 1) / (times + damping)
    return scores


def _coverage(count: int, terms: Collection[Counter[int]]) -> list[float]:
    """The share of the terms that each sentence has, in which a rare one counts for more."""
    shares, total = [0.0] * count, sum(_rarity(count, uses) for uses in terms)
    for uses in terms:
        share = _rarity(count, uses) / total
        for at in uses:
            shares[at] += share
    return shares


def _rarity(count: int, uses: Counter[int]) -> float:
    return math.log(1 + (count - len(uses) + 0.5) / (len(uses) + 0.5))


def _stems(texts: Sequence[str]) -> list[list[str]]:
    """Each text's words without the stop words, by the Porter stemmer that SQLite has built in."""
    spaced = (_with_spaces(_neutral(text)) for text in texts)
    found: list[list[str]] = [[] for _ in range(len(texts) + 1)]
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE VIRTUAL TABLE texts USING fts5(text, tokenize='porter unicode61')")
        database.execute("CREATE VIRTUAL TABLE words USING fts5vocab(texts, instance)")
        database.executemany(
            "INSERT INTO texts(rowid, text) VALUES (?, ?)", enumerate([*spaced, _STOP_WORDS])
        )
        for stem, number in database.execute("SELECT term, doc FROM words ORDER BY doc, offset"):
            found[number].append(stem)
    stop_words = set(found.pop())
    return [[stem for stem in stems if stem not in stop_words] for stems in found]


def _is_negated(text: str) -> bool:
    """The pattern is slow, so the words are looked up first."""
    may_be = not _OPENS_A_DENIAL.isdisjoint(re.findall(r"\w+", text.lower()))
    return may_be and bool(re.search(_DENIAL, text.replace("’", "'")))


def _neutral(text: str) -> str:
    """The text without what says yes or no, up or down. So a sentence and its denial score alike."""
    affirmed = re.sub(_DENIAL, " ", text.replace("’", "'")) if _is_negated(text) else text
    return re.sub(_DIRECTION, "increase", affirmed)


def _with_spaces(text: str) -> str:
    """The text with each character of an unspaced script as a word of its own."""
    if text.isascii():
        return text
    return re.sub(f"[{UNSPACED}]", r" \g<0> ", text).encode("utf-8", "replace").decode()
