"""A passage with the sentences around it, for someone who judges what it says."""

import re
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
        """In reading order, and so without running heads, wherever the layout has the passage whole."""
        text, start, end = sighting.text, sighting.passage.start, sighting.passage.end
        if self._source.is_paged:
            running = self._running_text(sighting.pages)
            if (at := _place_in(running.letters, text.letters, start, end)) >= 0:
                text, start, end = running, at, at + end - start
        before, passage, after = _with_neighbours(text.text, text.offsets[start], text.offsets[end - 1] + 1)
        # A letter at the joint keeps the space there, if there is one.
        spelled = self._spelling.as_printed
        return Context(spelled(f"{before}x")[:-1], spelled(passage), spelled(f"x{after}")[1:])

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
    """Words that stand there twice are told apart by the letters around them."""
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
    opening = [at for at in starts if at <= first][-2:][0]
    closing = [*(at for at in starts if at >= last), len(window)][:2][-1]
    before, after = window[opening:first], window[last:closing]
    if left and not opening:
        before = "… " + before.partition(" ")[2]
    if closing == len(window) and left + closing < len(text):
        after = after.rpartition(" ")[0] + " …"
    return before, window[first:last], after
