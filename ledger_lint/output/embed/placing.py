"""Decides where each claim goes in a rendered paper, whatever its format."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from ledger_lint.manuscript.claims import anchor_markup
from ledger_lint.manuscript.claims.anchors import Anchor
from ledger_lint.output.embed.printed import Printed
from ledger_lint.output.summary.model import Checked, Claim
from ledger_lint.text.matching import Span


class Spot(NamedTuple):
    pieces: Sequence[Span]
    claims: list[Claim]
    """The first one's words are marked. The words of the others overlap those, so they share its mark."""


class Placement(NamedTuple):
    spots: list[Spot]
    """In the order of the paper."""
    lost: list[Claim]

    def in_order(self) -> list[Claim]:
        return [*(claim for spot in self.spots for claim in spot.claims), *self.lost]


class Paper(Protocol):
    printed: Printed
    level: str | None
    """That of the evidence which it holds already."""

    def with_evidence(self, placement: Placement, checked: Checked) -> bytes: ...


def place(claims: Sequence[Claim], printed: Printed) -> Placement:
    """Where each claim goes. They are numbered again, in the order in which a reader meets them."""
    spots: list[Spot] = []
    lost = []
    for claim in claims:
        pieces = next(filter(None, map(printed.find, _anchors_of(claim))), None)
        if pieces is None:
            lost.append(claim)
        elif shared := next((spot for spot in spots if _overlap(spot.pieces, pieces)), None):
            shared.claims.append(claim)
        else:
            spots.append(Spot(pieces, [claim]))
    found = Placement(sorted(spots, key=lambda spot: spot.pieces[0]), lost)
    numbers = {claim.number: number for number, claim in enumerate(found.in_order(), 1)}

    def renumbered(claims: list[Claim]) -> list[Claim]:
        return [claim._replace(number=numbers[claim.number]) for claim in claims]

    return Placement([Spot(spot.pieces, renumbered(spot.claims)) for spot in found.spots], renumbered(lost))


def _anchors_of(claim: Claim) -> Iterator[Anchor]:
    """The wordings to try: each anchor as written and without its markup, then the manuscript's sentence."""
    evidence = sorted(claim.evidence, key=lambda one: bool(one.withdrawn))
    for anchor in (one.anchor for one in evidence if one.anchor and one.anchor.exact):
        yield anchor
        if anchor_markup.has_markup(anchor.exact):
            yield anchor._replace(exact=anchor_markup.rendered(anchor.exact))
    yield from (Anchor(one.sentence) for one in evidence if one.sentence)


def _overlap(these: Sequence[Span], those: Sequence[Span]) -> bool:
    return any(one.start < other.end and other.start < one.end for one in these for other in those)
