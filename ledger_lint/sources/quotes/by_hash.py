"""Finds the passages of which only the hash is known.

Trying every run of words costs some fifty times as much as reading them. So a long source is searched in
that way only near the cited page, and elsewhere only for whole sentences.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from hashlib import sha256
from itertools import pairwise
from typing import NamedTuple

from ledger_lint.ledger.hashes import KNOWN_VERSIONS, MAX_SPAN_WORDS, HashSearch, hash_version, normal_form
from ledger_lint.sources.model import MISDRAWN, plain
from ledger_lint.sources.text.marks import without_marks
from ledger_lint.sources.text.source import Source
from ledger_lint.text.folding import fold
from ledger_lint.text.sentence_ends import possible_ends

_MOST_CHARACTERS = 250_000
"""About 40,000 words."""
_MOST_CITED_PAGES = 5
_MOST_SENTENCES = 8
"""In one quote. An abbreviation with a full stop counts as the end of one."""
_MOST_PAGES_BETWEEN = 2
_MOST_ENDS = 20
_MAY_BE_A_LETTER = re.compile(rf"{MISDRAWN}(?:[^\W_]|.[^\W\d_])")

_Texts = Iterator[tuple[str, range]]
"""Texts to search, each with the pages that it stands on."""


class Sought(NamedTuple):
    quote_hash: str
    cited: tuple[int, ...]
    """The indexes of the pages that are cited for it."""


class Match(NamedTuple):
    pages: range
    text: str


def is_too_long(source: Source) -> bool:
    """Whether `find_sought` may miss a passage that is there."""
    lengths = [len(page) for page in source.pages]
    return (sum(lengths) if source.is_paged else max(lengths)) > _MOST_CHARACTERS


def find_sought(
    source: Source, sought: Collection[Sought], go_on: Callable[[], None] = lambda: None
) -> dict[Sought, list[Match]]:
    """The passages that have each hash. They share the work, but each gets the answer that it would alone."""
    found: dict[Sought, list[Match]] = {one: [] for one in sought}

    def search(pages: Mapping[Sought, Collection[int]], *readings: Callable[[Source, int], _Texts]) -> None:
        for index in sorted({index for own in pages.values() for index in own}):
            for reading in readings:
                wanted = [one for one in found if index in pages[one] and not found[one]]
                _search(reading(source, index), wanted, found)
            go_on()

    is_long = is_too_long(source)
    cited = {one: _near(source, one, 0) if is_long else set(one.cited) for one in found}
    search(cited, _as_extracted, _as_laid_out)
    _search_sentences(source, found, go_on)
    if is_long:
        search({one: _near(source, one, 1) - cited[one] for one in found}, _as_extracted)
    else:
        others = {one: set(range(len(source.pages))) - cited[one] for one in found}
        search(others, _as_extracted)
        search(others, _as_laid_out)
    return {one: [_narrowed(source, match) for match in matches] for one, matches in found.items()}


def stored_page_of(source: Source, value: str, shown: Sequence[str], cited: Sequence[int]) -> range | None:
    """The first cited page that stores the passage as whole sentences, or between a masked quote's ends.

    It is quick, and enough for a link. It confirms no quote, since a page may draw other letters.
    """
    version = str(hash_version(value))
    head, tail = (normal_form(shown[at], version) if shown else "" for at in (0, -1))
    for index in cited:
        letters = normal_form(page := plain(source.pages[index]), version)
        starts = [one.start() for one in re.finditer(f"(?={head})", letters)][:_MOST_ENDS] if head else []
        ends = [one.end() for one in re.finditer(tail, letters)][:_MOST_ENDS] if tail else []
        digests = (sha256(letters[start:end].encode()).hexdigest() for start in starts for end in ends)
        if value[-64:] in digests or any(_whole_sentences(page, [value])):
            return range(index, index + 1)
    return None


def _narrowed(source: Source, match: Match) -> Match:
    """The match with one page only, if it was found across a page break but lies on one side of it."""
    letters = fold(match.text)
    holding = (index for index in match.pages if letters in fold(source.pages[index]))
    index = next(holding, None) if len(match.pages) > 1 else None
    return match if index is None else match._replace(pages=range(index, index + 1))


def _near(source: Source, sought: Sought, reach: int) -> set[int]:
    around = (range(index - reach, index + reach + 1) for index in sought.cited[:_MOST_CITED_PAGES])
    existing = {index for pages in around for index in pages if 0 <= index < len(source.pages)}
    return {index for index in existing if len(source.pages[index]) <= _MOST_CHARACTERS}


def _search(texts: _Texts, wanted: list[Sought], found: dict[Sought, list[Match]]) -> None:
    search = HashSearch([one.quote_hash for one in wanted])
    for text, pages in texts if wanted else ():
        bare = plain(text)
        trusted = (span for span in search.spans(bare) if not _hides_a_letter(text, span.start, span.end))
        spans = {span.quote_hash: span for span in trusted}
        for one in wanted:
            if span := spans.get(one.quote_hash):
                found[one].append(Match(pages, bare[span.start : span.end]))


def _search_sentences(source: Source, found: dict[Sought, list[Match]], go_on: Callable[[], None]) -> None:
    for index, page in enumerate(source.pages):
        if not (wanted := [one for one, matches in found.items() if not matches]):
            return
        for value, text in _whole_sentences(page, {one.quote_hash for one in wanted}):
            # What a PDF stores may not be what it draws, so its page has the last word.
            texts = _as_extracted(source, index) if source.is_pdf else iter([(text, range(index, index + 1))])
            _search(texts, [one for one in wanted if one.quote_hash == value and not found[one]], found)
        go_on()


def _whole_sentences(page: str, hashes: Collection[str]) -> Iterator[tuple[str, str]]:
    """The runs of sentences that have one of the hashes, each after its hash."""
    edges = [0, *possible_ends(page), len(page)]
    sentences = [page[start:end] for start, end in pairwise(edges)]
    for version in KNOWN_VERSIONS:
        wanted = {value[-64:]: value for value in hashes if hash_version(value) == version}
        forms = [normal_form(sentence, version).encode() for sentence in sentences] if wanted else []
        for first in range(len(forms)):
            digest = sha256()
            for last in range(first, min(len(forms), first + _MOST_SENTENCES)):
                digest.update(forms[last])
                if value := wanted.get(digest.hexdigest()):
                    yield value, page[edges[first] : edges[last + 1]]


def _hides_a_letter(text: str, start: int, end: int) -> bool:
    """Whether an untrusted glyph in a span of the plain text is stored as a letter, or may draw one."""
    return any(start <= len(plain(text[: match.start()])) < end for match in _MAY_BE_A_LETTER.finditer(text))


def _as_extracted(source: Source, index: int) -> _Texts:
    yield source.with_untrusted_glyphs_marked(index).text, range(index, index + 1)


def _as_laid_out(source: Source, index: int) -> _Texts:
    """What the extracted text does not have in one piece: text without its marks, and across breaks."""
    here = range(index, index + 1)
    if not source.is_paged:
        if (bare := without_marks(source.pages[index])) != source.pages[index]:
            yield bare, here
        return
    flow = source.flow(range(max(0, index - 1), min(len(source.pages), index + _MOST_PAGES_BETWEEN + 1)))
    own = "\n".join(block.text for block in flow.blocks if block.page == index and not block.is_furniture)
    for text in {fold(text): text for text in (own, without_marks(own))}.values():
        if fold(text) not in source.with_untrusted_glyphs_marked(index).letters:
            yield text, here
    for at, block in enumerate(flow.blocks):
        if block.page > index or block.is_furniture or len(block.text) < 20:
            continue
        sequels = [flow.blocks[to] for to, is_certain in flow.sequels(at) if is_certain]
        sequels = [sequel for sequel in sequels if not sequel.is_furniture]
        for sequel in sequels if len(sequels) <= 2 else (sequels[0], sequels[-1]):
            if index in (block.page, sequel.page):
                seam = " ".join(block.text.split()[-MAX_SPAN_WORDS:] + sequel.text.split()[:MAX_SPAN_WORDS])
                yield from (
                    (text, range(block.page, sequel.page + 1)) for text in {seam, without_marks(seam)}
                )
