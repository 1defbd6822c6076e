"""Every citation of a manuscript, and a draft of the record for each that has none."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint import files
from ledger_lint.checks.manuscript.coverage import CoverageReport, coverage_report
from ledger_lint.checks.manuscript.rules.anchors import no_citations
from ledger_lint.errors import LedgerLintError
from ledger_lint.identifiers import is_storable_doi
from ledger_lint.manuscript.coverage import Coverage
from ledger_lint.manuscript.model import Citation
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options

_LINKS = {
    "url": "{}",
    "arxiv": "https://arxiv.org/abs/{}",
    "pmid": "https://pubmed.ncbi.nlm.nih.gov/{}/",
    "pmcid": "https://pmc.ncbi.nlm.nih.gov/articles/{}/",
    "nct": "https://clinicaltrials.gov/study/{}",
    "wikidata": "https://www.wikidata.org/wiki/{}",
}
_FITS_THE_SCHEMA: dict[str, Callable[[str], object]] = {
    "doi": is_storable_doi,
    "isbn": re.compile(r"[0-9Xx -]{10,17}").fullmatch,
    "url": re.compile(r"https?://\S+").fullmatch,
}


class ListedCitation(NamedTuple):
    key: str
    path: str
    line: int
    column: int
    covered: bool
    file: Path
    sentence: str | None = None
    draft: dict[str, Any] | None = None
    """The start of a record. Of citations that one record would cover, only the first has it."""
    note: str | None = None

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if value is not None and name != "file"}


class CitationList(NamedTuple):
    citations: list[ListedCitation]
    not_checked: list[str]

    def to_json(self) -> dict[str, Any]:
        extras = {"not_checked": self.not_checked} if self.not_checked else {}
        return {"version": 1, "citations": [one.to_json() for one in self.citations], **extras}


def list_citations(file: Path, options: Options) -> CitationList:
    """For a file that a ledger's work includes, the citations in that file."""
    if not os.path.exists(file):
        raise LedgerLintError(f"cannot read {file}: there is no such file")
    project, target = Project.of(file, options), files.resolved(file)
    main = _work_with(project, target)
    report = coverage_report(project, main)
    manuscript = report.coverage.manuscript
    if manuscript.unread and not manuscript.prose:
        raise LedgerLintError(f"cannot list the citations: {manuscript.unread[0].reason}")
    gaps = [unread.reason for unread in (*manuscript.unread, *manuscript.unread_preamble)]
    gaps += [] if manuscript.marks_citations else [no_citations(main)]
    gaps += [f"{project.name(one.file)} cannot be read whole" for one in report.counted if not one.is_whole]
    cited = list(_describe(project, report))
    in_file = [one for one in cited if one.file == target]
    return CitationList(cited if main == target or target.is_dir() else in_file, gaps)


def _work_with(project: Project, target: Path) -> Path:
    mains = list(filter(None, (project.works.file_of(ledger) for ledger in project.visible)))
    including = (main for main in mains if target in project.works.manuscript_at(main).files)
    return target if target in mains else next(including, target)


def _describe(project: Project, report: CoverageReport) -> Iterator[ListedCitation]:
    coverage = report.coverage
    citations = coverage.manuscript.citations
    gaps = (number for number in range(len(citations)) if number not in report.covered)
    firsts = {claim[0] for claim in coverage.claims(gaps)}
    for number, citation in enumerate(citations):
        file, line, column = citation.position
        cited = ListedCitation(citation.key, project.name(file), line, column, number in report.covered, file)
        if not cited.covered:
            sentence = coverage.sentences.of_citation[number][0]
            place = range(sentence, sentence + 1)
            cited = cited._replace(sentence=coverage.sentences.with_keys(sentence))
            if record := report.pending_anchor.get(number):
                cited = cited._replace(note=f"{record.id or 'A record'} covers it once its anchor is mended.")
            elif record := report.undecided.get(number):
                cited = cited._replace(
                    note=f"If {record.id or 'a record'} is for this source, give it this key."
                )
            elif number in report.covered_privately:
                cited = cited._replace(note="A ledger that git does not have covers it; export that again.")
            elif number in firsts:
                cited = _with_draft(cited, citation, place, coverage)
            else:
                cited = cited._replace(note="The record for this key's first citation here covers it too.")
        yield cited


def _with_draft(
    cited: ListedCitation, citation: Citation, place: range, coverage: Coverage
) -> ListedCitation:
    draft: dict[str, Any] = {"key": citation.key, **_identifier(citation, coverage)}
    notes = []
    if not (coverage.is_known(citation) or coverage.library.gaps):
        notes.append("The key is not in the bibliography.")
    if anchor := coverage.finder.anchor_for(place):
        draft["anchor"] = anchor.to_json()
    else:
        notes.append("No words single this place out; put a marker there and name it in `anchor.marker`.")
    return cited._replace(draft=draft, note=" ".join(notes) or None)


def _identifier(citation: Citation, coverage: Coverage) -> dict[str, str]:
    """The best identifier that is known and that the schema would take."""
    known: dict[str, str | None] = {}
    for entry in coverage.library.entries(citation.key)[:1]:
        known = {scheme: getattr(entry, scheme) for scheme in ("doi", "isbn", "url", "arxiv", "pmid")}
    if citation.identifier:
        scheme, _, value = citation.identifier.partition(":")
        known[scheme] = value
    choices = [("doi", known.get("doi") or citation.doi), ("isbn", known.get("isbn"))]
    choices += [("url", link.format(known[scheme])) for scheme, link in _LINKS.items() if known.get(scheme)]
    return next(({field: text} for field, text in choices if text and _FITS_THE_SCHEMA[field](text)), {})
