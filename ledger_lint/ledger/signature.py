"""Who did something that the ledger's own fields have no room for, and when."""

from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple

from ledger_lint.ledger.model import Entry
from ledger_lint.own_files import TEXT, object_of

SIGNATURE = object_of({"by_type": {"enum": ["human", "agent"]}, "by": TEXT, "date": TEXT}, {"model": TEXT})


class Signature(NamedTuple):
    by_type: str
    by: str
    date: str
    model: str = ""

    @classmethod
    def today(cls, provenance: Mapping[str, Any]) -> "Signature":
        """Whoever is not said to be a person counts as an agent."""
        by_type = "human" if provenance.get("by_type") == "human" else "agent"
        by, model = (str(provenance.get(field) or "") for field in ("by", "model"))
        return cls(by_type, by, date.today().isoformat(), model)

    @classmethod
    def of_writer(cls, record: Entry) -> "Signature":
        """Who a record's `provenance` names. Only one that says so is shown as an agent's."""
        by_type, by, date, model = (record.text("provenance", field) or "" for field in cls._fields)
        return cls("agent" if by_type == "agent" else "human", by, date, model)

    @property
    def who(self) -> str:
        if self.by_type == "human":
            return self.by or "someone unnamed"
        kind = ", ".join(filter(None, ["AI agent", self.model]))
        return f"{self.by} ({kind})" if self.by else f"an {kind}"

    def to_json(self) -> dict[str, str]:
        return {field: text for field, text in self._asdict().items() if text or field != "model"}
