"""What the summary shows. All of it is plain text, already cut to the page's level."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from ledger_lint.checks.sources import quote_lookup
from ledger_lint.ledger.model import Ledger
from ledger_lint.manuscript.claims.anchors import Anchor
from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.registries.model import Standing
from ledger_lint.review.judgements import RecordJudgement
from ledger_lint.review.pair import Pair
from ledger_lint.review.status import Status

Tone = Literal["good", "fair", "bad", "contrary", "plain", "method", "unknown"]


class Checked(NamedTuple):
    """The ledger at its level, and what the checks made of the original. Mappings are by record id."""

    ledger: Ledger
    level: str
    """The page's. It is `full` for an export too, if the passages come from the reader's sources."""
    date: str
    pairs: Mapping[str | None, Pair]
    judgements: Mapping[str, RecordJudgement]
    standings: Mapping[str, Standing]
    quotes: Mapping[str, quote_lookup.QuoteStatus]
    bibliography: Mapping[str, BibEntry]
    """By citation key."""
    review: Status | None
    lint: Mapping[str, int]
    """The summary of a lint of the original."""
    findings: Collection[tuple[str | None, str]]
    """The record and the rule of each finding of that lint."""
    withdrawn: int


class Label(NamedTuple):
    text: str
    tone: Tone


class Hyperlink(NamedTuple):
    text: str
    target: str | None


class Quote(NamedTuple):
    prefix: str
    before: str
    focus: str
    after: str
    suffix: str


class Evidence(NamedTuple):
    id: str
    key: str
    is_own_work: bool
    """It cites the work's own analysis or code, not a publication."""
    citation: str
    title: str | None
    place: str
    links: Sequence[Hyperlink]
    relation: Label
    anchor: Anchor | None
    sentence: str | None
    quote: Quote | None
    remarks: Sequence[tuple[str, str]]
    tier: Label | None
    quote_check: Label | None
    other_checks: Sequence[Label]
    gaps: Sequence[Label]
    origin: str
    by_agent: bool
    quote_hash: str | None
    withdrawn: str | None

    @property
    def checks(self) -> list[Label]:
        return list(filter(None, [self.tier, self.quote_check, *self.other_checks, *self.gaps]))


class Claim(NamedTuple):
    number: int
    id: str | None
    name: str
    """Its id, unless that is malformed or another claim has it too."""
    text: str
    kind: str
    importance: str | None
    importance_reason: str | None
    evidence: Sequence[Evidence]
    gaps: Sequence[Label]

    @property
    def live(self) -> list[Evidence]:
        return [one for one in self.evidence if not one.withdrawn]

    @property
    def is_faulty(self) -> bool:
        """Whether a check failed, or some evidence speaks against it."""
        shown = [*self.gaps, *(label for one in self.live for label in (one.relation, *one.checks))]
        return any(label.tone in ("bad", "contrary") for label in shown)


class CitedSource(NamedTuple):
    first: Evidence
    checks: Sequence[Label]
    claims: Sequence[int]
