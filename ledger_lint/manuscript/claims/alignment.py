"""Finds wording that shows printed citations and numbers in prose from which they were cut."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from unicodedata import normalize

from ledger_lint.text import printed_citations
from ledger_lint.text.matching import Span, Text, Word, matches
from ledger_lint.text.wording import FENCE, TOKEN, fold, is_number

_SHORTEST_SEED = 8
_MOST_WORDS_DIGESTED = 2000


def words_of(text: str) -> list[Word]:
    """The folded words of a text, each with how surely it is part of a printed citation."""
    words = []
    parts = _parts(normalize("NFKC", text).replace(FENCE, " "))
    for _, group in groupby(parts, lambda part: part.kind == "citation"):
        # They are folded together, since a sign's meaning depends on what stands before it.
        texts, kinds = zip(*group, strict=True)
        for folded, kind in zip(fold(FENCE.join(texts)).split(FENCE), kinds, strict=True):
            for token in TOKEN.findall(folded):
                words.append(Word(token, "name" if kind == "plain" and is_number(token) else kind))
    return words


def _parts(text: str) -> Iterator[Word]:
    """Stretches of one kind each, not yet folded."""
    done = 0
    for start, end, certainty in printed_citations.in_anchor(text):
        yield Word(text[done:start], "plain")
        yield Word(text[start:end], certainty)
        done = end
    yield Word(text[done:], "plain")


def find(text: Text, words: Sequence[Word], has_holes: bool) -> list[Span]:
    """The places where the words stand."""
    for seed in _seeds(words, has_holes):
        if found := matches(text, words, seed):
            return list(dict.fromkeys(match.pieces[0] for match in found))
    return []


def _seeds(words: Sequence[Word], has_holes: bool) -> list[range]:
    """The runs of words that are likeliest to stand in the prose as they are."""

    def size(run: range) -> int:
        return sum(len(words[number].text) for number in run)

    runs: list[range] = []
    for is_plain, group in groupby(range(len(words)), lambda number: words[number].kind == "plain"):
        numbers = list(group)
        if is_plain:
            runs.append(range(numbers[0], numbers[-1] + 1))
    runs.sort(key=size, reverse=True)
    if not runs:
        alone = (range(number, number + 1) for number, word in enumerate(words) if word.kind != "citation")
        return sorted(alone, key=size, reverse=True)[:3]
    # Any stretch could be what a hole or a citation's note prints.
    longest = runs[0]
    others = [*runs[1:3], *([longest[:3], longest[-3:]] if has_holes and len(longest) > 3 else [])]
    return [longest, *(run for run in others if size(run) >= _SHORTEST_SEED)]


def words_in(text: str) -> list[str]:
    """The folded words, without printed citations. Review logs hold their digests, so keep them so."""
    text = re.sub(r"\((?:1[5-9]|20)\d\d[a-z]?\)", " ", text)
    return [word.text for word in words_of(text) if word.kind != "citation"][:_MOST_WORDS_DIGESTED]
