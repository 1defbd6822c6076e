"""Asks a person for a record, one field at a time."""

import re
from collections.abc import Sequence
from typing import Any

from ledger_lint.cli import console, prompts
from ledger_lint.ledger.model import IDENTIFIER_FIELDS, Ledger, page_value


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
        locator: dict[str, Any] | None
        if page:
            locator = {"page": page_value(page)}
        else:
            section = self._ask("Section (Enter to look the page up in the source)", "")
            locator = {"section": section} if section else None
        evidence = {"locator": locator, "quote": self._quote()}
        return draft | evidence | {"justification": self._ask("Why it bears on the claim, in your own words")}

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
            (text for record in cited for field in IDENTIFIER_FIELDS if (text := record.text(field))), None
        )
        return {
            "key": key,
            **prompts.identifier_field(self._ask("DOI, ISBN or URL (or why there is none)", known)),
        }

    def _quote(self) -> str:
        earlier, first = self._answers.get(prompts.QUOTE_QUESTION), self._ask(prompts.QUOTE_QUESTION)
        quote = self._answers[prompts.QUOTE_QUESTION] = (
            first if first == earlier else prompts.with_further_lines(first)
        )
        return quote

    def _choose(self, field: str, question: str, default: str) -> str:
        return self._ask(question, default, prompts.choices_for(field))

    def _ask(self, question: str, default: str | None = None, choices: Sequence[str] = ()) -> str:
        self._answers[question] = prompts.ask(question, self._answers.get(question, default), choices)
        return self._answers[question]
