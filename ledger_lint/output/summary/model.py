"""What the summary shows. All of it is plain text, already cut to the page's level."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from ledger_lint.checks.sources import quote_lookup
from ledger_lint.engine.states import CitationState
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.manuscript.claims.anchors import Anchor
from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.registries.model import Standing
from ledger_lint.review.judgements import RecordJudgement
from ledger_lint.review.pair import Pair
from ledger_lint.review.status import Status

Tone = Literal["good", "vouched", "open", "fair", "bad", "contrary", "plain", "method", "unknown"]


class Sentence(NamedTuple):
    """As the manuscript has it now. It may be several, if a record's anchor touches several."""

    numbers: range
    text: str
    place: str
    anchor: Anchor
    """Finds it in a rendered paper. It is not cut to the level, so it is never shown."""


class Citation(NamedTuple):
    key: str
    sentence: Sentence
    state: CitationState
    records: Sequence[Entry]
    """Those on the page that cover it."""
    note: str
    """That of whoever reported it as unsupported."""


class RecordState(NamedTuple):
    state: CitationState
    """What the record makes of a citation, by itself."""
    sentence: Sentence | None
    change: str
    """How the sentence has changed since it was backed, as a clause."""
    edits: Sequence[str]
    """Who changed its quote, and who accepted a changed sentence."""
    is_edited_by_agent: bool


class Checked(NamedTuple):
    """The ledger at its level, and what the checks made of the original. Text keys are record ids."""

    ledger: Ledger
    level: str
    """The page's. It is `full` for an export too, if the passages come from the reader's sources."""
    date: str
    citations: Sequence[Citation]
    states: Mapping[Entry, RecordState]
    """For each live record of `ledger`."""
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
    not_checked: Sequence[str]
    """What that lint could not check, in the words of its last line."""
    withdrawn: int
    is_anonymous: bool
    """Whoever has only a PDF of the paper is taken for its referee, whom no page names."""


class Label(NamedTuple):
    text: str
    tone: Tone


class Heading(NamedTuple):
    """How a record is painted. Its label is the worst of its own state and those of its citations."""

    label: Label
    relation: str
    reason: str
    """Clauses that say why it is not simply backed, and what else in its sentence is not."""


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
    heading: Heading
    anchor: Anchor | None
    quote: Quote | None
    remarks: Sequence[tuple[str, str]]
    history: Sequence[str]
    """Who recorded it, and who has changed it since."""
    by_agent: bool
    quote_hash: str | None
    withdrawn: str | None
    sentence: Sentence | None = None
    tier: Label | None = None
    quote_check: Label | None = None
    other_checks: Sequence[Label] = ()

    @property
    def checks(self) -> list[Label]:
        return list(filter(None, [self.tier, self.quote_check, *self.other_checks]))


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
    label: Label
    """The worst state among its citations, and among its records that cover none."""

    @property
    def live(self) -> list[Evidence]:
        return [one for one in self.evidence if not one.withdrawn]


class Doubt(NamedTuple):
    """An open or disputed citation, or such a record that covers no citation."""

    label: Label
    cited: str
    reason: str
    note: str
    claims: tuple[str, ...]
    """The names of those that have its records."""


class Unsettled(NamedTuple):
    """A sentence with its doubts. A record that has no sentence is known by its claim."""

    name: str
    label: Label
    text: str
    sentence: Sentence | None
    doubts: Sequence[Doubt]


class CitedSource(NamedTuple):
    first: Evidence
    checks: Sequence[Label]
    claims: Sequence[int]


class Listed(NamedTuple):
    """An entry of a PDF's reference list."""

    number: str
    text: str
    page: int
    labels: Sequence[Label]
    """The worst first."""
    reason: str = ""
    links: Sequence[Hyperlink] = ()
    is_retraction_unchecked: bool = False


class Report(NamedTuple):
    """What a reviewer's report knows of the PDF itself."""

    file: str
    date: str
    references: Sequence[Listed]
    citations: int
    gaps: Sequence[str]
    """What could not be read, in clauses."""
