"""Ranks a source's sentences by how likely each is to back a claim. It counts words, and runs no model.

The weights were fitted to the Citation-Integrity data and rounded; docs/finding-passages.md has the figures.
"""

import math
import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import pairwise
from typing import NamedTuple

from ledger_lint.text.words import UNSPACED

_STOP_WORDS = """
    a al also an and are as at be been being between both but by can colleagues could demonstrated et for
    found from had has have however in into is it its may more most not of on or other our previous
    previously recent recently reported show showed shown studies study such suggested than that the their
    then there these they this those to was we were which who with
"""
_WORDS, _PAIRS, _PIECES, _COVERAGE = 1.5, 2.0, 2.5, 1.5
_ABSTRACT, _TYPICAL, _LENGTH = 2.0, 1.0, 0.5
_HIGHLIGHTED, _NEARLY_VERBATIM = 2.5, 10.0
_SATURATION, _LENGTH_EFFECT = 1.2, 0.75
"""BM25's usual k1 and b."""
_PIECE_SIZE = 4
_MOST_QUERY_CHARACTERS = 2000


class Index(NamedTuple):
    """Plain lists and text, so that it loads from the cache at once."""

    stems: list[str]
    """Of each sentence, with a space before and after each, so that a pair is a piece of this text."""
    priors: list[float]
    """What speaks for each sentence whatever is asked."""
    places: dict[str, str]
    """For each stem, the number of its sentence once for each use, parted by spaces."""


def index_of(sentences: Sequence[str], abstract: range) -> Index:
    """The index of a source's sentences.

    Its priors favour what people mostly cite: the abstract, and long sentences on the paper's own subject.
    """
    stemmed = _stems(sentences)
    spread = Counter(stem for stems in stemmed for stem in set(stems))
    priors, places = [], defaultdict(list)
    for at, stems in enumerate(stemmed):
        typical = sum(math.log(spread[stem]) for stem in set(stems)) / (len(set(stems)) + 3)
        prior = _ABSTRACT * (at in abstract) + _TYPICAL * typical + _LENGTH * math.log(len(stems) + 1)
        priors.append(round(prior, 3))
        for stem in stems:
            places[stem].append(str(at))
    spaced = [f" {' '.join(stems)} " for stems in stemmed]
    return Index(spaced, priors, {stem: " ".join(numbers) for stem, numbers in places.items()})


def ranked(index: Index, query: str, highlighted: Collection[int]) -> list[int]:
    """The sentences that share something with the query, the best first."""
    [stems] = _stems([query[:_MOST_QUERY_CHARACTERS]])
    words = {stem: _uses(index, [stem]) for stem in sorted(set(stems))}
    pairs = [
        Counter({at: times for at in words[one] if (times := index.stems[at].count(f" {one} {other} "))})
        for one, other in sorted(set(pairwise(stems)))
    ]
    known = f" {'  '.join(index.places)} "
    pieces = [_uses(index, _stems_holding(piece, known)) for piece in sorted(_pieces(stems))]
    sizes = [text.count(" ") - 1 for text in index.stems]
    by_word, by_pair, by_piece = (_bm25(sizes, terms) for terms in (words.values(), pairs, pieces))
    shared, shared_pairs = (Counter(at for uses in terms for at in uses) for terms in (words.values(), pairs))
    best_word, best_piece, most_shared = (
        max(one, default=0) or 1 for one in (by_word, by_piece, shared.values())
    )

    def score(at: int) -> float:
        share_of_pairs = shared_pairs[at] / max(len(pairs), 3)
        return (
            (_WORDS * by_word[at] + _PAIRS * by_pair[at]) / best_word
            + _PIECES * by_piece[at] / best_piece
            + _COVERAGE * shared[at] / most_shared
            + (_NEARLY_VERBATIM * share_of_pairs if share_of_pairs > 0.6 else 0)
            + (_HIGHLIGHTED if at in highlighted else 0)
            + index.priors[at]
        )

    related = (at for at in range(len(sizes)) if at in shared or by_piece[at] > best_piece / 2)
    return sorted(related, key=score, reverse=True)


def _uses(index: Index, stems: Iterable[str]) -> Counter[int]:
    """How often each sentence has any of these stems."""
    return Counter(map(int, " ".join(index.places.get(stem, "") for stem in stems).split()))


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
        rarity = math.log(1 + (len(sizes) - len(uses) + 0.5) / (len(uses) + 0.5))
        for at, times in uses.items():
            damping = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * sizes[at] / usual_size)
            scores[at] += rarity * times * (_SATURATION + 1) / (times + damping)
    return scores


def _stems(texts: Sequence[str]) -> list[list[str]]:
    """Each text's words without the stop words, by the Porter stemmer that SQLite has built in."""
    spaced = map(_with_spaces, texts)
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


def _with_spaces(text: str) -> str:
    """The text with each character of an unspaced script as a word of its own."""
    if text.isascii():
        return text
    return re.sub(f"[{UNSPACED}]", r" \g<0> ", text).encode("utf-8", "replace").decode()
