"""The Integrity rule for values that have the right form and still cannot be right."""

import re
from collections.abc import Iterator
from datetime import date

from ledger_lint.checks import check
from ledger_lint.checks.ledger.rules import LedgerInput
from ledger_lint.findings import Problem, Rule
from ledger_lint.ledger.addresses import without_tokens
from ledger_lint.ledger.model import Entry, dotted

BAD_IDENTIFIER = Rule(
    "bad-identifier",
    "Integrity",
    "An ISBN, date or URL has the right form but cannot be right.",
    """Reported are an ISBN with a wrong length or check digit, a date that no calendar has, and a URL that
carries a user name, password or access token.

Copy the value again from the source. If a password or token was committed, change it.""",
    "warning",
)

_URLS = (("url",), ("source_code", "url"), ("analysis", "report", "url"), ("analysis", "script", "url"))
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}\Z")


@check(BAD_IDENTIFIER)
def check_identifiers(given: LedgerInput) -> Iterator[Problem]:
    ledger = given.ledger
    if ledger.version is None:
        return
    if ledger.header:
        yield from _check_date(ledger.header, "created")
        yield from _check_url(ledger.header, "work", "location")
    for record in ledger.live:
        data = record.data
        yield from _check_date(record, "provenance", "date")
        if "isbn" in data and (fault := isbn_fault(record.text("isbn") or "")):
            yield record.problem(BAD_IDENTIFIER, "isbn", f"`isbn` {fault}.", "Copy it again from the book.")
        if "url" in data or "evidence_type" in data:
            for path in _URLS:
                yield from _check_url(record, *path)


def isbn_fault(isbn: str) -> str | None:
    if not re.fullmatch(r"[0-9Xx -]{10,17}", isbn):
        return None  # `schema` has it
    digits = [10 if char in "Xx" else int(char) for char in isbn if char not in " -"]
    if len(digits) == 10 and 10 not in digits[:9]:
        remainder = sum(digit * (10 - index) for index, digit in enumerate(digits)) % 11
    elif len(digits) == 13 and 10 not in digits:
        remainder = (sum(digits[::2]) + 3 * sum(digits[1::2])) % 10
    else:
        return "has neither 10 nor 13 digits"
    return "has a wrong check digit" if remainder else None


def _check_date(entry: Entry, *path: str) -> Iterator[Problem]:
    text = entry.text(*path) or ""
    try:
        date.fromisoformat(text)
    except ValueError:
        if _DATE.match(text):
            message = f"`{dotted(path)}` is a date that no calendar has."
            yield entry.problem(BAD_IDENTIFIER, path, message, "The order is year, month, day.")


def _check_url(entry: Entry, *path: str) -> Iterator[Problem]:
    if (url := entry.text(*path)) and without_tokens(url) != url:
        message = f"`{dotted(path)}` carries credentials: a user name, password or token."
        yield entry.problem(BAD_IDENTIFIER, path, message, "Remove them; if they were shared, change them.")
