"""Gathers a ledger and what the offline checks make of it, and writes the summary."""

import os
from collections.abc import Callable, Iterator
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint import files, progress
from ledger_lint.checks.registries import lock_status
from ledger_lint.checks.review import review_status
from ledger_lint.checks.review import rules as review_rules
from ledger_lint.checks.review.side_by_side import pairs_of
from ledger_lint.checks.sources import quote_lookup
from ledger_lint.document import values
from ledger_lint.document.model import format_of
from ledger_lint.engine import run
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.files import absolute
from ledger_lint.ledger.model import Ledger
from ledger_lint.output.summary import labels, page
from ledger_lint.output.summary.claims import claims_of
from ledger_lint.output.summary.model import Checked, Report
from ledger_lint.output.summary.overview import counts_of
from ledger_lint.output.summary.report import references_of
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.review import verdict
from ledger_lint.review.status import Status
from ledger_lint.store import write
from ledger_lint.store.exchange import export
from ledger_lint.store.exchange.sharing import sharing, unchecked_claims
from ledger_lint.store.git_files import require_untracked
from ledger_lint.store.records import adding, reviews
from ledger_lint.text.messages import count
from ledger_lint.workflows.review.status import status_of
from ledger_lint.workflows.share.report import report_on
from ledger_lint.workflows.share.states import PageStates
from ledger_lint.workflows.sources.cited_works import CitedWorks

_LEFT_OUT = "(Left out, because it repeats a quote.)"


class Summary(NamedTuple):
    path: Path
    level: str
    claims: int
    records: int
    counted: str
    """The states, in a line for the user."""
    note: str | None
    warnings: list[str]

    def to_json(self) -> dict[str, Any]:
        """The result of evidence-ledger-mcp's `summarize_ledger`."""
        return {"path": str(self.path), "level": self.level, "claims": self.claims, "records": self.records}


def summarize(
    file: Path,
    out: Path,
    level: str | None,
    include_withdrawn: bool,
    options: Options,
    force: bool = False,
) -> Summary:
    """Writes the summary of a ledger or a PDF, by default at a level that may be shared."""
    out = absolute(out)
    if format_of(out) or out.suffix.lower() in (".pdf", ".docx", ".md"):
        raise Refused(f"The summary is a web page, so name it {out.stem}.html. A browser prints it to PDF.")
    ledger, report = _ledger_and_report(file, options)
    checked, note, warnings = None, None, list[str]()
    if ledger:
        earlier, is_report = _earlier_level(out), report is not None
        checked, note, warnings = checked_for(
            ledger, out, level, earlier, include_withdrawn, options, is_report
        )
    is_replaced, name = os.path.lexists(out), files.display_name(out)
    if is_replaced and not _earlier_level(out):
        raise Refused(f"{name} already exists and is not an earlier summary, so it was left alone.")
    if is_replaced and not force:
        raise Refused(
            f"{name} already exists. Choose another name (--force replaces it on the command line)."
        )
    claims = claims_of(checked) if checked else []
    write.write_new(out, page.render(checked, claims, report), files.read_bytes(out) if is_replaced else None)
    records = checked.ledger.records if checked else ()
    counted = [
        references_of(report).line if report else "",
        counts_of(checked, claims).line if checked else "",
    ]
    return Summary(
        out,
        checked.level if checked else "masked",
        len({record.text("claim_id") for record in records}),
        len(records),
        " ".join(filter(None, counted)),
        note,
        [*warnings, *_not_looked_up(report)],
    )


def _ledger_and_report(file: Path, options: Options) -> tuple[Path | None, Report | None]:
    """Only a PDF gets a report, and it need not have a ledger."""
    works = CitedWorks(file, options, may_guess=False)
    ledger, main = next(iter(works.ledgers), None), next(iter(works.mains), file)
    if main.suffix.lower() != ".pdf":
        return file, None
    paper = works.project.works.manuscript_at(main)
    if not ledger and paper.unread and not paper.prose.strip():
        raise LedgerLintError(f"{paper.unread[0].reason}.")
    return ledger.file if ledger else None, report_on(works.project, paper, ledger)


def _not_looked_up(report: Report | None) -> Iterator[str]:
    if report and (number := sum(labels.NOT_LOOKED_UP in one.labels for one in report.references)):
        yield (
            f"No registry has answered yet for {count(number, 'reference')}. "
            f"Run `ledger-lint verify` on {report.file}, and then this again with `--force`."
        )


