"""Finding and validating records, without changing them."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from ledger_lint import files
from ledger_lint.checks.ledger.rules import LedgerInput, check_ledger, required
from ledger_lint.document import render
from ledger_lint.document.model import format_of, parse_text
from ledger_lint.engine.run import check_content
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.findings import Finding, Problem
from ledger_lint.ledger.model import Entry, Ledger, Record
from ledger_lint.project import policy
from ledger_lint.project.loading import Subject
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.store import write
from ledger_lint.store.records import related
from ledger_lint.store.records.adding import as_ledger, record_by_id


class RecordFilter(NamedTuple):
    """The filters combine."""

    claim_id: str | None = None
    key: str | None = None
    text: str | None = None
    missing_evidence: bool = False
    include_withdrawn: bool = False
    id: str | None = None

    def finds(self, record: Entry, level: str) -> bool:
        return (
            self.id in (None, record.get("id"))
            and self.claim_id in (None, record.get("claim_id"))
            and self.key in (None, record.get("key"))
            and (not self.text or _folded(self.text) in _folded(record.text("claim") or ""))
            and (not self.missing_evidence or bool(required.lacking_evidence(record, level)))
        )


class Validation(NamedTuple):
    errors: list[str]
    warnings: list[str]


def _folded(text: str) -> str:
    return " ".join(normalize("NFKC", text).casefold().split())


def find_records(file: Path, search: RecordFilter, options: Options) -> list[Entry]:
    project, subject = write.read(file, options)
    return matching(project, as_ledger(subject), search)


def matching(project: Project, ledger: Ledger, search: RecordFilter) -> list[Entry]:
    level = project.level_of(ledger)
    pool = ledger.records if search.include_withdrawn else ledger.live
    return [record for record in pool if search.finds(record, level)]


def get_record(file: Path, id: str, options: Options) -> Entry:
    return record_by_id(as_ledger(write.read(file, options)[1]), id)


def validate_ledger(file: Path, options: Options, name_of: Callable[[Path], str] = str) -> Validation:
    """By the ledger rules. A ledger that does not parse is invalid, not refused."""
    if not os.path.isfile(file):
        raise LedgerLintError(f"cannot read {files.display_name(file)}: there is no such file")
    project = Project.of(file, options)
    subject = project.load(file, forced=True) if format_of(file) else None
    if subject is None:
        raise Refused(f"{file.name} is not a ledger: its name must end in .jsonl, .json or .yaml.")
    others = [
        as_ledger(write.read(one, options).subject) for one in related.with_related([file], options)[1:]
    ]
    across = related.problems_among(as_ledger(subject), others, name_of) if others else ()
    findings = findings_in(project, subject)
    return Validation(
        [*(finding.sentence_with_line() for finding in findings if finding.severity == "error"), *across],
        [finding.sentence_with_line() for finding in findings if finding.severity == "warning"],
    )


def findings_in(project: Project, subject: Subject) -> list[Finding]:
    problems = policy.unwaived(project, check_content(project, subject))
    return sorted((policy.to_finding(project, one) for one in problems), key=lambda one: one.line)


def validate_record(record: Record) -> Validation:
    """One whole record on its own: of version 0.5.0 if it has an `evidence_type`, else of 0.4.0."""
    return _validate_excerpt([record])


def errors_in_header(header: Record) -> list[str]:
    return _validate_excerpt({"ledger": header, "records": []}).errors


def _validate_excerpt(value: object) -> Validation:
    try:
        text = render.new_text(value, "json")
    except (ValueError, RecursionError):
        return Validation(["It holds NaN or something else that is not JSON."], [])
    ledger = Ledger(parse_text(Path("record.json"), text, "json"))
    outcomes = check_ledger(LedgerInput(ledger, is_excerpt=True))
    validation = Validation([], [])
    for problem in (
        outcome for outcome in outcomes if isinstance(outcome, Problem) and outcome.rule.on_by_default
    ):
        is_error = (problem.severity or problem.rule.severity) == "error"
        sentence = f"{problem.message} {problem.help} [{problem.rule.name}]"
        (validation.errors if is_error else validation.warnings).append(sentence)
    return validation
