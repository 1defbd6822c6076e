"""States and evidence as plain text, for a note in a PDF or a comment in Word."""

import re
from collections.abc import Iterable, Iterator

from ledger_lint.ledger.levels import LEVELS, author_of_notes
from ledger_lint.output.embed.placing import Placement, Spot
from ledger_lint.output.summary import labels
from ledger_lint.output.summary.model import Checked, Claim, Evidence, Label, Unsettled
from ledger_lint.output.summary.overview import counts_of
from ledger_lint.text.messages import count

_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")
_NOTICES = {
    "full": "Private: this copy holds whole quotes, which may be under copyright. Do not publish it.",
    "masked": "Quotes are shortened, so that this copy can be shared.",
    "locator": "Quotes are left out, so that this copy can be shared.",
}


def level_of(author: str) -> str | None:
    """The level of a note by this author, if it is one of ours."""
    return next((level for level in LEVELS if author == author_of_notes(level)), None)


def note_on(spot: Spot, level: str) -> list[str]:
    """The lines of the note at these words. The first starts with the worst state there."""
    marked = sorted(spot.marked, key=lambda one: labels.WORST_FIRST.index(one.label))
    return _note((_claim(one) if isinstance(one, Claim) else _unsettled(one) for one in marked), level)


def opening_note(placement: Placement, checked: Checked) -> list[str]:
    """The lines of the note that counts the states, and lists what is unsettled or has no place."""
    meanings = [f"{_signed(label)}: {meaning}." for label, meaning in labels.MEANINGS.items()]
    parts: list[Iterable[str]] = [[counts_of(checked, placement.in_order()).line], meanings]
    if checked.not_checked:
        parts.append([f"Not checked: {', '.join(checked.not_checked)}."])
    parts += (_unsettled(one, one.name in placement.lost_sentences) for one in placement.unsettled)
    if placement.lost:
        parts.append([f"The words of {count(len(placement.lost), 'claim')} were not found in this paper."])
    return _note([*parts, *map(_claim, placement.lost)], checked.level)


def _note(parts: Iterable[Iterable[str]], level: str) -> list[str]:
    lines = [line for part in parts for line in (*part, "")]
    return [_NOT_TEXT.sub(" ", line) for line in (*lines, _NOTICES[level])]


def _unsettled(one: Unsettled, is_lost: bool = False) -> Iterator[str]:
    yield f"{_signed(one.label)}: {one.text}"
    for doubt in one.doubts:
        yield f"{doubt.cited} is {doubt.label.text.lower()}: {doubt.reason}."
        if doubt.note:
            yield f"Their note: {doubt.note}"
    if is_lost:
        yield "The manuscript has this sentence, but it could not be marked here."


def _signed(label: Label) -> str:
    return f"{labels.SIGNS[label.tone]} {label.text}"


def _claim(claim: Claim) -> Iterator[str]:
    importance = f" ({claim.importance})" if claim.importance else ""
    yield f"{_signed(claim.label)} · {claim.name}{importance}: {claim.text}"
    for evidence in claim.evidence:
        yield from ("", *_evidence(evidence))


def _evidence(one: Evidence) -> Iterator[str]:
    heading = " · ".join(filter(None, [one.heading.label.text, one.heading.relation]))
    yield f"{heading}: {', '.join(filter(None, [one.citation, one.place]))}"
    if one.heading.reason:
        yield f"Reason: {one.heading.reason}."
    yield from filter(None, [one.title, *(link.target or link.text for link in one.links)])
    if one.quote:
        yield f"“{one.quote.before}{one.quote.focus}{one.quote.after}”"
    if one.withdrawn:
        yield f"Withdrawn: {one.withdrawn}"
    yield from (f"{name}: {text}" for name, text in one.remarks)
    yield from map(_signed, one.checks)
    yield " · ".join([one.id, *one.history])