@progress.step("Gathering the evidence")
def checked_for(
    file: Path,
    out: Path,
    asked: str | None,
    replaced: str | None,
    include_withdrawn: bool,
    options: Options,
    is_report: bool = False,
) -> tuple[Checked, str | None, list[str]]:
    """All that a file at `out` may show of a ledger, a note on its level, and warnings."""
    project, subject = write.read(file, options)
    ledger = adding.as_ledger(subject)
    level, note = sharing(project, ledger, asked, replaced)
    untitled = {"title": ledger.file.name, "type": "other"}
    # An export has no whole quotes, but its hashes find them in the reader's own copies of the sources.
    is_from_sources = level == "full" and ledger.is_redacted and _has_passages(project, ledger)
    if is_from_sources:
        require_untracked(project, out, "passages of the sources")
    extent = export.Extent(str(ledger.level) if is_from_sources else level, None, include_withdrawn, untitled)
    view = export.view(file, out, extent, options)
    checked = _check(view, level, include_withdrawn, is_report)
    return checked, note, unchecked_claims(view.project, view.export)


def _earlier_level(out: Path) -> str | None:
    return page.level_of(files.read_bytes(out, 1000)) if out.is_file() else None


def _has_passages(project: Project, ledger: Ledger) -> bool:
    return any(pair.context for pair in pairs_of(project, ledger, ledger.live).values())


def _check(view: export.View, level: str, include_withdrawn: bool, is_report: bool) -> Checked:
    project, ledger = view.project, view.original
    # The export has vetted the ledger's own text. This vets what joins it from other files.
    is_full = level == "full"
    quoted_record = (lambda _: None) if is_full else project.source_text(view.export).finder(view.export)

    def vetted(text: str | None) -> str:
        return "" if not text or quoted_record(text) else text

    def or_left_out(text: str) -> str:
        return text and (vetted(text) or _LEFT_OUT)

    # This comes first, since it also answers the questions that the lint will ask of the sources.
    pairs = pairs_of(project, ledger, ledger.live, with_context=is_full)
    shown = zip(ledger.records if include_withdrawn else ledger.live, view.export.records, strict=True)
    live = {one: own for one, own in shown if not one.withdrawn}
    states = PageStates(project, ledger, live, or_left_out)
    # A note on an unsupported citation may hold words of a source that no record quotes.
    citations = states.citations(with_notes=is_full or (is_report and level == "masked"))
    bibliography = project.works.bibliography_of(ledger)
    keys = {record.text("key") or "" for record in ledger.records}.union(one.key for one in citations)
    keys &= bibliography.keys()
    standings = lock_status.standings(project, ledger)
    quotes = quote_lookup.source_status(project, ledger)
    if states.is_anonymous:
        vouched = {id: one for id, one in quotes.items() if one.label == "vouched for"}
        quotes = {
            **quotes,
            **{id: one._replace(detail=f"by {labels.REVIEWER}") for id, one in vouched.items()},
        }
    report = run.report_on([project])
    review, judged = _review(view, quoted_record), review_status.judgements_of(project, ledger)
    return Checked(
        ledger=view.export,
        level=level,
        citations=citations,
        states=states.records(),
        pairs={record.id: one for record, one in pairs.items()},
        judgements={
            id: one._replace(note=one.note and or_left_out(one.note)) for id, one in judged.standing.items()
        },
        date=date.today().isoformat(),
        standings={id: one._replace(reason=vetted(one.reason)) for id, one in standings.items()},
        quotes={id: one._replace(detail=vetted(one.detail)) for id, one in quotes.items()},
        bibliography={key: bibliography[key]._replace(title=vetted(bibliography[key].title)) for key in keys},
        review=review,
        lint=report.summary,
        findings={(one.record, one.rule) for one in report.findings if one.path == project.name(ledger.file)},
        not_checked=report.unchecked_phrases,
        withdrawn=len(ledger.records) - len(ledger.live),
        is_anonymous=states.is_anonymous,
    )


def _review(view: export.View, quoted_record: Callable[[str], Any]) -> Status | None:
    project, ledger = view.project, view.original
    original = review_status.reviewed_ledger(project, ledger)
    reviews.sound_log(project, original)
    if (status := status_of(project, original)) is None:
        return None
    if original is not ledger and not status.changes:
        status = status._replace(changes=review_status.changes_since(project, ledger, status.review))
    copies = [(path, _LEFT_OUT) for path, _ in review_rules.copied_text(status.review, quoted_record)]
    review = values.with_values(status.review, copies)
    return status._replace(review=review, judgement=verdict.judge(review))
