"""The figures at the top of the page. Withdrawn records count in none of them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ledger_lint.engine import states
from ledger_lint.output.summary import labels
from ledger_lint.output.summary.model import Checked, CitedSource, Claim, Evidence, Label
from ledger_lint.text.messages import count

_CALLS_FOR_ATTENTION = ("bad", "fair", "contrary")
Shares = Sequence[tuple[Label, int]]


class Counts(NamedTuple):
    """The states of the manuscript's citations or, if none was read, of the records."""

    shares: Shares
    """All four states, also those that nothing has."""
    line: str


class Overview(NamedTuple):
    claims: int
    records: int
    by_agent: int
    sources: Sequence[CitedSource]
    relations: Shares
    """Of the records that are backed, or are sound contrary evidence."""
    tiers: Shares
    quotes: Shares
    attention: Sequence[tuple[Label, Sequence[int]]]


def counts_of(checked: Checked, claims: Sequence[Claim]) -> Counts:
    if checked.citations:
        by_state = Counter(one.state.state for one in checked.citations)
        contrary = sum(one.state.reason == states.CONTRARY for one in checked.citations)
        shares = [(label, by_state[state]) for state, label in labels.STATES.items()]
        return Counts(shares, f"{states.counted(by_state, contrary)}.")
    found = Counter(one.heading.label for claim in claims for one in claim.live)
    shares = [(label, found[label]) for label in labels.STATES.values()]
    shares += _shares(found.elements(), [labels.CONTRARY])
    parts = ", ".join(f"{number:,} {label.text.lower()}" for label, number in shares if number)
    records = ": ".join(filter(None, [count(found.total(), "record"), parts]))
    return Counts(shares, f"{records}. They were not checked against the citations of a manuscript.")


def overview_of(claims: Sequence[Claim]) -> Overview:
    live = [evidence for claim in claims for evidence in claim.live]
    backed = [one for one in live if one.heading.label in (labels.BACKED, labels.CONTRARY)]
    sources = _sources(claims)
    return Overview(
        claims=sum(bool(claim.live) for claim in claims),
        records=len(live),
        by_agent=sum(evidence.by_agent for evidence in live),
        sources=sources,
        relations=_shares((one.relation for one in backed), [*labels.RELATIONS.values(), labels.NO_RELATION]),
        tiers=_shares(map(_worst_tier, sources), labels.REFERENCES.values()),
        quotes=_shares((one.quote_check for one in live), labels.QUOTES.values()),
        attention=attention_of(claims),
    )


def _shares(found: Iterable[Label | None], order: Iterable[Label]) -> Shares:
    counts = Counter(found)
    return [(label, counts[label]) for label in order if counts[label]]


def _worst_tier(source: CitedSource) -> Label | None:
    return next((label for label in reversed(labels.REFERENCES.values()) if label in source.checks), None)


def _sources(claims: Sequence[Claim]) -> list[CitedSource]:
    uses: dict[str, list[tuple[int, Evidence]]] = {}
    for claim in claims:
        for evidence in claim.live:
            if not evidence.is_own_work:
                uses.setdefault(evidence.key, []).append((claim.number, evidence))
    return sorted(map(_source, uses.values()), key=lambda source: source.first.citation.casefold())


def _source(uses: Sequence[tuple[int, Evidence]]) -> CitedSource:
    checks = [one.tier for _, one in uses if one.tier]
    checks += [labels.RETRACTED for _, one in uses if labels.RETRACTED in one.other_checks]
    return CitedSource(uses[0][1], list(dict.fromkeys(checks)), sorted({number for number, _ in uses}))


def attention_of(claims: Sequence[Claim]) -> list[tuple[Label, Sequence[int]]]:
    """Each gap or fault, worst first, with the numbers of the claims that it touches."""
    touched: dict[Label, list[int]] = {}
    for claim in claims:
        for label in dict.fromkeys(_labels_of(claim)):
            if label.tone in _CALLS_FOR_ATTENTION:
                touched.setdefault(label, []).append(claim.number)
    return sorted(touched.items(), key=lambda item: _CALLS_FOR_ATTENTION.index(item[0].tone))


def _labels_of(claim: Claim) -> Iterator[Label]:
    for one in claim.live:
        yield from one.checks
        if one.relation == labels.CONTRARY:
            yield one.relation
