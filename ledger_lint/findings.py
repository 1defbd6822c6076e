"""What rules yield (`Problem`, `Skipped`, `Fix`, `Tally`) and what a run reports (`Report`)."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol

Severity = Literal["error", "warning"]
KeyPath = tuple[str | int, ...]


class Rule(NamedTuple):
    name: str
    family: str
    summary: str
    manual: str
    """Markdown: why it matters and what to do. The one source for every place that explains the rule."""
    severity: Severity = "error"
    on_by_default: bool = True
    blocks_other_rules: bool = False
    """What it reports keeps other rules from seeing the whole file. That is said even when it is off."""
    applies_settings_itself: bool = False
    """A change to the settings could silence it, so its check applies the settings itself."""
    depends_on: str | None = None
    """Another rule's name. Whatever that rule could not check, this one could not either."""
    is_open_work: bool = False
    """It reports what nobody has done yet, not what is wrong. Only that can go in the baseline."""

    @property
    def default(self) -> str:
        return self.severity if self.on_by_default else "off"


class Span(NamedTuple):
    """Lines and columns count from 1; the end is exclusive."""

    line: int
    column: int
    end_line: int
    end_column: int


class Place(Protocol):
    """Somewhere in a file. The span is worked out only if the problem is reported."""

    @property
    def file(self) -> Path: ...

    def span(self) -> Span: ...


class Point(NamedTuple):
    """A place whose position is already known."""

    file: Path
    line: int = 1
    column: int = 1
    length: int = 1

    def span(self) -> Span:
        return Span(self.line, self.column, self.line, self.column + self.length)


class Fix(NamedTuple):
    """A value to put at a key path. A `safe` fix cannot hide a fault; a hash that overwrites can."""

    file: Path
    path: KeyPath
    value: Any
    record: str | None
    field: str
    old: str | None = None
    """The value that it replaces, fit to print."""
    is_hash: bool = False
    safe: bool = True
    only_quotes: bool = False
    """The text stays and gains quotation marks. It may be source text, so it is not printed."""


class Problem(NamedTuple):
    rule: Rule
    place: Place
    message: str
    help: str
    record: str | None = None
    field: str | None = None
    fix: Fix | None = None
    key: str | None = None
    """What the baseline counts it under when it has no record, such as a citation key."""
    lacks: tuple[str, ...] = ()
    """The missing fields, where one problem lists several."""
    severity: Severity | None = None
    """Overrides the rule's default."""
    citations: int = 0
    """How many of the manuscript's citations it leaves uncovered."""
    ledger: Path | None = None
    """The ledger whose `ignore` setting applies, when the place is in another file."""
    wording: str = ""
    """A digest of the text at fault, where the baseline excuses only that very text."""


class Skipped(NamedTuple):
    """Something that a rule could not check."""

    rule: Rule
    file: Path
    reason: str
    records: Iterable[str | None] = ()
    citations: int = 0
    """How many places in a manuscript it stands for, if they look like citations."""
    is_minor: bool = False
    """Nothing rests on it and nobody can mend it. It is listed, but neither summed up nor required."""


class Tally(NamedTuple):
    """Extra fields for the summary, with a `str.format` phrase for the summary line.

    Over a run, numbers under one name add up and mappings merge.
    """

    values: Mapping[str, Any]
    phrase: str = ""


Outcome = Problem | Skipped | Fix | Tally


class Finding(NamedTuple):
    rule: str
    severity: Severity
    path: str
    line: int
    column: int
    record: str | None
    field: str | None
    message: str
    help: str
    fixable: bool
    end_line: int
    end_column: int
    file: Path

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if name != "file"}

    def sentence(self) -> str:
        """The finding without its position, for a refusal or a tool's reply."""
        return f"{f'{self.record}: ' if self.record else ''}{self.message} {self.help} [{self.rule}]"

    def sentence_with_line(self) -> str:
        return f"line {self.line}: {self.sentence()}"


class NotChecked(NamedTuple):
    rule: str
    path: str
    reason: str
    records: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        return {**self._asdict(), "records": list(self.records)}


class Change(NamedTuple):
    """A fix that was made, or that `--diff` would make."""

    path: str
    fix: Fix

    def to_json(self) -> dict[str, Any]:
        fix = self.fix
        new = None if fix.only_quotes else fix.value
        return {"path": self.path, "record": fix.record, "field": fix.field, "old": fix.old, "new": new}


class Report(NamedTuple):
    findings: tuple[Finding, ...]
    not_checked: tuple[NotChecked, ...]
    summary: Mapping[str, Any]
    phrases: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    changes: tuple[Change, ...] = ()
    unchecked_phrases: tuple[str, ...] = ()
    """`not_checked` in a few plain words."""
    inputs: frozenset[Path] = frozenset()
    """The files that the run read."""
    is_all_settled: bool = True
    """Every citation was read and is backed or vouched for, and every quote is confirmed."""

    def failed(self, strict: bool = False) -> bool:
        found_nothing = not self.summary["ledgers"]
        return bool(self.summary["errors"] or (strict and (self.summary["warnings"] or found_nothing)))

    def to_json(self) -> dict[str, Any]:
        return {
            "version": 1,
            "findings": [finding.to_json() for finding in self.findings],
            "not_checked": [entry.to_json() for entry in self.not_checked],
            "summary": dict(self.summary),
            "changes": [change.to_json() for change in self.changes],
            "notes": list(self.notes),
        }
