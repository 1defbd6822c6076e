"""A manuscript with the records that stand for it, wherever each of them is kept."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ledger_lint import files
from ledger_lint.checks.manuscript.other_branches import records_of_other_branches
from ledger_lint.checks.manuscript.report import CoverageReport, coverage_report, current_records
from ledger_lint.checks.sources.quote_lookup import ask
from ledger_lint.errors import LedgerLintError
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.manuscript.claims.coverage import Coverage
from ledger_lint.project.exports import original_name
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.project.pairing import pairing_of, stand_in
from ledger_lint.sources.verdict import Context
from ledger_lint.store import write
from ledger_lint.store.records import adding


class Paper(NamedTuple):
    project: Project
    report: CoverageReport
    live: dict[Entry, Ledger]
    """Each record once: as git has it, or else as only a private ledger does."""
    withdrawn: dict[Entry, Ledger]
    stamps: dict[Path, str]
    """Of the manuscript's files and the ledgers, as they were read."""

    @classmethod
    def of(cls, project: Project, main: Path) -> "Paper":
        report = coverage_report(project, main)
        live: dict[tuple[str, str], tuple[Entry, Ledger]] = {}
        withdrawn = live.copy()
        for ledger in dict.fromkeys([*report.counted, *project.ledgers_of(main)]):
            name = original_name(project, ledger)
            export = stand_in(project, ledger)
            elsewhere = records_of_other_branches(project, ledger, export) if export else ()
            for record in (
                one for one in current_records(project, ledger) if one.id and one.id not in elsewhere
            ):
                live.setdefault((name, str(record.id)), (record, ledger))
            gone = (one for one in ledger.records if one.id and one.withdrawn)
            withdrawn |= {(name, str(record.id)): (record, ledger) for record in gone}
        gone_for_good = (pair for name, pair in withdrawn.items() if name not in live)
        read = (*report.coverage.manuscript.files, *(ledger.file for ledger in project.ledgers_of(main)))
        return cls(project, report, dict(live.values()), dict(gone_for_good), _stamps(read))

    @property
    def is_current(self) -> bool:
        """False once one of its files was saved."""
        return _stamps(self.stamps) == self.stamps

    def as_it_is_now(self) -> "Paper":
        if self.is_current:
            return self
        project = Project(self.project.root, self.project.options, self.project.paths)
        return Paper.of(project, self.coverage.manuscript.main)

    @property
    def coverage(self) -> Coverage:
        return self.report.coverage

    def ledger_of(self, record: Entry) -> Ledger:
        return self.live.get(record) or self.withdrawn[record]

    def home_of(self, record: Entry) -> Path:
        """The ledger to name in a write that changes this record."""
        return self.project.root / original_name(self.project, self.ledger_of(record))

    def quote_of(self, record: Entry) -> str | None:
        """For a record of an export, that of its original, or else the passage that has its hash."""
        ledger = self.ledger_of(record)
        if not (ledger.is_redacted and record.text("quote_hash")):
            return record.text("quote")
        original = self.project.original_of(ledger)
        for own, twin in pairing_of(self.project, original, ledger).twins.items() if original else ():
            if twin is record and own.get("quote_hash") == record.get("quote_hash"):
                return own.text("quote")
        answer = ask(self.project, ledger, [record], with_context=True).get(record)
        return Context(*answer.verdict.context).passage if answer and answer.verdict.context else None


def _stamps(paths: Iterable[Path]) -> dict[Path, str]:
    return {file: files.fingerprint(file) for file in paths}


def open_paper(file: Path, options: Options) -> tuple[Paper, Ledger]:
    """That of a ledger. Where no sentence is remembered, the last commit supplies it."""
    project, subject = write.read(file, options._replace(since=options.since or "HEAD"))
    ledger = adding.as_ledger(subject)
    if (work := project.works.locate(ledger)).file is None:
        raise LedgerLintError(f"cannot read the manuscript: {work.why_not}.")
    return Paper.of(project, work.file), ledger
