"""Ranks a source's sentences by how likely each is to back a claim. It counts words, and runs no model.

The weights were fitted to the Citation-Integrity data and rounded; docs/finding-passages.md has the figures.
"""

import math
import re
import sqlite3
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import closing
from itertools import pairwise
from typing import NamedTuple

_STOP_WORDS = (
    "a al also an and are as at be been being between both but by can colleagues could demonstrated et for "
    "found from had has have however in into is it its may more most not of on or other our previous "
    "previously recent recently reported show showed shown studies study such suggested than that the their "
    "then there these they this those to was we were which who with"
)
_WORDS, _PAIRS, _PIECES, _COVERAGE = 1.5, 2.0, 2.5, 1.5
_ABSTRACT, _TYPICAL, _LENGTH = 2.0, 1.0, 0.5
_HIGHLIGHTED, _NEARLY_VERBATIM = 2.5, 10.0
_SATURATION, _LENGTH_EFFECT = 1.2, 0.75
"""BM25's usual k1 and b."""
_PIECE_SIZE = 4
_MOST_QUERY_CHARACTERS = 2000
_UNSPACED = re.compile("[\u0e00-\u0eff\u2e80-\u9fff]")


class Indexed(NamedTuple):
    stems: str
    """With a space before and after each, so that a whole word can be counted as a piece of text."""
    prior: float
    """What speaks for the sentence whatever is asked."""


def index_of(sentences: Sequence[str], abstract: range) -> list[Indexed]:
    """People mostly cite what the abstract says, in long sentences about the paper's own subject."""
    stemmed = _stems(sentences)
    spread = Counter(stem for stems in stemmed for stem in set(stems))
    indexed = []
    for at, stems in enumerate(stemmed):
        typical = sum(math.log(spread[stem]) for stem in set(stems)) / (len(set(stems)) + 3)
        prior = _ABSTRACT * (at in abstract) + _TYPICAL * typical + _LENGTH * math.log(len(stems) + 1)
        indexed.append(Indexed(f" {' '.join(stems)} ", round(prior, 3)))
    return indexed


def ranked(index: Sequence[Indexed], query: str, highlighted: Collection[int]) -> list[int]:
    """The sentences that share something with the query, the best first."""
    [stems] = _stems([query[:_MOST_QUERY_CHARACTERS]])
    texts = [one.stems for one in index]
    words, pairs = {f" {stem} " for stem in stems}, {f" {one} {other} " for one, other in pairwise(stems)}
    by_word, by_pair, by_piece = (_bm25(texts, terms) for terms in (words, pairs, _pieces(stems)))
    shared = [sum(word in text for word in words) for text in texts]
    best_word, best_piece, most_shared = (max(one, default=0) or 1 for one in (by_word, by_piece, shared))

    def score(at: int) -> float:
        share_of_pairs = sum(pair in texts[at] for pair in pairs) / max(len(pairs), 3)
        return (
            (_WORDS * by_word[at] + _PAIRS * by_pair[at]) / best_word
            + _PIECES * by_piece[at] / best_piece
            + _COVERAGE * shared[at] / most_shared
            + _NEARLY_VERBATIM * share_of_pairs * (share_of_pairs > 0.6)
            + _HIGHLIGHTED * (at in highlighted)
            + index[at].prior
        )

    related = (at for at in range(len(texts)) if shared[at] or by_piece[at] > best_piece / 2)
    return sorted(related, key=score, reverse=True)


def _pieces(stems: Iterable[str]) -> set[str]:
    """Parts of words tie `virus` to `antiviral`, and serve languages that the stemmer does not know."""
    return {
        stem[at : at + _PIECE_SIZE] if len(stem) >= _PIECE_SIZE else f" {stem} "
        for stem in stems
        for at in range(max(1, len(stem) - _PIECE_SIZE + 1))
    }


def _bm25(texts: Sequence[str], terms: Iterable[str]) -> list[float]:
    sizes = [text.count(" ") - 1 for text in texts]
    usual_size, scores = sum(sizes) / max(len(sizes), 1), [0.0] * len(texts)
    for term in sorted(terms):
        holders = [at for at, text in enumerate(texts) if term in text]
        rarity = math.log(1 + (len(texts) - len(holders) + 0.5) / (len(holders) + 0.5))
        for at in holders:
            times = texts[at].count(term)
            damping = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * sizes[at] / usual_size)
            scores[at] += rarity * times * (_SATURATION + 1) / (times + damping)
    return scores


def _stems(texts: Sequence[str]) -> list[list[str]]:
    """Each text's words without the stop words, by the Porter stemmer that SQLite has built in."""
    spaced = (_UNSPACED.sub(r" \g<0> ", text).encode("utf-8", "replace").decode() for text in texts)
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
