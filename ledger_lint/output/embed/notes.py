"""States and evidence as plain text, for a note in a PDF or a comment in Word."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ledger_lint.ledger.levels import LEVELS, author_of_notes
from ledger_lint.output.embed.pdf_box import Wordings
from ledger_lint.output.embed.placing import Placement, Spot
from ledger_lint.output.summary import labels
from ledger_lint.output.summary.model import Checked, Claim, Doubt, Evidence, Label, Quote, Unsettled
from ledger_lint.output.summary.overview import attention_of, counts_of
from ledger_lint.sources.model import ADDED_PAGE
from ledger_lint.text.messages import count

_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")
_PRIVATE = "Private: do not publish this copy."
NOTICES = {
    "full": "Private: this copy holds whole quotes, which may be under copyright. Do not publish it.",
    "masked": "Quotes are shortened, so that this copy can be shared.",
    "locator": "Quotes are left out, so that this copy can be shared.",
}


def level_of(author: str) -> str | None:
    """The level of a note by this author, if it is one of ours."""
    return next((level for level in LEVELS if author == author_of_notes(level)), None)


def heading_of_pages(level: str) -> str:
    notice = _PRIVATE if level == "full" else NOTICES[level]
    return f"{ADDED_PAGE}{author_of_notes(level)}. {notice}"


def broken_signature(paper: str) -> str:
    return f"{paper} is signed, and the signature is not valid in the copy. Send the original with it."


def note_on(spot: Spot) -> list[str]:
    """The lines of the note at these words. The first starts with the worst state there."""
    marked = sorted(spot.marked, key=lambda one: labels.WORST_FIRST.index(one.label))
    return _note(_claim(one) if isinstance(one, Claim) else _unsettled(one) for one in marked)


def opening_note(placement: Placement, checked: Checked) -> list[str]:
    """The lines of the note that counts the states, and lists what is unsettled or has no place."""
    meanings = [f"{label.text}: {meaning}." for label, meaning in labels.MEANINGS.items()]
    parts: list[Iterable[str]] = [[counts_of(checked, placement.in_order()).line], meanings]
    if checked.not_checked:
        parts.append([f"Not checked: {', '.join(checked.not_checked)}."])
    parts += (_unsettled(one, one.name in placement.lost_sentences) for one in placement.unsettled)
    if placement.lost:
        parts.append([_not_found(placement.lost)])
    return _note([*parts, *map(_claim, placement.lost)])


def short_note_on(spot: Spot, level: str) -> Iterator[Wordings]:
    """What matters most at these words, in that order."""
    yield [spot.label.text]
    alerts = [label for label, _ in attention_of(spot.claims) if label != spot.label]
    yield from _with_notice([(label, label.text) for label in alerts], level)
    doubts = (doubt for one in spot.sentences for doubt in one.doubts)
    for doubt in sorted(doubts, key=lambda one: labels.WORST_FIRST.index(one.label)):
        unnamed = doubt._replace(cited="A citation")
        yield [_doubt(doubt), _doubt(unnamed), f"A citation is {doubt.label.text.lower()}."]
    records = (one for claim in spot.claims for one in claim.live)
    for one in sorted(records, key=lambda one: labels.WORST_FIRST.index(one.heading.label)):
        yield [f"{_heading(one)}: {cited}" for cited in (_cited(one), one.id or "a record")]
        if one.heading.reason:
            yield [f"Reason: {one.heading.reason}.", "(The reason is not shown here.)"]
        if one.quote:
            yield [_quoted(one.quote), "(The quote is not shown here.)"]


def short_opening_note(placement: Placement, checked: Checked) -> Iterator[Wordings]:
    claims = placement.in_order()
    yield [counts_of(checked, claims).line.partition(". ")[0]]
    if placement.lost:
        yield [_not_found(placement.lost)]
    alerts = [(label, f"{label.text}: {count(len(own), 'claim')}") for label, own in attention_of(claims)]
    yield from _with_notice(alerts, checked.level)
    for claim in placement.lost:
        yield [f"Not found: {claim.name} ({claim.label.text.lower()})"]


def _with_notice(alerts: Sequence[tuple[Label, str]], level: str) -> Iterator[Wordings]:
    """Puts a retraction, contrary evidence and the notice first, where there is always room for them."""
    first = (labels.RETRACTED, labels.CONTRARY)
    yield from ([text] for label, text in alerts if label in first)
    if level == "full":
        yield [_PRIVATE]
    yield from ([text] for label, text in alerts if label not in first)


def _not_found(lost: Sequence[Claim]) -> str:
    return f"The words of {count(len(lost), 'claim')} were not found in this paper."


def _note(parts: Iterable[Iterable[str]]) -> list[str]:
    return [_NOT_TEXT.sub(" ", line) for part in parts for line in (*part, "")]


def _unsettled(one: Unsettled, is_lost: bool = False) -> Iterator[str]:
    yield f"{one.label.text}: {one.text}"
    for doubt in one.doubts:
        yield _doubt(doubt)
        if doubt.note:
            yield f"Their note: {doubt.note}"
    if is_lost:
        yield "The manuscript has this sentence, but it could not be marked here."


def _doubt(doubt: Doubt) -> str:
    return f"{doubt.cited} is {doubt.label.text.lower()}: {doubt.reason}."


def _claim(claim: Claim) -> Iterator[str]:
    importance = f" ({claim.importance})" if claim.importance else ""
    yield f"{claim.label.text} · {claim.name}{importance}: {claim.text}"
    for evidence in claim.evidence:
        yield from ("", *_evidence(evidence))


def _evidence(one: Evidence) -> Iterator[str]:
    yield f"{_heading(one)}: {_cited(one)}"
    if one.heading.reason:
        yield f"Reason: {one.heading.reason}."
    if one.checks:
        yield " · ".join(label.text for label in one.checks)
    yield from filter(None, [one.title, *(link.target or link.text for link in one.links)])
    if one.quote:
        yield _quoted(one.quote)
    if one.withdrawn:
        yield f"Withdrawn: {one.withdrawn}"
    yield from (f"{name}: {text}" for name, text in one.remarks)
    yield " · ".join([one.id, *one.history])


def _heading(one: Evidence) -> str:
    return " · ".join(filter(None, [one.heading.label.text, one.heading.relation]))


def _cited(one: Evidence) -> str:
    return ", ".join(filter(None, [one.citation, one.place]))


def _quoted(quote: Quote) -> str:
    return f"“{quote.before}{quote.focus}{quote.after}”"
