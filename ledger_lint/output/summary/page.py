"""Fills the template. Everything is escaped, and the page runs no script and loads nothing."""

import re
from collections.abc import Sequence
from pathlib import Path

import jinja2

from ledger_lint.ledger.projection import budget_of
from ledger_lint.output.summary import labels
from ledger_lint.output.summary.claims import unsettled_of
from ledger_lint.output.summary.model import Checked, Claim
from ledger_lint.output.summary.overview import counts_of, overview_of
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


def render(checked: Checked, claims: Sequence[Claim]) -> bytes:
    page = template("summary/page.html").render(
        checked=checked,
        header=checked.ledger.header_text,
        level=checked.level,
        claims=claims,
        claim_numbers={one.id: claim.number for claim in claims for one in claim.evidence},
        by_name={claim.name: claim for claim in claims},
        counts=counts_of(checked, claims),
        unsettled=unsettled_of(checked),
        overview=overview_of(claims),
        criteria=CRITERIA,
        version=__version__,
    )
    return f"{page}\n".encode(errors="replace")
