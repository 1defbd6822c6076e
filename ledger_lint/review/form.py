"""The blank review: as data for an agent, and as commented YAML for a person."""

from collections.abc import Iterable, Iterator, Sequence
from textwrap import wrap
from typing import Any

from ledger_lint.ledger.model import Entry
from ledger_lint.review import guide, protocol
from ledger_lint.text import printable


def blank(fingerprint: str, records: Iterable[Entry]) -> dict[str, Any]:
    return {
        "fingerprint": fingerprint,
        "reviewer": {"by_type": None, "by": None, "model": None},
        "records": [{"id": record.id, "support": None, "note": None} for record in records],
        "criteria": {name: {"rating": None, "note": None} for name in protocol.CRITERIA},
        "lenses": dict.fromkeys(protocol.LENSES),
        "strongest_case_survives": None,
        "checklist": {name: {"answer": None, "note": None} for name in protocol.CHECKLIST},
        "findings": [],
    }


def as_yaml(fingerprint: str, records: Sequence[Entry]) -> str:
    lines = [
        "# Fill this in, in your own words, then run: ledger-lint review LEDGER --submit THIS-FILE",
        "# Put double quotation marks around a note that holds a colon or a # sign.",
        f'fingerprint: "{fingerprint}"',
        "reviewer:\n  by_type: human\n  by:  # your name",
        f"\n# support: {', '.join(protocol.SUPPORT)}. All but the first need a note.",
        "records:" if records else "records: []",
        *(line for record in records for line in _record(record)),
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
    return "\n".join(lines) + "\n"


def _record(record: Entry) -> Iterator[str]:
    about = f"{record.text('claim')} ({record.text('key')}, {record.text('relation')})"
    for line in wrap(about, 100):
        yield f"  # {''.join(filter(str.isprintable, printable(line)))}"
    yield f'  - id: "{record.id}"\n    support:\n    note:'


def _questions(heading: str, fields: str) -> Iterator[str]:
    for name, question in guide.questions(heading).items():
        yield f"  # {question}\n  {name}:{fields}"
