"""A claim's evidence as plain text, for a note in a PDF or a comment in Word."""

import re
from collections.abc import Iterator, Sequence

from ledger_lint.ledger.levels import LEVELS, author_of_notes
from ledger_lint.output.summary.model import Claim, Evidence
from ledger_lint.text.messages import count

_SIGNS = {"good": "✓", "fair": "!", "bad": "✕", "plain": "?", "unknown": "–"}
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")
_NOTICES = {
    "full": "Private: this copy holds whole quotes, which may be under copyright. Do not publish it.",
    "masked": "Quotes are shortened, so that this copy can be shared.",
    "locator": "Quotes are left out, so that this copy can be shared.",
}


def level_of(author: str) -> str | None:
    """The level of a note by this author, if it is one of ours."""
    return next((level for level in LEVELS if author == author_of_notes(level)), None)


def note_on(claims: Sequence[Claim], level: str) -> list[str]:
    lines = [line for claim in claims for line in (*_claim(claim), "")]
    return [_NOT_TEXT.sub(" ", line) for line in (*lines, _NOTICES[level])]


def note_on_lost(claims: Sequence[Claim], level: str) -> list[str]:
    heading = f"The words of {count(len(claims), 'claim')} were not found in this paper."
    return [heading, "", *note_on(claims, level)]


def _claim(claim: Claim) -> Iterator[str]:
    yield f"{claim.name}{f' ({claim.importance})' if claim.importance else ''}: {claim.text}"
    yield from (f"{_SIGNS[label.tone]} {label.text}" for label in claim.gaps)
    for evidence in claim.evidence:
        yield from ("", *_evidence(evidence))


def _evidence(one: Evidence) -> Iterator[str]:
    cited = ", ".join(filter(None, [one.citation, one.place]))
    yield f"{'Withdrawn · ' if one.withdrawn else ''}{one.relation.text}: {cited}"
    yield from filter(None, [one.title, *(link.target or link.text for link in one.links)])
    if one.quote:
        yield f"“{one.quote.before}{one.quote.focus}{one.quote.after}”"
    if one.withdrawn:
        yield f"Withdrawn: {one.withdrawn}"
    yield from (f"{name}: {text}" for name, text in one.remarks)
    yield from (f"{_SIGNS[label.tone]} {label.text}" for label in one.checks)
    yield f"{one.id} · {one.origin}"
