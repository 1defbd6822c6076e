"""Asks at a terminal for one answer of a record's form."""

from ledger_lint.cli import given
from ledger_lint.workflows.work.record_form import RecordForm, choices_for

_QUESTIONS = {
    "claim": "The claim",
    "type": "Kind of claim",
    "anchor": "Words of your text that make the claim",
    "key": "Citation key",
    "identifier": "DOI, ISBN or URL (or why there is none)",
    "page": "Printed page (or - if there is none)",
    "section": "Section",
    "read": "How you read the source",
    "relation": "How the passage bears on the claim",
    "why": "Why, in your own words",
    "reason": "Why the claim needs no evidence",
}


def ask(form: RecordForm, name: str) -> None:
    form.asked.add(name)
    answer = given.ask(_QUESTIONS[name], form.answers.get(name) or None, choices_for(name))
    form.answers[name] = "" if name == "page" and answer == "-" else answer
    if name == "page" and not (form.answers["page"] or form.answers.get("section")):
        ask(form, "section")
