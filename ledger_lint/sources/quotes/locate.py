"""Finds the places in a source where a quote's letters and digits stand."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ledger_lint.memo import computed_once
from ledger_lint.sources.quotes.walk import APART, BAD_FONT, Passage, Walker, exact_passages
from ledger_lint.sources.text.source import Source
from ledger_lint.text.folding import Folded

_NEAR, _FAR = 4, 12
"""How many pages away the other end of a quote is sought: on the faintest sign of it, and on a fair one."""
_MOST_PAGES_TRIED = 3
_MOST_SIGHTINGS_A_PAGE = 50
_END = 24


class Sighting(NamedTuple):
    pages: range
    passage: Passage
    text: Folded

    @property
    def is_true(self) -> bool:
        return not (self.passage.doubt or self.passage.clash)

    @property
    def doubt(self) -> str:
        clash = self.passage.clash
        if clash is None or self.passage.doubt == APART:
            return self.passage.doubt
        return "" if clash.is_certain else BAD_FONT


def locate(source: Source, quote: Folded, cited: Collection[int], whole_words: bool = True) -> list[Sighting]:
    """The places where a quote stands, exactly or not.

    The layout is read only if the plain text has no true sighting, or none on a cited page.
    """
    every = range(len(source.pages))
    plain = [one for index in every for one in plain_sightings(source, quote, index, whole_words)]
    exact = [one for one in plain if one.is_true]
    if exact and (not cited or any(one.pages[0] in cited for one in exact)):
        return exact
    shares = shares_of(source, quote)
    if exact:
        pages = [index for index in cited if shares[index] > 0.2]
    else:
        best = max(shares, default=0)
        ranked = sorted(range(len(shares)), key=lambda index: (-shares[index], index not in cited))
        pages = [index for index in ranked if shares[index] >= max(0.25, 0.7 * best)]
        pages += [index for index in cited if index not in pages and len(quote.letters) < 3 * _END]
    laid_out: list[Sighting] = []
    for index in pages[:_MOST_PAGES_TRIED]:
        laid_out += _around(source, quote, index, whole_words)
        if any(one.is_true and (not cited or index in cited) for one in laid_out):
            break
    # The layout knows of superscripts and glyphs, so its word on a sign outranks the plain text's.
    return (exact + laid_out) or plain


def plain_sightings(source: Source, quote: Folded, index: int, whole_words: bool = True) -> list[Sighting]:
    if quote.letters not in source.folded[index].letters:
        return []
    page = source.with_untrusted_glyphs_marked(index)
    passages = islice(exact_passages(quote, page, whole_words), _MOST_SIGHTINGS_A_PAGE)
    return [Sighting(range(index, index + 1), passage, page) for passage in passages]


def is_in_references(source: Source, sighting: Sighting) -> bool:
    index, start = sighting.pages[0], sighting.passage.start
    page = source.folded[index]
    if sighting.text.letters != page.letters:
        start = page.letters.find(sighting.text.letters[start : start + _END])
    return start >= 0 and source.reference_list.holds(index, page.offsets[start])


def shares_of(source: Source, quote: Folded) -> list[float]:
    """How much of the quote each page holds, in short pieces."""
    letters = quote.unaccented
    size = max(3, min(10, len(letters) // 4))
    step = max(size // 2, len(letters) // 60)
    pieces = [letters[at : at + size] for at in range(0, max(1, len(letters) - size + 1), step)]
    return [sum(piece in page.unaccented for piece in pieces) / len(pieces) for page in source.folded]


class Stretch:
    """Some pages in a row, ready to be walked."""

    def __init__(self, walker: Walker, starts: Sequence[int], pages: Sequence[int]) -> None:
        self.walker, self._starts, self._pages = walker, starts, pages

    def page_at(self, letter: int) -> int:
        return self._pages[min(bisect_right(self._starts, letter), len(self._pages)) - 1]


@computed_once
def stretch_of(source: Source, pages: range) -> Stretch:
    if not source.has_lines:
        return Stretch(Walker(source.folded[pages[0]], lambda _: (), flattened=True), [0], pages)
    flow = source.flow(pages)
    walker = Walker(flow.folded, flow.jumps_from, flattened=not source.is_pdf)
    return Stretch(walker, flow.starts, [block.page for block in flow.blocks])


def _around(source: Source, quote: Folded, index: int, whole_words: bool) -> list[Sighting]:
    found: list[Sighting] = []
    for pages in _stretches(source, quote, index):
        stretch = stretch_of(source, pages)
        for passage in islice(stretch.walker.passages(quote, whole_words), _MOST_SIGHTINGS_A_PAGE):
            ends = sorted((stretch.page_at(passage.start), stretch.page_at(max(0, passage.end - 1))))
            found.append(Sighting(range(ends[0], ends[1] + 1), passage, stretch.walker.text))
        if any(not one.passage.doubt for one in found):
            break
    return found


def _stretches(source: Source, quote: Folded, index: int) -> Iterator[range]:
    """The page alone, then with those that may hold an end of the quote that it lacks."""
    yield range(index, index + 1)
    if not source.is_paged:
        return
    pages, wanted = [page.unaccented for page in source.folded], quote.unaccented
    head, tail = pages[index].find(wanted[:_END]), wanted[-_END:]
    lacks_head, lacks_tail = head < 0, tail not in pages[index]
    if not (lacks_head or lacks_tail):
        # Unless the two ends lie about a quote's length apart, one of them is merely repeated here.
        lacks_head = lacks_tail = tail not in pages[index][head : head + 2 * len(wanted)]
    first, last = index, index
    for distance in range(1, _FAR + 1):
        before, after = index - distance, index + distance
        # The next page needs no sign at all, since the quote's end may be stored as something else.
        sign = 0 if distance == 1 else 2 if distance <= _NEAR else _END // 2
        grows_back = lacks_head and before >= 0 and wanted[:sign] in pages[before]
        grows_on = lacks_tail and after < len(pages) and wanted[max(0, len(wanted) - sign) :] in pages[after]
        first, last = before if grows_back else first, after if grows_on else last
        if grows_back or grows_on:
            yield range(first, last + 1)
