"""Asks a person for a record, one field at a time."""

import re
from collections.abc import Sequence
from typing import Any

import click

from ledger_lint.cli import console
from ledger_lint.identifiers import DOI_LINK, bare_doi
from ledger_lint.ledger import schema
from ledger_lint.ledger.model import DEFAULT_VERSION, Ledger, page_value
from ledger_lint.text import printable

_IDENTIFIERS = ("doi", "isbn", "url", "no_identifier_reason")


class Interview:
    """Remembers the answers, so that after a refusal only the wrong one needs typing again."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._answers: dict[str, str] = {}

    def draft(self) -> dict[str, Any]:
        draft = self._claim() | self._source()
        draft["relation"] = self._choose("relation", "How the source bears on the claim", "supports")
        draft["retrieved_via"] = self._choose("retrieved_via", "How you read the source", "pdf")
        if self._ask("Could a reader dispute the claim", "yes", ("yes", "no")) == "no":
            return draft | {"contestable": False, "contestable_reason": self._ask("Why it needs no evidence")}
        page = self._ask("Printed page (Enter to leave it out)", "")
        section = "" if page else self._ask("Section (Enter to look the page up in the source)", "")
        locator = {"page": page_value(page)} if page else {"section": section} if section else None
        evidence = {"locator": locator, "quote": self._quote()}
        return draft | evidence | {"justification": self._ask("Why it bears on the claim, in your own words")}

    def name(self) -> str:
        return self._ask("Your name")

    def _claim(self) -> dict[str, Any]:
        claim = self._ask("Claim (or the id of a recorded one, such as C-0001)")
        if re.fullmatch(r"(?i)C-[0-9]+", claim):
            for record in self._ledger.live:
                if record.get("claim_id") == claim.upper():
                    fields = ("claim_id", "claim", "claim_type", "importance", "anchor")
                    return {field: record.get(field) for field in fields}
            console.say(f"The ledger has no claim {claim}.")
            return self._claim()
        kind = self._choose("claim_type", "Kind of claim", "empirical")
        exact = self._ask("Words of your text that make the claim", claim)
        return {"claim": claim, "claim_type": kind, "anchor": {"exact": exact}}

    def _source(self) -> dict[str, Any]:
        key = self._ask("Citation key")
        cited = (record for record in self._ledger.live if record.get("key") == key)
        known = next(
            (text for record in cited for field in _IDENTIFIERS if (text := record.text(field))), None
        )
        given = self._ask("DOI, ISBN or URL (or why there is none)", known)
        # A mistyped DOI goes to the `doi` field too, so that the refusal says what is wrong with it.
        if (doi := bare_doi(given)) or re.match(rf"(?i:doi:)|10\.|{DOI_LINK}", given):
            return {"key": key, "doi": doi or given}
        if isbn := re.fullmatch(r"(?i)(?:isbn:?\s*)?([0-9][0-9X -]+)", given):
            return {"key": key, "isbn": isbn[1]}
        return {"key": key, "url" if re.match(r"https?://|www\.", given) else "no_identifier_reason": given}

    def _quote(self) -> str:
        """Text pasted from a PDF has line breaks, which must not answer the next questions."""
        question = "Quote, word for word (end with an empty line)"
        earlier = self._answers.get(question)
        lines = [self._ask(question)]
        while lines[0] != earlier and (line := click.prompt("", "", show_default=False, prompt_suffix="")):
            lines.append(line.strip())
        self._answers[question] = " ".join(lines).strip()
        return self._answers[question]

    def _choose(self, field: str, question: str, default: str) -> str:
        return self._ask(
            question, default, schema.load(f"ledger-{DEFAULT_VERSION}")["properties"][field]["enum"]
        )

    def _ask(self, question: str, default: str | None = None, choices: Sequence[str] = ()) -> str:
        default = self._answers.get(question, default)
        label = f"{question} ({', '.join(choices)})" if choices else question
        label += f" [{printable(default)}]" if default else ""
        kind = click.Choice(choices, case_sensitive=False) if choices else None
        answer = click.prompt(label, default, type=kind, show_default=False, show_choices=False)
        self._answers[question] = str(answer).strip()
        return self._answers[question]
