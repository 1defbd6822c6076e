"""What a reviewer's report adds to the summary: how the references stand, and what was not checked."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ledger_lint.checks.registries import rules
from ledger_lint.identifiers import kind_of, link_to, value_of
from ledger_lint.manuscript.entry import Typed
from ledger_lint.output.summary import labels
from ledger_lint.output.summary.model import Hyperlink, Label, Listed, Report
from ledger_lint.registries.model import Standing
from ledger_lint.text.messages import count

_BY_RULE = {
    rules.FABRICATED_CITATION.name: labels.NOT_FOUND,
    rules.RETRACTED_SOURCE.name: labels.RETRACTED,
    rules.CITATION_MISMATCH.name: labels.MISMATCH,
    rules.REFERENCE_NOT_FOUND.name: labels.FINDINGS[rules.REFERENCE_NOT_FOUND.name],
}
_FAULTS = tuple(_BY_RULE.values())
_NOT_CHECKED = (labels.NOT_LOOKED_UP, labels.UNREAD, labels.BY_HAND, labels.ONLY_REGISTERED)


class References(NamedTuple):
    shares: Sequence[tuple[Label, int]]
    faulty: Sequence[Listed]
    """The worst first."""
    unchecked: Sequence[tuple[Label, Sequence[Listed]]]
    line: str


def listed(typed: Typed, page: int, standing: Standing | None, waived: Collection[str]) -> Listed:
    """An entry as the report shows it. It has no standing if nothing in it could be looked up."""
    if standing is None:
        return Listed(typed.number, typed.text, page, [labels.UNREAD])
    identifier = standing.identifier or standing.found_as
    target = link_to(kind_of(identifier), value_of(identifier)) if identifier else None
    links = [Hyperlink(identifier, target)] if identifier else []
    found = list(_labels(standing, waived))
    is_unchecked = standing.retraction_unchecked and not standing.retracted
    reason = f"a registry lists its retraction; {standing.reason}" if standing.retracted else standing.reason
    return Listed(typed.number, typed.text, page, found, reason, links, is_unchecked)


def _labels(standing: Standing, waived: Collection[str]) -> Iterator[Label]:
    if broken := [rule.name for rule in rules.broken_by(standing)]:
        faults = [label for name, label in _BY_RULE.items() if name in broken and name not in waived]
        yield from faults or [labels.WAIVED]
    elif standing.tier == "unresolved" or standing.awaits_search:
        yield labels.NOT_LOOKED_UP
    elif standing.tier == "T2":
        yield labels.BY_HAND
    else:
        yield labels.MATCHES if standing.compared else labels.ONLY_REGISTERED


def references_of(report: Report) -> References:
    """Each reference counts once, under its worst label."""
    order = (labels.MATCHES, labels.WAIVED, *_FAULTS, *_NOT_CHECKED)
    groups = {label: [one for one in report.references if one.labels[0] == label] for label in order}
    faulty = [one for label in _FAULTS for one in groups[label]]
    unchecked = [(label, groups[label]) for label in _NOT_CHECKED if groups[label]]
    numbers = {
        "found as cited": len(groups[labels.MATCHES]),
        "checked by hand": len(groups[labels.WAIVED]),
        "wrong, retracted or not found": len(faulty),
        "not checked": sum(len(group) for _, group in unchecked),
    }
    parts = ", ".join(f"{number:,} {words}" for words, number in numbers.items() if number)
    line = f"{count(len(report.references), 'reference')}: {parts}." if parts else "No reference was read."
    return References([(label, len(one)) for label, one in groups.items() if one], faulty, unchecked, line)
