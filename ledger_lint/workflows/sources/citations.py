"""Every citation of a manuscript, and a draft of the record for each that has none."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint import files
from ledger_lint.checks.manuscript.coverage import excused_gaps
from ledger_lint.checks.manuscript.report import CoverageReport, coverage_report
from ledger_lint.checks.manuscript.rules.anchors import no_citations
from ledger_lint.document.model import format_of
from ledger_lint.engine.states import State, states_of
from ledger_lint.errors import LedgerLintError
from ledger_lint.ledger.model import Ledger
from ledger_lint.manuscript.bibliography.identification import best_identifier
from ledger_lint.manuscript.claims.coverage import Coverage
from ledger_lint.manuscript.claims.drafting import claim_of
from ledger_lint.manuscript.formats import TEXT_FILES
from ledger_lint.manuscript.model import Citation
from ledger_lint.manuscript.readers.unread.reasons import reasons_of
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.workflows.sources.browsing import list_sources
from ledger_lint.workflows.sources.cited_works import CitedWorks


class ListedCitation(NamedTuple):
    key: str
    path: str
    line: int
    column: int
    covered: bool
    file: Path
    number: int
    """Its place among the manuscript's citations."""
    state: State
    sentence: str
    reference: str | None = None
    """For a typed citation, the printed entry that it points to."""
    reason: str | None = None
    """Why it is not simply backed."""
    records: Sequence[str] | None = None
    draft: dict[str, Any] | None = None
    """The start of a record. Of citations that one record would cover, only the first has it."""
    note: str | None = None
    baselined: bool | None = None
    has_source: bool | None = None
    """Like `baselined`, it is told only of a citation that is not covered."""

    @property
    def needs_work(self) -> bool:
        return self.state in ("open", "disputed")

    def to_json(self) -> dict[str, Any]:
        return {
            name: value
            for name, value in self._asdict().items()
            if value is not None and name not in ("file", "number")
        }


class CitationList(NamedTuple):
    citations: list[ListedCitation]
    not_checked: list[str]

    def to_json(self) -> dict[str, Any]:
        citations = [one.to_json() for one in self.citations]
        return {"version": 1, "citations": citations, "not_checked": self.not_checked}


class Asked(NamedTuple):
    project: Project
    main: Path
    key: str | None
    only_in: Path | None

    def wants(self, key: str, file: Path | None) -> bool:
        return self.key in (None, key) and self.only_in in (None, file)


def list_citations(
    file: Path, options: Options, key: str | None = None, within: Path | None = None
) -> CitationList:
    asked = asked_for(file, options, key, within)
    listing = citations_of(asked.project, asked.main)
    return listing._replace(citations=[one for one in listing.citations if asked.wants(one.key, one.file)])


def asked_for(file: Path, options: Options, key: str | None, within: Path | None) -> Asked:
    """The citations in a manuscript, in a file that it includes, or in the manuscript of a ledger."""
    if not os.path.exists(file):
        raise LedgerLintError(f"cannot read {file}: there is no such file")
    project = Project.of(file, options)
    target = _work_of(project) or files.resolved(file)
    main = _work_with(project, target)
    if not within:
        return Asked(project, main, key, None if main == target or target.is_dir() else target)
    if files.resolved(within) not in project.works.manuscript_at(main).files:
        name = files.display_name(files.absolute(within))
        raise LedgerLintError(f"{name} is no part of {project.name(main)}")
    return Asked(project, main, key, files.resolved(within))


def citations_of(project: Project, main: Path) -> CitationList:
    report = coverage_report(project, main)
    manuscript = report.coverage.manuscript
    if manuscript.unread and not manuscript.prose:
        raise LedgerLintError(f"cannot list the citations: {manuscript.unread[0].reason}")
    gaps = [unread.reason for unread in (*manuscript.unread, *manuscript.unread_preamble)]
    gaps += [f"{project.name(one.file)}: {one.clause}" for one in reasons_of(manuscript)]
    gaps += [] if manuscript.marks_citations else [no_citations(main)]
    gaps += [f"{project.name(one.file)} cannot be read whole" for one in report.counted if not one.is_whole]
    cited = _with_sources(
        list(_describe(project, report)), CitedWorks(main, project.options, project=project)
    )
    if any(one.baselined for one in cited):
        cited.sort(key=lambda one: (one.covered, bool(one.baselined)))
    return CitationList(cited, gaps)


