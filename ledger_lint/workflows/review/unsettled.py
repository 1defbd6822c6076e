"""The open and disputed citations, which keep a review from PASS."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ledger_lint.checks.manuscript.linking import coverage_of
from ledger_lint.engine.states import CitationState, state_of_record, states_of
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.memo import computed_once
from ledger_lint.project.model import Project
from ledger_lint.review.pair import Unsettled
from ledger_lint.text.messages import place_name

WAY_OUT = (
    "No review can be PASS while citations are open or disputed, also those in the baseline. Give each a "
    "record whose quote is confirmed, or correct its sentence; `ledger-lint repair` goes through them. "
    "Then review again."
)
_UNSETTLED = ("open", "disputed")


@computed_once
def citations_of(project: Project, ledger: Ledger) -> list[Unsettled]:
    """Those of the ledger's manuscript. Where there is none, or it cites nothing, its records stand in."""
    main = project.works.file_of(ledger)
    if main and states_of(project, main):
        return list(_in_manuscript(project, main))
    return [
        Unsettled(str(record.id), one.state, one.reason, record.text("claim") or "", [str(record.id)])
        for record, one in states_by_record(project, ledger).items()
        if one.state in _UNSETTLED
    ]


def _in_manuscript(project: Project, main: Path) -> Iterator[Unsettled]:
    coverage = coverage_of(project, main)
    for number, one in enumerate(states_of(project, main)):
        if one.state in _UNSETTLED:
            citation = coverage.manuscript.citations[number]
            name = (
                f"{citation.key} ({place_name(project.name(citation.position.file), citation.position.line)})"
            )
            sentence = coverage.sentences.with_keys(coverage.sentences.of_citation[number][0])
            yield Unsettled(name, one.state, one.reason, sentence, one.records)


def states_by_record(project: Project, ledger: Ledger) -> dict[Entry, CitationState]:
    """For each live record, the state of a citation of its that is open or disputed, or else its own."""
    states = {record: state_of_record(project, ledger, record) for record in ledger.live}
    if main := project.works.file_of(ledger):
        coverage, cited = coverage_of(project, main), states_of(project, main)
        for record in ledger.live:
            own = (cited[number] for number in coverage.link(record).citations)
            states[record] = next((one for one in own if one.state in _UNSETTLED), states[record])
    return states


def by_reason(citations: Iterable[Unsettled]) -> list[dict[str, Any]]:
    """Their names, grouped as the log keeps them. It holds no sentence, which could repeat a quote."""
    groups: dict[tuple[str, str], dict[str, None]] = {}
    for one in citations:
        groups.setdefault((one.state, one.reason), {})[one.name] = None
    return [
        {"state": state, "reason": reason, "citations": list(names)}
        for (state, reason), names in sorted(groups.items())
    ]
