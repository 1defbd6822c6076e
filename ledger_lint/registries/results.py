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
        standing = self.standing._asdict() | {"compared": list(self.standing.compared)}
        place = {"path": self.path, "record": self.record, "line": self.line, "key": self.key}
        return {"identifier": self.standing.identifier, **standing, **place}


class Verification(NamedTuple):
    results: tuple[Result, ...]
    notes: tuple[str, ...] = ()
    is_all_silent: bool = False
    """No registry answered at all."""
    unparsed: int = 0
    """How many ledgers do not parse. The notes name them."""
    retraction_unchecked: int = 0
    """How many works a service could not be asked about, which might know of their retraction."""
    is_unfinished: bool = False
    """Time ran out. The answers so far are in the cache, so the same call goes on from there."""

    @property
    def summary(self) -> dict[str, Any]:
        """The totals. The fabrication rate counts a work once, and only if it was looked up."""
        standings = [result.standing for result in self.results]
        decided = {one.identifier for one in standings if one.tier in ("T1", "T3", "T4")} - {None}
        fabricated = {one.identifier for one in standings if one.tier == "T4"}
        return {
            "citations": len(standings),
            **tiers.totals(standings),
            "retracted": sum(one.retracted for one in standings),
            "not_found": sum(one.not_found for one in standings),
            "retraction_unchecked": self.retraction_unchecked,
            "unparsed": self.unparsed,
            "fabrication_rate": round(len(fabricated) / len(decided), 4) if decided else None,
        }

    @property
    def lacks_answers(self) -> bool:
        return bool(self.summary["unresolved"] or self.retraction_unchecked)

    def failed(self, strict: bool = False) -> bool:
        is_faulty = any(map(self.summary.get, ("T3", "T4", "retracted", "unparsed")))
        return is_faulty or (strict and bool(self.lacks_answers or self.summary["not_found"]))

    def to_json(self) -> dict[str, Any]:
        citations = [result.to_json() for result in self.results]
        return {"version": 1, "citations": citations, "summary": self.summary, "notes": list(self.notes)}
