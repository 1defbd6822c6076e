"""The passage most like a quote that is not there, and how it differs."""

from difflib import SequenceMatcher
from typing import NamedTuple

from ledger_lint.sources.folding import Folded, fold
from ledger_lint.sources.locate import shares_of
from ledger_lint.sources.model import plain
from ledger_lint.sources.source import Source

_LEAST_SCORE = 45
_MOST_LETTERS = 1500
_MOST_DIFFERENCES = 4


class ClosestPassage(NamedTuple):
    page: int
    line: int
    difference: str


def closest(source: Source, quote: Folded) -> ClosestPassage | None:
    from rapidfuzz.fuzz import partial_ratio_alignment

    shares, letters = shares_of(source, quote), quote.letters[:_MOST_LETTERS]
    best = None
    for index in sorted(range(len(shares)), key=lambda index: -shares[index])[:3]:
        page = source.folded[index]
        start = _likeliest_start(letters, page.letters)
        match = partial_ratio_alignment(
            letters, page.letters[start : start + 20_000], score_cutoff=_LEAST_SCORE
        )
        if match and match.dest_end > match.dest_start and (best is None or match.score > best[0]):
            best = match.score, index, start + match.dest_start, start + match.dest_end
    if best is None:
        return None
    _, index, start, end = best
    page = source.folded[index]
    line = page.text.count("\n", 0, page.offsets[start]) + 1
    return ClosestPassage(index, line, _difference(quote.text, excerpt(page, start, end, margin=25)))


def _likeliest_start(letters: str, page: str) -> int:
    """Where to look in a text too long to compare all through."""
    if len(page) <= 20_000:
        return 0
    places = sorted(at for i in range(0, len(letters), 8) if (at := page.find(letters[i : i + 16])) >= 0)
    return max(0, places[len(places) // 2] - 10_000) if places else 0


def excerpt(text: Folded, start: int, end: int, margin: int) -> str:
    """The whole words around some letters, on one line."""
    first = text.offsets[min(max(0, start - margin), len(text.offsets) - 1)]
    last = text.offsets[min(len(text.offsets), end + margin) - 1]
    before, after = text.text[max(0, first - 30) : first + 1], text.text[last : last + 30]
    whole = before.split()[-1][:-1] + text.text[first:last] + after.split()[0]
    return " ".join(plain(whole).split())


def _difference(quote: str, passage: str) -> str:
    ours, theirs = quote.split()[:300], passage.split()
    matcher = SequenceMatcher(None, [*map(fold, ours)], [*map(fold, theirs)], autojunk=False)
    changes = []
    for kind, start, end, their_start, their_end in matcher.get_opcodes():
        # The passage was cut generously, so what it has beyond the quote's ends is no difference.
        if start == 0:
            their_start = max(their_start, their_end - end)
        if end == len(ours):
            their_end = min(their_end, their_start + end - start)
        quoted, printed = " ".join(ours[start:end]), " ".join(theirs[their_start:their_end])
        if kind != "equal" and fold(quoted) != fold(printed):
            changes.append((quoted, printed))
    shared = sum(block.size for block in matcher.get_matching_blocks())
    if not 0 < len(changes) <= _MOST_DIFFERENCES or shared < len(ours) / 2:
        return f"It reads “{passage}”."
    return f"The source {'; it '.join(_change(*change) for change in changes)}."


def _change(quoted: str, printed: str) -> str:
    if not quoted:
        return f"also has “{printed}”"
    return f"has “{printed}” for “{quoted}”" if printed else f"lacks “{quoted}”"
