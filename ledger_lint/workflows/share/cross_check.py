"""Holds a ledger against a work, a bibliography and sources that the caller names, and lists record ids."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint import files
from ledger_lint.checks.ledger.rules.required import lacking_evidence
from ledger_lint.checks.manuscript.linking import coverage_of
from ledger_lint.checks.sources.quote_lookup import question_of
from ledger_lint.errors import Refused
from ledger_lint.ledger.hashes import normal_form
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.manuscript.bibliography.read import entries_in
from ledger_lint.manuscript.claims.anchors import Anchor, Finder
from ledger_lint.output.embed.html_text import PageText
from ledger_lint.output.embed.printed import Printed
from ledger_lint.output.web_page import WebPage
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.sources.library.around_formulas import TYPED_OTHERWISE, verdicts_on
from ledger_lint.sources.model import plain
from ledger_lint.sources.quotes.walk import BAD_FONT
from ledger_lint.sources.text.source import Source
from ledger_lint.sources.verdict import Question, Verdict
from ledger_lint.store import write
from ledger_lint.store.records.adding import as_ledger
from ledger_lint.text.decoding import decode
from ledger_lint.text.messages import listing
from ledger_lint.workflows.share import given_sources
from ledger_lint.workflows.share.states import anchor_as_it_reads


class Against(NamedTuple):
    work: Path | None = None
    revision: str | None = None
    bibliography: Path | None = None
    sources: Mapping[str, str] | None = None
    source_urls: Mapping[str, str] | None = None


def cross_check(file: Path, against: Against, include_withdrawn: bool, options: Options) -> dict[str, Any]:
    """The ids of the records that fall short, in the shape of evidence-ledger-mcp's `check_ledger`.

    It calls the functions behind the lint's rules and not the engine, which reads only the project's own
    files, passes over withdrawn records and applies the settings.
    """
    if twice := (against.sources or {}).keys() & (against.source_urls or {}).keys():
        raise Refused(f"Give {listing(sorted(twice))} in `sources` or in `source_urls`, not in both.")
    project, subject = write.read(file, options)
    ledger = as_ledger(subject)
    records = ledger.records if include_withdrawn else ledger.live
    work = _Work(against.work, options) if against.work else None
    listed = work.listed_keys if work else None
    keys = set(entries_in(against.bibliography)) if against.bibliography else listed
    result: dict[str, Any] = {
        "records": len(records),
        "claims": len({record.text("claim_id") for record in records}),
        "gaps": _gaps(ledger, records, project.level_of(ledger), keys),
    }
    if work:
        result["anchors"] = _anchors(project, ledger, records, work)
    if against.revision is not None:
        result["revision"] = _revisions(records, against.revision)
    if against.sources is not None or against.source_urls is not None:
        result["quotes"] = _quotes(ledger, records, against)
    return result


def _name(record: Entry) -> str:
    return record.id or f"line {record.place().span().line}"


def _gaps(
    ledger: Ledger, records: Sequence[Entry], level: str, keys: Collection[str] | None
) -> dict[str, Any]:
    lacking = {
        _name(one): [own for own in lacking_evidence(one, level) if own != "quote_hash"] for one in records
    }
    backed = {record.text("claim_id") for record in ledger.live}
    claims = dict.fromkeys(filter(None, (record.text("claim_id") for record in ledger.records)))
    gaps: dict[str, Any] = {
        "missing_evidence": {id: fields for id, fields in lacking.items() if fields},
        "claims_without_records": [claim for claim in claims if claim not in backed],
    }
    if keys is not None:
        unknown = gaps["keys_missing_from_bibliography"] = {}
        for record in records:
            if record.cites_a_work and (key := record.text("key")) and key not in keys:
                unknown.setdefault(key, []).append(_name(record))
    return gaps


class _Work:
    """Has an anchor if the lint finds it, if a web page or PDF shows it, or if another file holds it."""

    def __init__(self, file: Path, options: Options) -> None:
        self._file, self._options = file, options
        self._printed: Printed | None = None
        self._written = ""
        self.listed_keys: set[str] | None = None
        data, suffix = files.read_bytes(file), file.suffix.lower()
        if suffix in (".html", ".htm", ".xhtml"):
            page = WebPage(data, file.name)
            self._printed = PageText(page).printed
            self.listed_keys = {id.removeprefix("ref-") for id in page.by_id if id.startswith("ref-")} or None
        elif suffix == ".pdf":
            from ledger_lint.output.embed.pdf import PdfPaper

            self._printed = PdfPaper(file).printed
        else:
            self._written = decode(data).text

    @cached_property
    def _finder(self) -> Finder:
        return Finder(Project.of(self._file, self._options).works.manuscript_at(files.resolved(self._file)))

    def has(self, anchor: Anchor) -> bool:
        is_plain = self._printed.find(anchor) if self._printed else anchor.exact in self._written
        return bool(is_plain or self._finder.find(Anchor(anchor.exact)).places)


def _anchors(project: Project, ledger: Ledger, records: Sequence[Entry], work: _Work) -> dict[str, Any]:
    anchors = {record: anchor for record in records if (anchor := Anchor.of(record.get("anchor")))}
    worded = {record: anchor for record, anchor in anchors.items() if anchor.exact}
    lacking = (record for record, anchor in worded.items() if not work.has(anchor))
    return {
        "checked": len(worded),
        "not_found": [_name(one) for one in lacking if not _has_reworded(project, ledger, one, work)],
        "marker_only": [_name(record) for record in anchors if record not in worded],
    }


def _has_reworded(project: Project, ledger: Ledger, record: Entry, work: _Work) -> bool:
    """Whether a harmless edit hid the record's anchor, and the work has its sentence as it now reads."""
    if (main := project.works.file_of(ledger)) is None:
        return False
    coverage = coverage_of(project, main)
    link = coverage.link(record)
    return link.is_found and not link.is_literal and work.has(anchor_as_it_reads(coverage, link.places[0]))


