"""What one run of `verify` found."""

from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint.registries import tiers
from ledger_lint.registries.model import Cited, Fault, Standing


class Result(NamedTuple):
    standing: Standing
    path: str
    """From the project root; `-` for text that came from no file."""
    file: Path | None
    line: int
    record: str | None = None
    key: str | None = None
    """The citation key, in a ledger or a bibliography."""
    name: str = ""
    """What a waiver calls it."""
    ledger: str | None = None
    """The ledger whose settings can hold that waiver."""
    waived: tuple[Fault, ...] = ()
    cited: Cited = Cited()

    @property
    def outstanding(self) -> list[Fault]:
        return [fault for fault in self.standing.faults if fault not in self.waived]

    def to_json(self) -> dict[str, Any]:
        standing = self.standing._asdict() | {"compared": list(self.standing.compared)}
        place = {"path": self.path, "record": self.record, "line": self.line, "key": self.key}
        return {"identifier": self.standing.identifier, **standing, **place, "waived": list(self.waived)}


class Unread(NamedTuple):
    """References that were not looked up, because they could not be read."""

    note: str
    path: str
    references: int = 0
    """How many they are. 0 for a part of a file that may hold any number."""
    key: str | None = None
    ledger: str | None = None
    """The ledger whose settings can hold a waiver."""
    is_waived: bool = False

    @property
    def name(self) -> str:
        """What a waiver calls it."""
        return self.key or self.path


class Verification(NamedTuple):
    results: tuple[Result, ...]
    notes: tuple[str, ...] = ()
    """Those of `unread` are among them."""
    unread: tuple[Unread, ...] = ()
    is_all_silent: bool = False
    """No registry answered at all."""
    unparsed: int = 0
    """How many ledgers do not parse. The notes name them."""
    is_unfinished: bool = False
    """Time ran out. The answers so far are in the cache, so the same call goes on from there."""

    @property
    def outstanding(self) -> Counter[str]:
        """How much there is of each thing that fails the run. What is waived does not count."""
        counts = Counter[str](fault for result in self.results for fault in result.outstanding)
        unread = [one.references for one in self.unread if not one.is_waived]
        return counts + Counter(unread=sum(unread), unread_parts=unread.count(0), unparsed=self.unparsed)

    @property
    def summary(self) -> dict[str, Any]:
        """The totals. The fabrication rate counts a work once, and only if it was looked up."""
        standings = [result.standing for result in self.results]
        decided = {one.identifier for one in standings if one.tier in ("T1", "T3", "T4")} - {None}
        fabricated = {one.identifier for one in standings if one.tier == "T4"}
        waived_unread = sum(one.references or 1 for one in self.unread if one.is_waived)
        return {
            "citations": len(standings),
            **tiers.totals(standings),
            "retracted": sum(one.retracted for one in standings),
            "not_found": sum(one.not_found for one in standings),
            "retraction_unchecked": len({one.identifier for one in standings if one.retraction_unchecked}),
            "unread": sum(one.references for one in self.unread),
            "unparsed": self.unparsed,
            "waived": sum(bool(result.waived) for result in self.results) + waived_unread,
            "outstanding": dict(self.outstanding),
            "fabrication_rate": round(len(fabricated) / len(decided), 4) if decided else None,
        }

    def failed(self, strict: bool = False) -> bool:
        return bool(self.outstanding or (strict and self.summary["retraction_unchecked"]))

    def to_json(self) -> dict[str, Any]:
        citations = [result.to_json() for result in self.results]
        return {"version": 1, "citations": citations, "summary": self.summary, "notes": list(self.notes)}
