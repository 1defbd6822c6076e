"""The passage most like a quote that is not there, and how it differs."""

from difflib import SequenceMatcher
from typing import NamedTuple

from ledger_lint.sources.model import shown
from ledger_lint.sources.quotes.locate import shares_of
from ledger_lint.sources.text.source import Source
from ledger_lint.text.folding import Folded, fold

_LEAST_SCORE = 45
_MOST_LETTERS = 1500
_MOST_DIFFERENCES = 4


class ClosestPassage(NamedTuple):
    page: int
    line: int
    difference: str


class _Alignment(NamedTuple):
    score: float
    start: int
    end: int


def closest(source: Source, quote: Folded) -> ClosestPassage | None:
    shares, letters = shares_of(source, quote), quote.letters[:_MOST_LETTERS]
    likeliest = sorted(range(len(shares)), key=lambda index: -shares[index])[:3]
    aligned = {index: one for index in likeliest if (one := _aligned(letters, source.folded[index]))}
    if not aligned:
        return None
    index = max(aligned, key=lambda index: aligned[index].score)
    # The difference is told from what the page prints, which may not be what it stores.
    page = source.with_untrusted_glyphs_marked(index)
    if not (found := aligned[index] if page is source.folded[index] else _aligned(letters, page)):
        return None
    line = page.text.count("\n", 0, page.offsets[found.start]) + 1
    return ClosestPassage(index, line, _difference(quote.text, excerpt(page, found.start, found.end, 25)))


def _aligned(letters: str, page: Folded) -> _Alignment | None:
    from rapidfuzz.fuzz import partial_ratio_alignment

    start = _likeliest_start(letters, page.letters)
    match = partial_ratio_alignment(letters, page.letters[start : start + 20_000], score_cutoff=_LEAST_SCORE)
    if not match or match.dest_end <= match.dest_start:
        return None
    return _Alignment(match.score, start + match.dest_start, start + match.dest_end)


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
    return " ".join(shown(whole).split())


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
