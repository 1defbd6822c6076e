"""Follows each ledger and record from an earlier commit to today."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from ledger_lint.checks.history import rules as rules
from ledger_lint.document.model import format_of
from ledger_lint.git import revisions
from ledger_lint.ledger.matching import Matches, match_moved, match_records
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.memo import computed_once
from ledger_lint.project import loading
from ledger_lint.project.change import Base
from ledger_lint.project.model import Project


class Lineage:
    """One ledger of the earlier commit, and what became of it."""

    def __init__(self, old: Ledger, new: Ledger | None, matches: Matches) -> None:
        self.old = old
        self.new = new
        """Today's version, under whatever name. None if the file is gone or no longer a ledger."""
        self.matches = matches
        """Includes the records that moved to other ledgers."""

    @property
    def file(self) -> Path:
        return (self.new or self.old).file

    @property
    def missing(self) -> list[Entry]:
        return [record for record in self.old.records if record not in self.matches]


class Comparison:
    def __init__(self, project: Project, base: Base) -> None:
        self._project, self.base = project, base
        self._linted = {ledger.file for ledger in project.ledgers}
        self.unreadable: list[Path] = []
        """Ledgers whose earlier version could not be read, or not all of it."""
        self._all = list(self._changed_ledgers())
        for lineage in self._all:
            if not project.tree.has(lineage.old.file):
                self._follow_rename(lineage)
        for lineage in self._all:
            if missing := lineage.missing:
                lineage.matches |= match_moved(missing, self._unclaimed(lineage.old))
        self.lineages = [
            one for one in self._all if project.is_in_run(one.file) or project.is_in_run(one.old.file)
        ]

    def added(self) -> list[Entry]:
        return [record for record in self._unclaimed() if record.document.file in self._linted]

    def rewrites(self) -> Iterator[tuple[Entry, str, str]]:
        """Today's record, the field, and what was done to it."""
        for lineage in self.lineages:
            for old, new in lineage.matches.items():
                if old.data != new.data:
                    home = self._load(new.document.file)
                    is_redacted = lineage.old.is_redacted or bool(home and home.is_redacted)
                    yield from ((new, *change) for change in rules.rewrites(old, new, is_redacted))

    def _changed_ledgers(self) -> Iterator[Lineage]:
        project = self._project
        for changed in (one for one in self.base.changed if one.old.is_file and format_of(one.name)):
            if not (file := project.root / changed.name).is_relative_to(project.boundary):
                continue
            data = project.objects.data(changed.old.id)
            new = self._load(file)
            is_declared = new is not None or project.is_declared(file)
            old = loading.as_ledger(file, data or b"", is_declared)
            is_readable = data is not None and (old is None or old.is_whole or not data.strip())
            if (old or is_declared) and not is_readable and project.is_in_run(file):
                self.unreadable.append(file)
            if old:
                yield Lineage(
                    old, new, match_records(old.records, new.records, trust_ids=True) if new else {}
                )

    def _load(self, file: Path) -> Ledger | None:
        subject = self._project.load(file) if self._project.tree.has(file) else None
        return subject if isinstance(subject, Ledger) else None

    @cached_property
    def _newcomers(self) -> list[Ledger]:
        """The ledgers that git will have, and that the earlier commit has no file for."""
        project = self._project
        earlier = revisions.items_at(project.root, self.base.commit) or {}
        return [
            ledger
            for ledger in filter(project.is_shared, project.visible)
            if project.name(ledger.file) not in earlier
        ]

    def _follow_rename(self, lineage: Lineage) -> None:
        """Git's own rename detection goes by lines, and so misses a change of format."""
        old, taken = lineage.old, {one.new for one in self._all}
        for ledger in self._newcomers:
            is_same_kind = (ledger.level is None) == (old.level is None)
            if ledger in taken or not (is_same_kind or self._has_private_original(ledger)):
                continue
            matches = match_records(old.records, ledger.records, trust_ids=True)
            is_namesake = ledger.file.with_suffix("") == old.file.with_suffix("") and not lineage.new
            if is_namesake or (
                len(matches) > len(lineage.matches) and match_records(old.records, ledger.records)
            ):
                lineage.new, lineage.matches = ledger, matches

    def _has_private_original(self, export: Ledger) -> bool:
        """When a tracked ledger is made private, its export takes its place in git."""
        original = self._project.settings_for(export).export_of
        return original is not None and original in self._project.candidates.private

    def _unclaimed(self, origin: Ledger | None = None) -> list[Entry]:
        """The records that are new in their ledger, and so may have moved there from `origin`.

        A record that left a working ledger has not moved just because an export still holds it.
        """
        claimed = {record for lineage in self._all for record in lineage.matches.values()}
        ledgers = dict.fromkeys([*(one.new for one in self._all if one.new), *self._newcomers])
        homes = [one for one in ledgers if origin is None or (one.level is None) == (origin.level is None)]
        return [record for ledger in homes for record in ledger.records if record not in claimed]


@computed_once
def comparison_with(project: Project, base: Base) -> Comparison:
    return Comparison(project, base)
