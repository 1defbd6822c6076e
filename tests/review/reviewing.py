"""A reviewer who finds no fault unless told to, and registries that have already answered."""

import json

from ledger_lint.registries import lock
from ledger_lint.registries.model import Answer, Facts, Work
from ledger_lint.review import protocol
from tests.support import QUOTE, header, record

LEDGER = "evidence.ledger.jsonl"
LOG = f"{LEDGER}.reviews"
PAPER = "# Orchids\n\nGrazing brings flowering forward.\n"
SOURCE = "sources/orchids2020.txt"
HEAD = header(work={"title": "Orchids", "type": "manuscript", "location": "paper.md"})
HARM = [{"kind": "harm", "note": "It tells readers to graze a protected site."}]


def looked_up(folder, real=("10.1234/orchids",), denied=(), retracted=()):
    answers = {f"doi:{doi}": Answer("doi.org", "2026-02-01") for doi in denied}
    for doi in (*real, *retracted):
        work = Work((f"doi:{doi}",), ("Orchids under grazing",), retracted=doi in retracted)
        answers[f"doi:{doi}"] = Answer("Crossref", "2026-02-01", work)
    folder.write("ledger-lint.lock", lock.render(Facts(answers, {})))


def ready(folder, records=None, name=LEDGER, **facts):
    folder.write("paper.md", PAPER)
    folder.write(SOURCE, f"{QUOTE}.\n")
    folder.ledger(name, [record()] if records is None else records, HEAD)
    looked_up(folder, **facts)
    return folder


def filled(form, **changes):
    return {
        **form,
        "reviewer": {"by_type": "human", "by": "A reader"},
        "records": [{**one, "support": "faithful"} for one in form["records"]],
        "criteria": {name: {"rating": "excellent"} for name in protocol.CRITERIA},
        "lenses": dict.fromkeys(protocol.LENSES, "I looked, and found nothing."),
        "strongest_case_survives": True,
        "checklist": {name: {"answer": "pass"} for name in protocol.CHECKLIST},
        **changes,
    }


def answers(folder, name=LEDGER, **changes):
    packet = folder.run("review", name, "--packet")
    assert packet.status == 0, packet.err
    return filled(packet.json["form"], **changes)


def send(folder, review, name=LEDGER):
    return folder.run("review", name, "--submit", "-", "--format", "json", stdin=json.dumps(review))


def submit(folder, name=LEDGER, **changes):
    result = send(folder, answers(folder, name, **changes), name)
    assert result.out, result.err
    return result.json


def review_rules(folder, *arguments):
    return [rule for rule in folder.rules(*arguments) if rule.startswith("review-")]
