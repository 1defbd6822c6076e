"""The words of a rendered paper, and where an anchor stands among them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import islice, takewhile

from ledger_lint.manuscript.claims import anchor_markup
from ledger_lint.manuscript.claims.anchors import Anchor
from ledger_lint.output.embed.letters import INDEXED, Letters
from ledger_lint.sources.quotes.amounts import stated_otherwise
from ledger_lint.sources.quotes.symbols import canonical, counting
from ledger_lint.text.folding import Folded
from ledger_lint.text.matching import UNKNOWN, Match, Span, Word, matches

_EVENED = str.maketrans("‘’“”«»„‐‑‒–—−", '\'\'"""""------')
_LONG_WORDS, _SEEDS_TRIED = 6, 3
_SHORTEST_ACROSS_A_BREAK = 30
_CONTEXT = 400


class Printed:
    def __init__(self, text: str, asides: Iterable[Span] = (), line_starts: Iterable[int] = ()) -> None:
        """`asides` are what a manuscript's wording leaves out, such as citations and footnote marks.

        `line_starts` are for a paper with fixed pages, where other text may come between two lines.
        """
        self.text, self._asides, self._line_offsets = text, asides, line_starts

    @cached_property
    def _letters(self) -> Letters:
        return Letters(self.text, self._asides)

    @cached_property
    def _count(self) -> Callable[[str], int]:
        return cache(self._letters.letters.count)

    @cached_property
    def _line_starts(self) -> list[int]:
        return sorted(set(map(self._letters.folded.index_at, self._line_offsets)))

    def find(self, anchor: Anchor) -> list[Span]:
        """The anchor's words in the text, in several pieces if a page ends inside them; or nothing."""
        wanted = Letters(anchor.exact.replace("…", UNKNOWN).strip(f" {UNKNOWN}"))
        if not wanted.letters:
            return []
        ways = (
            [one for one in way if not self._has_other_signs(one, anchor.exact)] for way in self._ways(wanted)
        )
        if not (found := next(filter(None, ways), None)):
            return []
        best = max(sorted(found, key=lambda match: match.pieces), key=lambda match: self._rank(match, anchor))
        return self._with_punctuation(list(map(self._letters.offsets_of, best.pieces)), anchor.exact)

    def _has_other_signs(self, match: Match, exact: str) -> bool:
        """A symbol that only one of the two has may be a part of a citation, or lost from a PDF's text."""
        spans = self._with_signs(list(map(self._letters.offsets_of, match.pieces)))
        shown = " ".join(self.text[start:end] for start, end in spans).replace(UNKNOWN, " ")
        ours, theirs = (Counter(counting(canonical(re.sub(r"\w", " ", text)))) for text in (exact, shown))
        is_replaced = (
            ours - theirs and theirs - ours and not anchor_markup.has_markup(exact) and "…" not in exact
        )
        return bool(is_replaced) or any(
            stated_otherwise(_evened(exact), _evened(shown), may_be_reworded=False)
        )

    def _with_signs(self, pieces: list[Span]) -> list[Span]:
        """The pieces with what is glued to their ends, such as a minus."""
        start, end = pieces[0].start, pieces[-1].end
        before = re.search(r"[^\w\s]*\Z", self.text[max(start - 3, 0) : start])
        after = re.match(r"[^\w\s]*", self.text[end : end + 3])
        pieces[0] = pieces[0]._replace(start=start - len(before[0] if before else ""))
        pieces[-1] = pieces[-1]._replace(end=end + len(after[0] if after else ""))
        return pieces

    def _ways(self, wanted: Letters) -> Iterator[list[Match]]:
        """The matches from ever slower ways to look. Only the first does not go through the whole paper."""
        words = list(wanted.words())
        yield self._matches(words, self._indexed_seeds(words))
        seeds = [range(number, number + 1) for number in self._seeds(words)]
        yield (found := self._matches(words, seeds) + self._cut_from_words(wanted))
        if not found and self._line_starts and len(wanted.letters) >= _SHORTEST_ACROSS_A_BREAK:
            yield self._matches(words, seeds, self._line_starts)

    def _matches(
        self, words: Sequence[Word], seeds: list[range], line_starts: Sequence[int] = ()
    ) -> list[Match]:
        """Those in which formulas stand for no more than two thirds of the anchor."""
        least = sum(len(word.text) for word in words if word.kind == "plain") / 3
        found = {match for seed in seeds for match in matches(self._letters, words, seed, line_starts)}
        return [match for match in found if match.agreed >= least]

    def _indexed_seeds(self, words: Sequence[Word]) -> list[range]:
        """A few runs of words that are rare in the paper. One alone will not do: a citation may break it."""
        counted, start, letters = [], 0, ""
        for end, word in enumerate(words, 1):
            letters += word.text
            if word.kind != "plain":
                start, letters = end, ""
            elif len(letters) >= INDEXED:
                counted.append((len(self._letters.word_starts_with(letters)), start, end))
                start, letters = end, ""
        rarest = sorted(one for one in counted if one[0])[:_SEEDS_TRIED]
        return [range(start, end) for _, start, end in rarest] if len(counted) > 1 else []

    def _seeds(self, words: Sequence[Word]) -> list[int]:
        """The numbers of a few long words that are rare in the paper. A citation may follow any word."""
        worded = [number for number, word in enumerate(words) if word.text]
        plain = [number for number in worded if words[number].kind == "plain"]
        longest = sorted(plain or worded, key=lambda number: -len(words[number].text))
        counted = ((self._count(words[number].text), number) for number in longest)
        printed = islice(((count, number) for count, number in counted if count), _LONG_WORDS)
        return [number for _, number in sorted(printed)[:_SEEDS_TRIED]]

    def _cut_from_words(self, wanted: Letters) -> list[Match]:
        """Where the anchor stands to the letter and sign, though it may start or end inside a word."""
        size = len(wanted.letters)
        found = (Match(0, size, (Span(at, at + size),)) for at in self._letters.places_of(wanted.letters))
        return [match for match in found if self._is_literal(match, wanted.folded.text)]

    def _is_literal(self, match: Match, exact: str) -> bool:
        start, end = self._letters.offsets_of(match.pieces[0])
        return match.cost == 0 and _evened(self.text[start:end]) in _evened(exact)

    def _rank(self, match: Match, anchor: Anchor) -> tuple[bool, int, int, bool]:
        """A key by which the best match is the greatest."""
        paper, start, end = self._letters, match.pieces[0].start, match.pieces[-1].end
        before = range(start - 1, max(start - _CONTEXT, 0) - 1, -1)
        after = range(end, min(end + _CONTEXT, len(paper.letters)))
        fit = self._fit(_bare(anchor.prefix)[::-1], before) + self._fit(_bare(anchor.suffix), after)
        is_whole = paper.is_word_edge(start) and paper.is_word_edge(end)
        return is_whole, fit, -match.cost, self._is_literal(match, anchor.exact)

    def _fit(self, context: str, places: range) -> int:
        """How many letters of a prefix or suffix the paper has there, with its citations or without."""
        if not context:
            return 0
        readings = (
            "".join(self._letters.letters[place] for place in places),
            self._letters.own_letters(places),
        )
        return max(len(_shared_start(context, reading)) for reading in readings)

    def _with_punctuation(self, pieces: list[Span], exact: str) -> list[Span]:
        """The pieces with the marks at the anchor's ends, such as its full stop, where the paper has them."""
        head, tail = (re.split(r"[^\W_]", text.translate(_EVENED))[0] for text in (exact, exact[::-1]))
        start, end = pieces[0].start, pieces[-1].end
        before = self.text[max(start - len(head), 0) : start].translate(_EVENED)
        pieces[0] = pieces[0]._replace(start=start - len(_shared_start(head[::-1], before[::-1]).rstrip()))
        after = self.text[end : end + len(tail)].translate(_EVENED)
        pieces[-1] = pieces[-1]._replace(end=end + len(_shared_start(tail[::-1], after).rstrip()))
        return pieces


def _shared_start(one: str, other: str) -> str:
    pairs = takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))
    return "".join(character for character, _ in pairs)


def _bare(context: str) -> str:
    return Folded(context, bare=True).letters


def _evened(text: str) -> str:
    return " ".join(text.translate(_EVENED).split())
