"""Decides where each claim and each open or disputed sentence goes in a rendered paper of any format."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple, Protocol

from ledger_lint import progress
from ledger_lint.manuscript.claims import anchor_markup
from ledger_lint.manuscript.claims.anchors import Anchor
from ledger_lint.output.embed.printed import Printed
from ledger_lint.output.summary import labels
from ledger_lint.output.summary.model import Checked, Claim, Evidence, Label, Unsettled
from ledger_lint.text.matching import Span

_Find = Callable[[Anchor], list[Span]]


class Spot(NamedTuple):
    """Marked words. Whatever overlaps them shares their mark."""

    pieces: Sequence[Span]
    claims: list[Claim]
    sentences: list[Unsettled]
    """Those with a doubt that no claim here tells, such as a citation that has no record."""

    @property
    def marked(self) -> list[Claim | Unsettled]:
        """The words are those of the first."""
        return [*self.claims, *self.sentences]

    @property
    def label(self) -> Label:
        return labels.worst(one.label for one in self.marked)


class Placement(NamedTuple):
    spots: list[Spot]
    """In the order of the paper."""
    lost: list[Claim]
    unsettled: Sequence[Unsettled]
    """All of them, marked or not."""
    lost_sentences: dict[str, str]
    """Those among them that the paper lacks: by name, their place in the manuscript."""

    def in_order(self) -> list[Claim]:
        return [*(claim for spot in self.spots for claim in spot.claims), *self.lost]


class Paper(Protocol):
    printed: Printed
    level: str | None
    """That of the evidence which it holds already."""
    warnings: list[str]
    """What a copy cannot keep of it."""

    def with_evidence(self, placement: Placement, checked: Checked) -> bytes: ...


def place(claims: Sequence[Claim], unsettled: Sequence[Unsettled], printed: Printed) -> Placement:
    """Where each goes. The claims are numbered again, in the order in which a reader meets them."""
    find, spots, lost, lost_sentences = cache(printed.find), _Spots(), [], {}
    for claim in progress.each(claims, "Placing claim"):
        evidence = sorted(claim.evidence, key=lambda one: bool(one.withdrawn))
        if pieces := next(filter(None, (_words_of(one, find) for one in evidence)), None):
            spots.at(pieces).claims.append(claim)
        else:
            lost.append(claim)
    for one in progress.each(unsettled, "Placing open or disputed sentence"):
        if one.sentence is None:
            continue
        if not (pieces := find(one.sentence.anchor)):
            lost_sentences[one.name] = one.sentence.place
        elif not _is_told(one, list(spots.overlapping(pieces))):
            spots.at(pieces).sentences.append(one)
    return _renumbered(Placement(spots.in_order(), lost, unsettled, lost_sentences))


def _words_of(evidence: Evidence, find: _Find) -> list[Span]:
    """The anchor's words, or the whole sentence as it now reads if they are gone or stand outside it."""
    sentence = find(evidence.sentence.anchor) if evidence.sentence else []
    found = filter(None, map(find, _wordings(evidence.anchor)))
    return next((words for words in found if not sentence or _overlap(words, sentence)), sentence)


def _wordings(anchor: Anchor | None) -> Iterator[Anchor]:
    if anchor and anchor.exact:
        yield anchor
        if anchor_markup.has_markup(anchor.exact):
            yield anchor._replace(exact=anchor_markup.rendered(anchor.exact))


def _overlap(these: Sequence[Span], those: Sequence[Span]) -> bool:
    return any(one.start < other.end and other.start < one.end for one in these for other in those)


def _is_told(sentence: Unsettled, spots: Sequence[Spot]) -> bool:
    """Whether each of its doubts is about a claim that is marked in it."""
    here = {claim.name for spot in spots for claim in spot.claims}
    return all(not here.isdisjoint(doubt.claims) for doubt in sentence.doubts)


class _Spots:
    def __init__(self) -> None:
        self._pieces: list[tuple[Span, Spot]] = []
        """In the order of the paper. No two overlap."""

    def overlapping(self, pieces: Sequence[Span]) -> Iterator[Spot]:
        for start, end in pieces:
            first = bisect_left(self._pieces, start + 1, key=lambda one: one[0].end)
            last = bisect_left(self._pieces, end, key=lambda one: one[0].start)
            yield from (spot for _, spot in self._pieces[first:last])

    def at(self, pieces: Sequence[Span]) -> Spot:
        """The first spot that these words overlap, or else a new one."""
        if spot := next(self.overlapping(pieces), None):
            return spot
        spot = Spot(pieces, [], [])
        for piece in pieces:
            insort(self._pieces, (piece, spot), key=lambda one: one[0])
        return spot

    def in_order(self) -> list[Spot]:
        return [spot for piece, spot in self._pieces if piece == spot.pieces[0]]


def _renumbered(found: Placement) -> Placement:
    numbers = {claim.name: number for number, claim in enumerate(found.in_order(), 1)}

    def renumbered(claims: list[Claim]) -> list[Claim]:
        return [claim._replace(number=numbers[claim.name]) for claim in claims]

    spots = [spot._replace(claims=renumbered(spot.claims)) for spot in found.spots]
    return found._replace(spots=spots, lost=renumbered(found.lost))
