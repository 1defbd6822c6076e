"""Finds a quote that has an ellipsis or words in square brackets. `hidden.py` judges what those hide."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from ledger_lint.sources.quotes import hidden
from ledger_lint.sources.quotes.locate import Sighting, Stretch, locate, stretch_of
from ledger_lint.sources.quotes.negation import has_negation, worst
from ledger_lint.sources.quotes.surroundings import Surroundings
from ledger_lint.sources.quotes.walk import Passage, is_word_start
from ledger_lint.sources.text.source import Source
from ledger_lint.text.folding import Folded

SCATTERED = "holds the parts of the quote, but not as whole words, in order and close together"
_MOST_PARTS, _MOST_PLACES = 20, 10
_MOST_LETTERS_HIDDEN = 600
"""By one ellipsis: about four sentences."""

_ELLIPSIS = r"[\[(] ?(?:…|\.(?:\s?\.){2,3}) ?[\])]|…|\.\s?\.\s?\.(?!\s?\.)"
_BRACKETS = r"\[(?!\w\]\w)(?=[^\[\]]*[^\W\d_])[^\[\]]{1,200}\]"
"""With a letter in them. Those of "[T]he" change only a capital, and are no gap."""
_REST_OF_A_NEGATION = re.compile(r"(?:n['’]t|not)\b")
_CLAUSE_EDGE = re.compile(r"[,;:(]|\bthat\b")
_SHORT_ENDING = re.compile(r"\w{1,3}\b")


class Elided(NamedTuple):
    """One place where a quote's parts stand."""

    sighting: Sighting
    """From the first part to the last."""
    around: Surroundings
    doubt: str
    """Why a person must look, as a clause that follows the file's name."""


class _Part(NamedTuple):
    words: Folded
    before: str
    after: str
    """The ellipses and brackets on either side."""


def elided_places(source: Source, quote: Folded, cited: Collection[int]) -> list[Elided]:
    """The places that have the quote's parts in order and close together."""
    for parts in _cuts(quote):
        longest = max((part.words for part in parts), key=lambda words: len(words.letters))
        near = dict.fromkeys(one.pages for one in locate(source, longest, cited, whole_words=False))
        tried = sorted(near, key=lambda pages: pages[0] not in cited)[:_MOST_PLACES]
        if places := [place for pages in tried for place in _places_near(source, pages, parts)]:
            return places
    return []


def is_there_in_parts(source: Source, quote: Folded, cited: Collection[int]) -> bool:
    """Whether each part stands somewhere. Brackets with a figure may be the source's own, misquoted."""

    def is_there(part: _Part) -> bool:
        sightings = locate(source, part.words, cited, whole_words=False)
        return not re.search("[0-9]", part.before + part.after) and any(
            one.is_true or one.doubt for one in sightings
        )

    return any(all(map(is_there, parts)) for parts in _cuts(quote))


def outer_parts(quote: Folded) -> tuple[str, str]:
    """The first and the last part of a quote that has several."""
    *_, parts = _cuts(quote)
    return parts[0].words.text, parts[-1].words.text


def _cuts(quote: Folded) -> Iterator[list[_Part]]:
    """The quote cut at its ellipses alone, since brackets may be the source's own. Then at those too."""
    previous = [quote.text]
    for joint in (_ELLIPSIS, f"{_ELLIPSIS}|{_BRACKETS}"):
        pieces = re.split(f"({joint})", quote.text)
        kept, joints = [], [""]
        for at, piece in enumerate(pieces):
            if at % 2 or not (words := Folded(piece)).letters:
                joints[-1] += piece
            else:
                kept.append(words)
                joints.append("")
        if pieces != previous and 0 < len(kept) <= _MOST_PARTS:
            yield [_Part(words, *sides) for words, sides in zip(kept, pairwise(joints), strict=True)]
        previous = pieces