def _work_of(project: Project) -> Path | None:
    """If the project was opened at a ledger, its manuscript."""
    [path] = project.paths
    ledger = project.load(path) if path.is_file() and format_of(path) else None
    if not isinstance(ledger, Ledger):
        return None
    if (work := project.works.locate(ledger)).file is None:
        raise LedgerLintError(f"cannot read the manuscript: {work.why_not}.")
    return work.file


def _with_sources(cited: list[ListedCitation], works: CitedWorks) -> list[ListedCitation]:
    keys = list(dict.fromkeys(one.key for one in cited if not one.covered))
    at_hand = {one.key for one in list_sources(works, keys) if one.source}
    return [one if one.covered else one._replace(has_source=one.key in at_hand) for one in cited]


def _work_with(project: Project, target: Path) -> Path:
    mains = project.works.files_of(project.visible)
    including = (main for main in mains if target in project.works.manuscript_at(main).files)
    if main := target if target in mains else next(including, None):
        return main
    if project.works.manuscript_at(target).format == TEXT_FILES:
        raise LedgerLintError(f"{project.name(target)} is no manuscript, and no ledger has it as its work")
    return target


def _describe(project: Project, report: CoverageReport) -> Iterator[ListedCitation]:
    coverage = report.coverage
    citations = coverage.manuscript.citations
    gaps = (
        one for one in range(len(citations)) if one not in report.covered and one not in report.unsupported
    )
    firsts = {claim[0] for claim in coverage.claims(gaps)}
    excused = {number for claim, _ in excused_gaps(project, coverage.manuscript.main) for number in claim}
    states = states_of(project, coverage.manuscript.main)
    for number in range(len(citations)):
        citation, sentence = citations[number], coverage.sentences.of_citation[number][0]
        file, line, column = citation.position
        cited = ListedCitation(
            key=citation.key,
            path=project.name(file),
            line=line,
            column=column,
            covered=number in report.covered,
            file=file,
            number=number,
            state=states[number].state,
            sentence=coverage.sentences.with_keys(sentence),
            reference=_reference(coverage, citation),
            reason=states[number].reason or None,
            records=list(states[number].records) or None,
            note=_note(report, number, is_first=number in firsts),
            baselined=None if number in report.covered else number in excused,
        )
        is_gap = number in firsts and not cited.note
        yield _with_draft(cited, citation, range(sentence, sentence + 1), coverage) if is_gap else cited


def _reference(coverage: Coverage, citation: Citation) -> str | None:
    entry = coverage.library.by_key.get(citation.key)
    return entry.typed.text if entry and entry.typed else None


def _note(report: CoverageReport, number: int, is_first: bool) -> str | None:
    """What to know of a citation before writing a record for it."""
    if unsupported := report.unsupported.get(number):
        return unsupported.note
    if number in report.covered:
        return None
    if record := report.pending_anchor.get(number):
        return f"{record.id or 'A record'} covers it once the change to its sentence is accepted."
    if record := report.undecided.get(number):
        return f"If {record.id or 'a record'} is for this source, give it this key."
    if number in report.covered_privately:
        return "A ledger that git does not have covers it; export that again."
    return None if is_first else "The record for this key's first citation here covers it too."


def _with_draft(
    cited: ListedCitation, citation: Citation, place: range, coverage: Coverage
) -> ListedCitation:
    draft, notes = draft_for(coverage, citation, place), []
    if not (coverage.is_known(citation) or coverage.library.gaps):
        notes.append("The key is not in the bibliography.")
    if "anchor" not in draft:
        notes.append("No words single this place out; put a marker there and name it in `anchor.marker`.")
    return cited._replace(draft=draft, note=" ".join(notes) or None)


def draft_for(coverage: Coverage, citation: Citation, place: range) -> dict[str, Any]:
    """It has a `claim` only where the anchor's words would not do for one, as when they skip a formula."""
    entry = next(iter(coverage.library.entries(citation.key)), None)
    draft: dict[str, Any] = {"key": citation.key, **best_identifier(entry, citation)}
    if anchor := coverage.finder.anchor_for(place):
        draft["anchor"] = anchor.to_json()
    claim = claim_of(coverage, place)
    return draft if anchor and anchor.exact == claim else {**draft, "claim": claim}
