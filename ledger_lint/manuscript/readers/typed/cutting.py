"""Takes spans out of a manuscript's prose, and moves all that points into it."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from ledger_lint.manuscript.model import Manuscript
from ledger_lint.text.splices import Splice, spliced


class _Cuts:
    def __init__(self, spans: Sequence[range]) -> None:
        self._spans = spans
        self._starts = [span.start for span in spans]
        self._removed = [0, *accumulate(map(len, spans))]

    def moved(self, offset: int) -> int:
        """An offset inside a span moves to where that was."""
        before = bisect_right(self._starts, offset)
        return (
            offset - self._removed[before] + (max(self._spans[before - 1].stop - offset, 0) if before else 0)
        )

    def holds(self, offset: int) -> bool:
        before = bisect_right(self._starts, offset)
        return before > 0 and offset in self._spans[before - 1]


def without(manuscript: Manuscript, spans: Sequence[range]) -> Manuscript:
    """The spans are in order, and do not overlap."""
    cuts = _Cuts(spans)
    moved = cuts.moved
    starts = sorted({*manuscript.run_offsets, *(span.stop for span in spans)})
    runs = [start for start in starts if not cuts.holds(start) and start < len(manuscript.prose)]
    return manuscript._replace(
        prose=spliced(manuscript.prose, (Splice(span.start, span.stop, "") for span in spans)),
        citations=[
            one._replace(offset=moved(one.offset), host=None if one.host is None else moved(one.host))
            for one in manuscript.citations
        ],
        asides=[one._replace(offset=moved(one.offset)) for one in manuscript.asides],
        holes=[moved(one) for one in manuscript.holes if not cuts.holds(one - 1)],
        note_marks=list(map(moved, manuscript.note_marks)),
        notation=[
            one._replace(offset=moved(one.offset))
            for one in manuscript.notation
            if not cuts.holds(one.offset)
        ],
        insets=[
            one._replace(start=moved(one.start), end=moved(one.end))
            for one in manuscript.insets
            if not cuts.holds(one.start)
        ],
        unread_citations=[
            one if one.offset is None else one._replace(offset=moved(one.offset))
            for one in manuscript.unread_citations
        ],
        literal=[range(moved(span.start), moved(span.stop)) for span in manuscript.literal],
        notes={moved(start): moved(host) for start, host in manuscript.notes.items()},
        run_offsets=list(map(moved, runs)),
        run_origins=list(map(manuscript.origin, runs)),
    )
