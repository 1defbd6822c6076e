"""The blank review: as data for an agent, and as commented YAML for a person."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from textwrap import wrap
from typing import Any

from ledger_lint.ledger.hashes import normal_form
from ledger_lint.ledger.model import Entry
from ledger_lint.review import guide, protocol
from ledger_lint.review.judgements import Judgements
from ledger_lint.review.pair import Background, Pair, Unsettled, marked
from ledger_lint.text.messages import printable

_PRIVATE = ("# This file holds text from the sources. Keep it private, and do not commit it.",)


def blank(fingerprint: str, records: Iterable[Entry], records_only: bool) -> dict[str, Any]:
    whole_text = {
        "criteria": {name: {"rating": None, "note": None} for name in protocol.CRITERIA},
        "lenses": dict.fromkeys(protocol.LENSES),
        "strongest_case_survives": None,
        "checklist": {name: {"answer": None, "note": None} for name in protocol.CHECKLIST},
        "findings": [],
    }
    return {
        "fingerprint": fingerprint,
        "reviewer": {"by_type": None, "by": None, "model": None},
        "records": [{"id": record.id, "support": None, "note": None} for record in records],
        **({} if records_only else whole_text),
    }


def as_yaml(
    fingerprint: str,
    pairs: Mapping[Entry, Pair],
    backgrounds: Mapping[Entry, Background],
    unsettled: Sequence[Unsettled],
    judged: Judgements,
    records_only: bool,
) -> str:
    settled = judged.total - len(pairs)
    lines = [
        "# Fill this in, in your own words, then run: ledger-lint review LEDGER --submit THIS-FILE",
        "# Put double quotation marks around a note that holds a colon or a # sign.",
        *(_PRIVATE if any(pair.context or one.text("quote") for one, pair in pairs.items()) else ()),
        f'fingerprint: "{fingerprint}"',
        "reviewer:\n  by_type: human\n  by:  # your name",
        *_unsettled(unsettled),
        "\n# Does the source back the paper's sentence? The quote stands between >>> and <<<.",
        f"# support: {', '.join(protocol.SUPPORT)}. All but the first need a note.",
    ]
    if records_only:
        lines.append("# You may leave some records blank for now.")
    if settled:
        lines.append(f"# Left out, because they were judged and have not changed: {settled:,}.")
    lines.append("records:" if pairs else "records: []")
    for record, pair in pairs.items():
        lines += _record(record, pair, backgrounds[record], judged.lapsed.get(str(record.id), ""))
    if not records_only:
        lines += _whole_text()
    return "\n".join(lines) + "\n"


def _whole_text() -> list[str]:
    return [
        f"\n# rating: {', '.join(protocol.RATINGS)}. The last two need a note.\ncriteria:",
        *_questions("Criterion", "\n    rating:\n    note:"),
        "\n# What you tried, and what you found.\nlenses:",
        *_questions("Lens", ""),
        "strongest_case_survives:  # true or false",
        f"\n# answer: {', '.join(protocol.ANSWERS)}. A fail needs a note.\nchecklist:",
        *_questions("Check", "\n    answer:\n    note:"),
        f"\n# Any other fault. kind: {', '.join(protocol.FINDING_KINDS)}.",
        '# For example: [{kind: currency, record: R-0001, note: "A larger study has since appeared."}]',
        "findings: []",
    ]


def _unsettled(citations: Sequence[Unsettled]) -> Iterator[str]:
    if citations:
        yield "\n# No review can be PASS while these are open or disputed, or any record below is."
    for one in citations:
        yield ""
        yield from _commented(
            [("Paper", one.sentence), ("State", f"{one.name} is {one.state}: {one.reason}.")]
        )


def _record(record: Entry, pair: Pair, background: Background, earlier: str) -> Iterator[str]:
    yield ""
    yield from _commented([*_comments(record, pair), *_background(background), ("Before", earlier)])
    yield f'  - id: "{record.id}"\n    support:\n    note:'


def _commented(labelled: Iterable[tuple[str, str]]) -> Iterator[str]:
    for label, text in labelled:
        for line in wrap(text, 100, initial_indent=f"{label}:".ljust(8), subsequent_indent=" " * 8):
            yield f"  # {''.join(filter(str.isprintable, printable(line)))}"


def _background(background: Background) -> Iterator[tuple[str, str]]:
    if background.state != "backed":
        yield "State", f"{background.state.title()}: {background.state_reason}."
    yield "Was", background.sentence_before or ""
    if by := background.sentence_accepted_by:
        yield "Edited", f"The changed sentence was accepted by {by.who} on {by.date}."
    if by := background.quote_changed_by:
        yield "Edited", f"The quote was changed by {by.who} on {by.date}."


def _comments(record: Entry, pair: Pair) -> Iterator[tuple[str, str]]:
    if pair.sentence:
        yield "Paper", f"{pair.sentence} ({pair.sentence_at})"
    else:
        yield "Paper", "(The record's anchor leads to no sentence.)"
    claim = record.text("claim") or ""
    if normal_form(claim) not in normal_form(pair.sentence or ""):
        yield "Claim", claim
    page = record.page and f"page {record.page}"
    yield "Source", ", ".join(filter(None, [record.text("key"), page, record.text("relation")]))
    if pair.context:
        yield "Quote", marked(**pair.context)
    else:
        yield "Quote", marked("", quote, "") if (quote := record.text("quote")) else "(There is none.)"
    yield "Why", record.text("justification") or record.text("contestable_reason") or ""
    yield "Check", " ".join(filter(None, [pair.quote_check, *pair.marks]))


def _questions(heading: str, fields: str) -> Iterator[str]:
    for name, question in guide.questions(heading).items():
        yield f"  # {question}\n  {name}:{fields}"
