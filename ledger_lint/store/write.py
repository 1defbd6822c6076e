"""The one write path: lock, read, edit by splice, run the ledger rules, replace atomically."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint import files
from ledger_lint.document import render, splice
from ledger_lint.document.model import Document, ValuePlace, format_of, keep_parsed, parse_text
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.findings import Finding, KeyPath, Problem
from ledger_lint.ledger.recognise import NAMED_LEDGER
from ledger_lint.project import loading, policy
from ledger_lint.project.loading import Subject
from ledger_lint.project.model import Project, absolute
from ledger_lint.project.options import Options

_ATTEMPTS = 5
_MOST_REASONS = 100


class Edit(NamedTuple):
    value: Any
    """The whole document's new value. Build it by copying (`values.with_values`), never by mutating."""
    requote: Collection[KeyPath] = ()
    may_reveal: bool = False
    """Mending one fault in a record may bring its next one to light, and that is no reason to refuse."""


class Written(NamedTuple):
    project: Project
    subject: Subject
    """The file as it now is."""
    warnings: tuple[Finding, ...]
    """Those that the write brought in."""


def read(file: Path, options: Options | None = None) -> tuple[Project, Subject]:
    """A file that is ours and parses, for commands that read or change its records."""
    file, name = absolute(file), files.display_name(absolute(file))
    if not os.path.isfile(file):
        raise LedgerLintError(f"cannot read {name}: there is no such file")
    if format_of(file) is None:
        raise Refused(f"{name} is not a ledger: its name must end in .jsonl, .json or .yaml.")
    project = Project.of(file, options)
    subject = project.load(file, forced=True)
    if subject is None:
        raise Refused(f"{name} lies outside the allowed folder.")
    if not (loading.is_ours(subject) or _is_declared_and_blank(project, subject)):
        raise Refused(f"{name} is not an evidence ledger, so it is left alone.")
    if subject.document.faults:
        faults = [one for one in loading.check_subject(project, subject) if isinstance(one, Problem)]
        findings = [policy.to_finding(project, one) for one in faults if one.rule.family == "File"]
        reasons = [f"line {finding.line}: {finding.sentence()}" for finding in findings[:_MOST_REASONS]]
        raise Refused(f"{name} does not parse; mend it first.", reasons)
    return project, subject


def _is_declared_and_blank(project: Project, subject: Subject) -> bool:
    """A ledger with no header and no record yet can only be known by its name."""
    is_declared = (
        NAMED_LEDGER.search(subject.file.name) or project.name(subject.file) in project.settings.ledgers
    )
    return bool(is_declared) and subject.document.value in (None, [])


def edit(
    file: Path,
    change: Callable[[Project, Subject], Edit],
    options: Options | None = None,
    dry_run: bool = False,
) -> Written:
    """Apply `change` to the file as it is under the lock. Raises `Refused` if that would add an error.

    `change` runs again if an editor saved the file meanwhile, so it must have no other effect.
    """
    for _ in range(_ATTEMPTS):
        with files.locked(file):
            project, before = read(file, options)
            wanted = change(project, before)
            document = splice.rewrite(before.document, wanted.value, wanted.requote)
            written = vet(project, document, before, wanted.may_reveal)
            if dry_run or document is before.document:
                return written
            if files.replace_atomically(file, document.to_bytes(), if_still=before.document.to_bytes()):
                keep_parsed(document)
                return written
    raise Refused(f"{file.name} keeps changing while it is being written; try again.")


def create(
    file: Path, value: Any, options: Options | None = None, may_replace: Callable[[Path], bool] | None = None
) -> Written:
    """Write a new file in the format that its name asks for. For JSON Lines, `value` lists the lines."""
    file = absolute(file)
    if (format := format_of(file)) is None:
        raise Refused(f"The name {file.name} must end in .jsonl, .json or .yaml.")
    try:
        document = parse_text(file, render.new_text(value, format), format)
        data = document.to_bytes()
    except (ValueError, TypeError, RecursionError):
        raise Refused("The new values hold NaN, half a surrogate pair or something else not JSON.") from None
    written = vet(Project.of(file, options), document)
    write_new(file, data, may_replace)
    return written


def write_new(file: Path, data: bytes, may_replace: Callable[[Path], bool] | None = None) -> None:
    """Write any file, unless one is there already that `may_replace` does not give up."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise LedgerLintError(
            f"cannot write {files.display_name(absolute(file))}: {error.strerror}"
        ) from None
    with files.locked(file):
        if os.path.lexists(file) and not (may_replace and may_replace(file)):
            raise Refused(f"{files.display_name(absolute(file))} already exists, and was left alone.")
        files.replace_atomically(file, data)


def vet(
    project: Project, document: Document, before: Subject | None = None, may_reveal: bool = False
) -> Written:
    """Run the ledger rules on new content, and refuse it if it has an error that `before` had not."""
    after = loading.interpret(document)
    project.remember(after)
    problems = policy.standing(project, loading.check_subject(project, after))
    if problems and before:
        project.remember(before)
        old = policy.standing(project, loading.check_subject(project, before))
        project.remember(after)
        problems = list(_added(problems, after, old, before, may_reveal))
    findings = [policy.to_finding(project, problem) for problem in problems]
    if errors := [finding.sentence() for finding in findings if finding.severity == "error"]:
        rest = [f"and {len(errors) - _MOST_REASONS} more"] * (len(errors) > _MOST_REASONS)
        raise Refused(f"Nothing was written to {document.file.name}:", errors[:_MOST_REASONS] + rest)
    return Written(project, after, tuple(findings))


def _added(
    problems: list[Problem], after: Subject, old: list[Problem], before: Subject, may_reveal: bool
) -> Iterator[Problem]:
    known = Counter(mark for problem in old for mark in _marks(problem, before))
    faulty_records = {problem.record for problem in old} if may_reveal else set()
    for problem in problems:
        marks = _marks(problem, after)
        if problem.record not in faulty_records and not all(known[mark] > 0 for mark in marks):
            yield problem
        known.subtract(marks)


def _marks(problem: Problem, subject: Subject) -> list[Hashable]:
    """What makes a problem the same as before: its rule, record and field, and the value there."""
    value = None
    place = problem.place
    if problem.field and isinstance(place, ValuePlace) and (entry := subject.entry_at(place.path)):
        value = entry.get(*place.path[len(entry.path) :])
    rule = problem.rule.name, problem.severity
    if problem.lacks:
        return [(rule, problem.record, field) for field in problem.lacks]
    return [(rule, problem.record, problem.field, repr(value))]
