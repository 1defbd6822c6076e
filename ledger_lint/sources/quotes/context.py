"""A passage with the sentences around it, for someone who judges what it says."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate
from typing import NamedTuple

from ledger_lint.memo import computed_once
from ledger_lint.sources.quotes.locate import Sighting
from ledger_lint.sources.text.layout import ends_a_sentence
from ledger_lint.sources.text.sentence_starts import starts_in
from ledger_lint.sources.text.sentences import sentences_of, spelling_of
from ledger_lint.sources.text.source import Source
from ledger_lint.sources.verdict import Context
from ledger_lint.text.folding import Folded

_REACH = 600
"""The most characters that are shown on either side."""
_SLACK = 8
"""For the signs and spaces between a passage's letters and its neighbours."""
_SIGN = re.compile(r"[^\w\s]")


class _Running(NamedTuple):
    """Some pages in reading order."""

    text: Folded
    loose_starts: list[int]
    loose_ends: list[int]
    """The offsets at which a sentence may come from the page before, or go on to the next."""


def context_of(source: Source, sighting: Sighting) -> Context:
    """The passage with its neighbours: in reading order, without running heads, if the layout allows."""
    text, start, end = sighting.text, sighting.passage.start, sighting.passage.end
    parts = _in_running_text(source, sighting, sighting.pages) if source.is_paged else None
    before, passage, after = parts or _with_neighbours(text, start, end)
    spelled = spelling_of(source).with_spaces_kept
    return Context(spelled(before).lstrip(), spelled(passage).strip(), spelled(after).rstrip())


def _in_running_text(source: Source, sighting: Sighting, pages: range) -> tuple[str, str, str] | None:
    """Laying a page out is slow, so the one before or after is added only if the text may lead there."""
    running, start, end = _running_text(source, pages), sighting.passage.start, sighting.passage.end
    parts, leads_back, leads_on = None, True, True
    if (at := _place_in(running.text.letters, sighting.text.letters, start, end)) >= 0:
        before, _, after = parts = _with_neighbours(running.text, at, at + end - start)
        first, last = running.text.offsets[at], running.text.offsets[at + end - start - 1]
        reached = range(first - len(before) - _SLACK, last + len(after) + _SLACK)
        leads_back = any(offset in reached for offset in running.loose_starts)
        leads_on = any(offset in reached for offset in running.loose_ends)
    lowest = max(sighting.pages[0] - 1, 0) if leads_back else pages[0]
    highest = min(sighting.pages[-1] + 1, len(source.pages) - 1) if leads_on else pages[-1]
    wider = range(lowest, highest + 1)
    return parts if wider == pages else _in_running_text(source, sighting, wider)


@computed_once
def _running_text(source: Source, pages: range) -> _Running:
    sentences = list(sentences_of(source, pages))
    starts = [0, *accumulate(len(one.text) + 1 for one in sentences)]
    uncapitalised = [starts[at] for at, one in enumerate(sentences) if not one.text[0].isupper()]
    unstopped = [starts[at] for at, one in enumerate(sentences, 1) if not ends_a_sentence(one.text)]
    text = Folded(" ".join(one.text for one in sentences))
    return _Running(text, [0, *uncapitalised], [starts[-1], *unstopped])


def _place_in(running: str, letters: str, start: int, end: int) -> int:
    """Where the running text has some of `letters`, or -1. Repeats are told apart by those around them."""
    for margin in (20, 0):
        left = max(0, start - margin)
        if (at := running.find(letters[left : end + margin])) >= 0:
            return at + start - left
    return -1


def _with_neighbours(folded: Folded, start: int, end: int) -> tuple[str, str, str]:
    """Before and after these letters: the rest of their sentence, and one more."""
    text, first, last = folded.text, folded.offsets[start], folded.offsets[end - 1] + 1
    while first and _SIGN.match(text, first - 1):
        first -= 1
    while _SIGN.match(text, last):
        last += 1
    left = max(0, first - _REACH)
    window, first, last = text[left : last + _REACH], first - left, last - left
    starts = starts_in(window)
    own, following = bisect_right(starts, first) - 1, bisect_left(starts, last)
    opening = starts[max(own - 1, 0)]
    closing = starts[following + 1] if following + 1 < len(starts) else len(window)
    before, after = window[opening:first], window[last:closing]
    if left and not opening:
        before = "… " + before.partition(" ")[2]
    if closing == len(window) and left + closing < len(text):
        after = after.rpartition(" ")[0] + " …"
    return before, window[first:last], after
