"""Fills the template. Everything is escaped, and the page runs no script and loads nothing."""

import re
from collections.abc import Sequence
from pathlib import Path

import jinja2

from ledger_lint import progress
from ledger_lint.ledger.projection import budget_of
from ledger_lint.output.summary import labels
from ledger_lint.output.summary.claims import unsettled_of
from ledger_lint.output.summary.model import Checked, Claim, Report
from ledger_lint.output.summary.overview import counts_of, overview_of
from ledger_lint.output.summary.report import references_of
from ledger_lint.review.protocol import CRITERIA
from ledger_lint.text.messages import count
from ledger_lint.version import __version__

DATA_ID = "evidence-ledger-data"
_FOR_LINKS = ("id", "key", "doi", "isbn", "url", "locator", "quote", "quote_hash", "evidence_type")


def level_of(start: bytes) -> str | None:
    """The level of the summary that begins with these bytes, or None if it is another page."""
    match = re.search(rb'<meta name="ledger-lint-level" content="(full|masked|locator)">', start)
    return match[1].decode() if match else None


def template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parents[1]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(counted=count, in_pixels=_in_pixels)
    environment.globals.update(labels=labels, budget_of=budget_of, data_id=DATA_ID, data_of=_data_of)
    return environment.get_template(name)


def _in_pixels(css: str) -> str:
    """Another page may set `rem` to any size. R Markdown's makes it 10 pixels."""
    return re.sub(r"([0-9.]+)rem\b", lambda size: f"{float(size[1]) * 16:g}px", str(css))


def _data_of(checked: Checked) -> dict[str, object]:
    """What it takes to find each passage again in a reader's own PDFs, at the page's level."""
    records = (record.data for record in checked.ledger.records)
    return {
        "level": checked.level,
        "records": [{field: one[field] for field in _FOR_LINKS if field in one} for one in records],
    }


@progress.step("Writing the summary")
def render(checked: Checked | None, claims: Sequence[Claim], report: Report | None = None) -> bytes:
    """With a `report` it is a reviewer's page, which needs no ledger."""
    values: dict[str, object] = {
        "checked": checked,
        "report": report,
        "claims": claims,
        "version": __version__,
        **(_of_ledger(checked, claims) if checked else {"level": "masked", "review": None, "unsettled": ()}),
        **(_of_report(report, checked) if report else {"kind": "Evidence summary"}),
    }
    page = template("summary/report.html" if report else "summary/page.html").render(values)
    return f"{page}\n".encode(errors="replace")


def _of_ledger(checked: Checked, claims: Sequence[Claim]) -> dict[str, object]:
    return {
        "title": checked.ledger.header_text("work", "title") or "Untitled work",
        "date": checked.date,
        "header": checked.ledger.header_text,
        "level": checked.level,
        "review": checked.review,
        "claim_numbers": {one.id: claim.number for claim in claims for one in claim.evidence},
        "by_name": {claim.name: claim for claim in claims},
        "counts": counts_of(checked, claims),
        "unsettled": unsettled_of(checked),
        "overview": overview_of(claims),
        "criteria": CRITERIA,
    }


def _of_report(report: Report, checked: Checked | None) -> dict[str, object]:
    """A reviewer looks at few of the citations, so the others are only counted."""
    values: dict[str, object] = {"kind": "Report on citations", "references": references_of(report)}
    if not checked:
        return values | {"title": report.file, "date": report.date, "unexamined": report.citations}
    shown = [one for one in checked.citations if one.records or one.state.state != "open"]
    return values | {
        "unsettled": unsettled_of(checked._replace(citations=shown)),
        "unexamined": sum(not (one.records or one.note) for one in checked.citations),
    }
