"""Finds the passages of which only the hash is known."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple

from ledger_lint.ledger.hashes import MAX_SPAN_WORDS, HashSearch
from ledger_lint.sources.folding import fold
from ledger_lint.sources.marks import without_marks
from ledger_lint.sources.model import MISDRAWN, plain
from ledger_lint.sources.source import Source

_MOST_PAGES_BETWEEN = 2
_MAY_BE_A_LETTER = re.compile(rf"{MISDRAWN}(?:[^\W_]|.[^\W\d_])")


class Match(NamedTuple):
    pages: range
    text: str


def find_hashes(
    source: Source, cited: Mapping[str, Collection[int]], progress: Callable[[], None]
) -> dict[str, list[Match]]:
    """For each hash, with the pages that are cited for it, the passages that have it."""
    found: dict[str, list[Match]] = {value: [] for value in cited}
    first = sorted({index for pages in cited.values() for index in pages})
    for index in first:
        for reading in (_as_extracted, _as_laid_out):
            wanted = [value for value in cited if index in cited[value] and not found[value]]
            _search(reading(source, index), wanted, found)
        progress()
    for reading in (_as_extracted, _as_laid_out):
        for index in range(len(source.pages)):
            wanted = [value for value in cited if index not in cited[value] and not found[value]]
            _search(reading(source, index), wanted, found)
            progress()
    return found


def _search(texts: Iterator[tuple[str, range]], wanted: list[str], found: dict[str, list[Match]]) -> None:
    search = HashSearch(wanted)
    for text, pages in texts if wanted else ():
        bare = plain(text)
        trusted = (span for span in search.spans(bare) if not _hides_a_letter(text, span.start, span.end))
        for span in {span.quote_hash: span for span in trusted}.values():
            found[span.quote_hash].append(Match(pages, bare[span.start : span.end]))


def _hides_a_letter(text: str, start: int, end: int) -> bool:
    """Whether an untrusted glyph in a span of the plain text is stored as a letter, or may draw one."""
    return any(start <= len(plain(text[: match.start()])) < end for match in _MAY_BE_A_LETTER.finditer(text))


def _as_extracted(source: Source, index: int) -> Iterator[tuple[str, range]]:
    yield source.vetted(index).text, range(index, index + 1)


def _as_laid_out(source: Source, index: int) -> Iterator[tuple[str, range]]:
    """What the extracted text does not have in one piece: text without its marks, and across breaks."""
    here = range(index, index + 1)
    if not source.is_paged:
        if (bare := without_marks(source.pages[index])) != source.pages[index]:
            yield bare, here
        return
    flow = source.flow(range(max(0, index - 1), min(len(source.pages), index + _MOST_PAGES_BETWEEN + 1)))
    own = "\n".join(block.text for block in flow.blocks if block.page == index and not block.is_furniture)
    for text in {fold(text): text for text in (own, without_marks(own))}.values():
        if fold(text) not in source.vetted(index).letters:
            yield text, here
    for at, block in enumerate(flow.blocks):
        if block.page > index or block.is_furniture or len(block.text) < 20:
            continue
        sequels = [flow.blocks[to] for to, is_certain in flow.sequels(at) if is_certain]
        sequels = [sequel for sequel in sequels if not sequel.is_furniture]
        for sequel in sequels[:1] + sequels[1:][-1:]:
            if index in (block.page, sequel.page):
                seam = " ".join(block.text.split()[-MAX_SPAN_WORDS:] + sequel.text.split()[:MAX_SPAN_WORDS])
                yield from (
                    (text, range(block.page, sequel.page + 1)) for text in {seam, without_marks(seam)}
                )