def _places_near(source: Source, pages: range, parts: Sequence[_Part]) -> list[Elided]:
    """Those on these pages, or else those that run on to a neighbour."""
    wider = range(max(0, pages[0] - 1), min(len(source.pages), pages[-1] + 2))
    for own in dict.fromkeys([pages, wider if source.is_paged else pages]):
        stretch = stretch_of(source, own)
        if places := list(filter(None, (_judged(stretch, parts, one) for one in _chains(stretch, parts)))):
            return places
    return []


def _chains(stretch: Stretch, parts: Sequence[_Part]) -> Iterator[list[Passage]]:
    """For each place of the longest part, all the parts in order, as near to it as they stand."""
    longest = max(range(len(parts)), key=lambda at: len(parts[at].words.letters))
    for anchor in islice(_passages(stretch, parts[longest]), _MOST_PLACES):
        earlier = list(_onwards(stretch, parts[:longest][::-1], anchor, is_back=True))
        chain = [*earlier[::-1], anchor, *_onwards(stretch, parts[longest + 1 :], anchor, is_back=False)]
        if len(chain) == len(parts):
            yield chain


def _onwards(stretch: Stretch, parts: Sequence[_Part], last: Passage, is_back: bool) -> Iterator[Passage]:
    """The nearest place of each part beyond the one before it, until a part has none."""
    for part in parts:
        if is_back:
            within = range(last.start - _MOST_LETTERS_HIDDEN - len(part.words.letters), last.start)
            found = [one for one in _passages(stretch, part, within) if one.end <= last.start]
        else:
            found = list(_passages(stretch, part, range(last.end, last.end + _MOST_LETTERS_HIDDEN)))
        if not found:
            return
        last = (max if is_back else min)(found, key=lambda one: one.start)
        yield last


def _passages(stretch: Stretch, part: _Part, within: range | None = None) -> Iterator[Passage]:
    """Where a part stands exactly, in whole words: but for "did" of "didn't", and "flower[s]"."""
    text = stretch.walker.text
    takes_an_ending = part.words.text[-1].isalpha() and re.match(r"\[\w", part.after)
    rest = _SHORT_ENDING if takes_an_ending else _REST_OF_A_NEGATION
    for one in stretch.walker.passages(part.words, whole_words=False, within=within):
        if not (one.doubt or one.clash) and is_word_start(text, one.start):
            is_whole = stretch.walker.ends_a_word(one.end)
            if is_whole or rest.match(text.text, text.offsets[one.end - 1] + 1):
                yield one


def _judged(stretch: Stretch, parts: Sequence[_Part], chain: Sequence[Passage]) -> Elided | None:
    """The place, with what its gaps hide. None if brackets hold other figures than the source has there."""
    text, start, end = stretch.walker.text, chain[0].start, chain[-1].end
    around = Surroundings.of(text, start, end)
    gaps = [
        hidden.Gap.between(text, left, right, part.after)
        for part, (left, right) in zip(parts, pairwise(chain), strict=False)
    ]
    opening, ending = _CLAUSE_EDGE.split(around.before)[-1], _CLAUSE_EDGE.split(around.after)[0]
    joints = [(parts[0].before, opening), *((gap.joint, gap.words) for gap in gaps)]
    joints.append((parts[-1].after, ending))
    if any(re.search("[0-9]", joint) and re.search("[0-9]", replaced) for joint, replaced in joints[1:-1]):
        return None
    is_glued = any(part.before.endswith("]") and part.words.text[0].isalnum() for part in parts)
    is_reworded = is_glued or not all(hidden.is_fairly_replaced(*one) for one in joints)
    doubt = next(filter(None, (gap.doubt for gap in gaps)), hidden.REWORDED if is_reworded else "")
    # A negation that the brackets put back is not left out.
    around = around._replace(
        before="" if has_negation(parts[0].before) else around.before,
        after="" if has_negation(parts[-1].after) else around.after,
        kept=" ".join(part.words.text for part in parts),
        hidden=worst(gap.mark for gap in gaps),
    )
    pages = sorted((stretch.page_at(start), stretch.page_at(end - 1)))
    sighting = Sighting(range(pages[0], pages[1] + 1), Passage(start, end), text)
    return Elided(sighting, around, "" if around.clip == "negation" else doubt)
