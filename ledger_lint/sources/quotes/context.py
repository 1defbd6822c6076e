"""A passage with the sentences around it, for someone who judges what it says."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property

from ledger_lint.sources.quotes.locate import Sighting
from ledger_lint.sources.text.sentence_starts import starts_in
from ledger_lint.sources.text.sentences import Spelling, sentences_of
from ledger_lint.sources.text.source import Source
from ledger_lint.sources.verdict import Context
from ledger_lint.text.folding import Folded

_REACH = 600
"""The most characters that are shown on either side."""
_SIGN = re.compile(r"[^\w\s]")


class ContextReader:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._running: dict[range, Folded] = {}

    def context_of(self, sighting: Sighting) -> Context:
        """The passage with its neighbours: in reading order, without running heads, if the layout allows."""
        text, start, end = sighting.text, sighting.passage.start, sighting.passage.end
        if self._source.is_paged:
            running = self._running_text(sighting.pages)
            if (at := _place_in(running.letters, text.letters, start, end)) >= 0:
                text, start, end = running, at, at + end - start
        before, passage, after = _with_neighbours(text.text, text.offsets[start], text.offsets[end - 1] + 1)
        spelled = self._spelling.with_spaces_kept
        return Context(spelled(before).lstrip(), spelled(passage).strip(), spelled(after).rstrip())

    def _running_text(self, pages: range) -> Folded:
        near = range(max(0, pages[0] - 1), min(len(self._source.pages), pages[-1] + 2))
        if near not in self._running:
            sentences = sentences_of(self._source, near)
            self._running[near] = Folded(" ".join(sentence.text for sentence in sentences))
        return self._running[near]

    @cached_property
    def _spelling(self) -> Spelling:
        return Spelling(self._source)


def _place_in(running: str, letters: str, start: int, end: int) -> int:
    """Where the running text has some of `letters`, or -1. Repeats are told apart by those around them."""
    for margin in (20, 0):
        left = max(0, start - margin)
        if (at := running.find(letters[left : end + margin])) >= 0:
            return at + start - left
    return -1


def _with_neighbours(text: str, first: int, last: int) -> tuple[str, str, str]:
    """Before and after the passage: the rest of its sentence, and one more."""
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
