"""Fills the template. Everything is escaped, and the page has no script and loads nothing."""

import re
from pathlib import Path

import jinja2

from ledger_lint.ledger.projection import budget_of
from ledger_lint.output.summary import labels
from ledger_lint.output.summary.claims import claims_of
from ledger_lint.output.summary.model import Checked
from ledger_lint.output.summary.overview import overview_of
from ledger_lint.review.protocol import CRITERIA
from ledger_lint.text import count
from ledger_lint.version import __version__


def level_of(start: bytes) -> str | None:
    """The level of the summary that begins with these bytes, or None if it is another page."""
    match = re.search(rb'<meta name="ledger-lint-level" content="(full|masked|locator)">', start)
    return match[1].decode() if match else None


def render(checked: Checked) -> bytes:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["counted"] = count
    environment.globals["labels"] = labels
    ledger, claims = checked.ledger, claims_of(checked)
    page = environment.get_template("page.html").render(
        checked=checked,
        header=ledger.header_text,
        level=checked.level,
        budget=budget_of(ledger),
        claims=claims,
        claim_numbers={one.id: claim.number for claim in claims for one in claim.evidence},
        overview=overview_of(claims),
        criteria=CRITERIA,
        version=__version__,
    )
    return f"{page}\n".encode(errors="replace")