def _revisions(records: Sequence[Entry], revision: str) -> dict[str, list[str]]:
    written = {record: record.text("provenance", "manuscript_rev") for record in records}
    return {
        "different": [_name(record) for record, own in written.items() if own not in (None, revision)],
        "unknown": [_name(record) for record, own in written.items() if own is None],
    }


def _quotes(ledger: Ledger, records: Sequence[Entry], against: Against) -> dict[str, Any]:
    questions = {record: question for record in records if (question := _question(record, ledger))}
    by_key: dict[str | None, dict[Entry, Question]] = {}
    for record, question in questions.items():
        by_key.setdefault(record.text("key"), {})[record] = question
    found: dict[Entry, bool] = {}
    for key, text in (against.sources or {}).items():
        found |= _looked_up(by_key.get(key, {}), given_sources.of_text(text))
    failed = {}
    if against.source_urls:
        fetcher = given_sources.Fetcher()
        for key in (key for key in against.source_urls if key in by_key):
            try:
                with fetcher.source_at(against.source_urls[key]) as source:
                    found |= _looked_up(by_key[key], source)
            except given_sources.NotFetched as cause:
                failed[key] = str(cause)
    lists = {"matched": True, "not_found": False, "no_source": None}
    result = {
        name: [_name(one) for one in questions if found.get(one) is kind] for name, kind in lists.items()
    }
    return result | ({} if against.source_urls is None else {"fetch_failed": failed})


def _question(record: Entry, ledger: Ledger) -> Question | None:
    quote = record.text("quote")
    return Question(quote) if quote and not ledger.is_redacted else question_of(record, ledger)


def _looked_up(questions: Mapping[Entry, Question], source: Source) -> dict[Entry, bool]:
    letters = normal_form(plain("".join(source.pages)))
    verdicts = verdicts_on(source, list(questions.values()))
    return {
        record: _is_matched(question, verdict, letters)
        for (record, question), verdict in zip(questions.items(), verdicts, strict=True)
    }


def _is_matched(question: Question, verdict: Verdict, source_letters: str) -> bool:
    """Whether the lint finds the quote, or the source has its letters and no sign differs or is hidden."""
    if verdict.result == "found":
        return True
    if verdict.result == "altered" or verdict.reason in (BAD_FONT, TYPED_OTHERWISE):
        return False
    letters = normal_form(question.quote or "")
    return bool(letters) and letters in source_letters
