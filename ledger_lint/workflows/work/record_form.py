"""A record in the making: what a person has answered so far, and the draft that it gives."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from ledger_lint.identifiers import DOI_LINK, bare_doi
from ledger_lint.ledger import schema
from ledger_lint.ledger.model import DEFAULT_VERSION, IDENTIFIER_FIELDS, Entry, Record, page_value
from ledger_lint.manuscript.claims.anchors import Anchor

_CHOSEN_FROM = {"type": "claim_type", "relation": "relation", "read": "retrieved_via"}
_ANSWER_FOR = {
    **{field: name for name, field in _CHOSEN_FROM.items()},
    **dict.fromkeys(IDENTIFIER_FIELDS, "identifier"),
    "claim_id": "claim",
    "locator": "page",
    "quote_hash": "quote",
    "justification": "why",
    "contestable_reason": "reason",
}
_NO_IDENTIFIER = "The bibliography gives none."


class RecordForm:
    def __init__(self, started: Record, same_claim: Record | None) -> None:
        """`same_claim` is a record that backs this sentence with another passage."""
        self._anchor = Anchor.of(started.get("anchor")) or Anchor()
        self._other_places: Record = {}
        self.same_claim = same_claim
        self.asked: set[str] = set()
        shared = same_claim or {}
        self.answers: dict[str, str] = {
            "claim": shared.get("claim") or started.get("claim") or self._anchor.exact,
            "type": shared.get("claim_type") or "empirical",
            "anchor": self._anchor.exact,
            "key": started["key"],
            "identifier": next((started[one] for one in IDENTIFIER_FIELDS if one in started), _NO_IDENTIFIER),
            "read": "pdf",
            "relation": "supports",
        }

    @property
    def is_contestable(self) -> bool:
        return "reason" not in self.answers

    @property
    def has_marker(self) -> bool:
        return bool(self._anchor.marker)

    def take_place_of(self, record: Entry) -> None:
        """For the quote of another record: where that one was read, and how."""
        parts = (part for part in ("figure", "table") if record.get("locator", part))
        self._other_places = {part: record.data["locator"][part] for part in parts}
        self.answers["read"] = record.text("retrieved_via") or self.answers["read"]

    def set_quote(self, quote: str, page: str | None = None, section: str | None = None) -> None:
        self._other_places = {}
        self.answers.pop("reason", None)
        self.answers |= {"quote": quote, "page": page or "", "section": section or ""}

    def waive_evidence(self, reason: str) -> None:
        for name in ("quote", "page", "section", "why"):
            self.answers.pop(name, None)
        self.answers |= {"relation": "background", "read": "human", "reason": reason}

    def shown(self) -> Iterator[tuple[str, str]]:
        """The answers worth a last look, each after its name."""
        for name in ("claim", "quote", "page", "section", "relation", "why", "reason"):
            if answer := self.answers.get(name):
                yield name, answer

    def at_fault(self, fields: Iterable[str]) -> list[str]:
        """The answers behind these fields of a record."""
        names = (_ANSWER_FOR.get(top, top) for top in (field.partition(".")[0] for field in fields))
        return [name for name in dict.fromkeys(names) if name in self.answers]

    def draft(self) -> dict[str, Any]:
        answers = self.answers
        anchor = self._anchor if answers["anchor"] == self._anchor.exact else Anchor(answers["anchor"])
        draft: Record = {
            "claim": answers["claim"],
            "anchor": anchor.to_json(),
            "key": answers["key"],
            **_identifier_field(answers["identifier"]),
            **{field: answers[name] for name, field in _CHOSEN_FROM.items()},
        }
        if self.same_claim and self.same_claim.get("claim") == answers["claim"]:
            draft |= {
                field: self.same_claim.get(field) for field in ("claim_id", "importance", "importance_reason")
            }
        if not self.is_contestable:
            return draft | {"contestable": False, "contestable_reason": answers["reason"]}
        places = {"page": answers["page"] and page_value(answers["page"]), "section": answers["section"]}
        locator = {name: place for name, place in places.items() if place != ""} | self._other_places or None
        return draft | {"locator": locator, "quote": answers["quote"], "justification": answers.get("why")}


def choices_for(name: str) -> list[str]:
    """The answers that the format allows. None are listed where any text will do."""
    fields = schema.load(f"ledger-{DEFAULT_VERSION}")["properties"]
    return list(fields[_CHOSEN_FROM[name]]["enum"]) if name in _CHOSEN_FROM else []


def _identifier_field(typed: str) -> dict[str, str]:
    """The field of a record that this answer belongs in, with its value."""
    # A mistyped DOI goes to the `doi` field too, so that the refusal says what is wrong with it.
    if (doi := bare_doi(typed)) or re.match(rf"(?i:doi:)|10\.|{DOI_LINK}", typed):
        return {"doi": doi or typed}
    if isbn := re.fullmatch(r"(?i)(?:isbn:?\s*)?([0-9][0-9X -]+)", typed):
        return {"isbn": isbn[1]}
    return {"url" if re.match(r"https?://|www\.", typed) else "no_identifier_reason": typed}
