"""Puts the state of each citation and record beside the sentence that it is about, for a page."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache

from ledger_lint.checks.manuscript.report import Change, CoverageReport, coverage_report
from ledger_lint.checks.manuscript.rules.sentences import described
from ledger_lint.engine.states import CitationState, state_of_record, states_of
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.manuscript.claims.anchors import Anchor
from ledger_lint.manuscript.claims.coverage import Coverage
from ledger_lint.output.summary import labels
from ledger_lint.output.summary.model import Citation, RecordState, Sentence
from ledger_lint.project.model import Project
from ledger_lint.project.remembered import Identity, Remembered, remembered_of
from ledger_lint.text.messages import place_name


def anchor_as_it_reads(coverage: Coverage, place: range) -> Anchor:
    """An anchor that finds these sentences in a rendered paper, in the manuscript's present words."""
    return coverage.finder.anchor_for(place) or Anchor(coverage.sentences.plain(place))


class PageStates:
    def __init__(
        self,
        project: Project,
        ledger: Ledger,
        shown: Mapping[Entry, Entry],
        vetted: Callable[[str], str],
    ) -> None:
        """`shown` gives each live record as the page has it. `vetted` replaces text that it may not show."""
        self._project, self._ledger, self._shown, self._vetted = project, ledger, shown, vetted
        self._main = project.works.file_of(ledger)
        self._report = coverage_report(project, self._main) if self._main else None
        self._sentence = cache(self._sentence_at)
        self.is_anonymous = bool(self._main and self._main.suffix.lower() == ".pdf")

    def citations(self, with_notes: bool) -> list[Citation]:
        """All of the manuscript's, in its order; an empty list if the ledger has no manuscript."""
        if not (self._main and (report := self._report)):
            return []
        coverage, records = report.coverage, _records_by_citation(report, self._ledger)
        found = []
        for number, state in enumerate(states_of(self._project, self._main)):
            sentence, reported = coverage.sentences.of_citation[number][0], report.unsupported.get(number)
            if reported:
                by = reported.reported
                state = state._replace(
                    reason=state.reason.replace(by.who, labels.who(by, self.is_anonymous), 1)
                )
            citation = Citation(
                key=coverage.manuscript.citations[number].key,
                sentence=self._sentence(coverage, range(sentence, sentence + 1)),
                state=self._vetted_state(state),
                records=[self._shown[one] for one in records.get(number, ())],
                note=self._vetted(reported.note) if reported and with_notes else "",
            )
            found.append(citation)
        return found

    def records(self) -> dict[Entry, RecordState]:
        """By each live record as the page has it."""
        lines = remembered_of(self._project, self._ledger)
        changes = self._report.changes if self._report else {}
        return {
            shown: RecordState(
                state=self._vetted_state(state_of_record(self._project, self._ledger, record)),
                sentence=self._sentence_of(record, changes.get(record)),
                change=self._described(changes[record]) if record in changes else "",
                edits=list(
                    dict.fromkeys(map(self._vetted, _edits(lines.get(record, []), self.is_anonymous)))
                ),
                is_edited_by_agent=_is_edited_by_agent(lines.get(record, [])),
            )
            for record, shown in self._shown.items()
        }

    def _vetted_state(self, state: CitationState) -> CitationState:
        reason = state.reason
        if self.is_anonymous:
            reason = re.sub(r"(?s)\A.*(?= read the quote)", labels.REVIEWER, reason)
        return state._replace(reason=self._vetted(reason))

    def _sentence_of(self, record: Entry, change: Change | None) -> Sentence | None:
        if self._report is None:
            return None
        coverage = self._report.coverage
        if not (change or coverage.link(record).is_found):
            return None
        place = change.place if change else coverage.link(record).places[0]
        sentence = self._sentence(coverage, place)
        if coverage.citing_sentences(record, place):
            return sentence._replace(text=self._vetted(coverage.text_with_citation(record, place)))
        return sentence

    def _sentence_at(self, coverage: Coverage, place: range) -> Sentence:
        start = coverage.sentences.position(place.start)
        return Sentence(
            numbers=place,
            text=self._vetted(" ".join(map(coverage.sentences.with_keys, place))),
            place=place_name(self._project.name(start.file), start.line),
            anchor=anchor_as_it_reads(coverage, place),
        )

    def _described(self, change: Change) -> str:
        """The changed words, unless they come from a sentence that the page may not show."""
        old, new = change.difference.old, change.difference.new
        texts = (old.sentence, old.citing, new.sentence, new.citing)
        return described(change.difference) if all(self._vetted(one) == one for one in texts) else ""


def _records_by_citation(report: CoverageReport, ledger: Ledger) -> dict[int, list[Entry]]:
    """The ledger's records that cover each citation, or will once their anchors are mended.

    The report may count the records of the ledger's export in their place.
    """
    own = {(one.id, Identity.of(one)): one for one in ledger.live}
    pending = ((number, own.get((one.id, Identity.of(one)))) for number, one in report.pending_anchor.items())
    return {number: [record] for number, record in pending if record} | report.coverage.covering(ledger.live)


def _edits(lines: list[Remembered], is_anonymous: bool) -> Iterator[str]:
    for line in lines:
        for what, by in (("Quote changed", line.requoted), ("Changed sentence accepted", line.accepted)):
            if by:
                yield f"{what} by: {labels.who(by, is_anonymous)} · {by.date}"


def _is_edited_by_agent(lines: list[Remembered]) -> bool:
    return any(by and by.by_type == "agent" for line in lines for by in (line.requoted, line.accepted))
