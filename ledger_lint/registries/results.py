"""What one run of `verify` found."""

from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint.registries import tiers
from ledger_lint.registries.model import Standing


class Result(NamedTuple):
    standing: Standing
    path: str
    """From the project root; `-` for text that came from no file."""
    file: Path | None
    line: int
    record: str | None = None
    key: str | None = None
    """The citation key, in a ledger or a bibliography."""

    def to_json(self) -> dict[str, Any]:
        tier, reason, retracted, identifier = self.standing
        standing = {"identifier": identifier, "tier": tier, "reason": reason, "retracted": retracted}
        return standing | {"path": self.path, "record": self.record, "line": self.line, "key": self.key}


class Verification(NamedTuple):
    results: tuple[Result, ...]
    notes: tuple[str, ...] = ()
    is_all_silent: bool = False
    """No registry answered at all."""
    unparsed: int = 0
    """How many ledgers do not parse. The notes name them."""

    @property
    def summary(self) -> dict[str, Any]:
        """The rate counts a work once, however many records cite it, and only if it was looked up."""
        standings = [result.standing for result in self.results]
        decided = {one.identifier for one in standings if one.tier in ("T1", "T3", "T4")} - {None}
        fabricated = {one.identifier for one in standings if one.tier == "T4"}
        return {
            "citations": len(standings),
            **tiers.totals(standings),
            "retracted": sum(one.retracted for one in standings),
            "unparsed": self.unparsed,
            "fabrication_rate": round(len(fabricated) / len(decided), 4) if decided else None,
        }

    def failed(self, strict: bool = False) -> bool:
        faults = ("T3", "T4", "retracted", "unparsed", *(["unresolved"] if strict else []))
        return any(map(self.summary.get, faults))

    def to_json(self) -> dict[str, Any]:
        citations = [result.to_json() for result in self.results]
        return {"version": 1, "citations": citations, "summary": self.summary, "notes": list(self.notes)}
