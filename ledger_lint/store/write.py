"""The one write path: lock, read, edit by splice, run the ledger rules, replace atomically."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from functools import reduce
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from ledger_lint import files
from ledger_lint.document import render, splice
from ledger_lint.document.model import Document, ValuePlace, format_of, keep_parsed, parse_text
from ledger_lint.engine.run import check_content
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.files import absolute
from ledger_lint.findings import Finding, KeyPath, Problem
from ledger_lint.ledger.model import Ledger
from ledger_lint.project import journal, loading, policy
from ledger_lint.project.loading import Subject
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.project.pairing import stand_in
from ledger_lint.store.keep import keep
from ledger_lint.store.private.agreeing import after_writing
from ledger_lint.store.private.catching_up import (
    NOTHING_NEW,
    CatchUp,
    catch_up_with,
    confirm_again,
    confirm_late,
    empty_original,
    refuse_renumbered,
)
from ledger_lint.store.private.renewal import Renewal, renewable_exports, renewed

_ATTEMPTS = 5
_MOST_REASONS = 100


Result = TypeVar("Result")


class Edit(NamedTuple, Generic[Result]):
    value: Any
    """The whole document's new value. Build it by copying (`values.with_values`), never by mutating."""
    result: Result
    """Handed back to the caller once the edit is written."""
    requote: Collection[KeyPath] = ()
    may_reveal: bool = False
    """Mending one fault in a record may bring its next one to light, and that is no reason to refuse."""
    may_add_errors: bool = False
    """A record that is restored comes back as it was, faults and all."""
    refusal_note: str = ""
    """A sentence that helps to read the reasons, should the edit be refused."""
    explain: Callable[[Finding], str] = Finding.sentence
    """Words an error as a reason for the refusal."""


class Opened(NamedTuple):
    project: Project
    subject: Subject


class Written(NamedTuple):
    project: Project
    subject: Subject
    """The file as it now is."""
    warnings: tuple[Finding, ...]
    """Those that the write brought in."""
    before: Project | None = None
    """The project as it was, if the file was there already."""
    notes: tuple[str, ...] = ()
    """What became of a private ledger and its export besides, in sentences."""

    @property
    def sentences(self) -> list[str]:
        return [*self.notes, *(warning.sentence() for warning in self.warnings)]


def read(file: Path, options: Options) -> Opened:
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
        faults = [one for one in check_content(project, subject) if isinstance(one, Problem)]
        findings = [policy.to_finding(project, one) for one in faults if one.rule.family == "File"]
        reasons = [finding.sentence_with_line() for finding in findings[:_MOST_REASONS]]
        raise Refused(f"{name} does not parse; mend it first.", reasons)
    return Opened(project, subject)


def _is_declared_and_blank(project: Project, subject: Subject) -> bool:
    """A ledger with no header and no record yet can only be known by its name."""
    return project.is_declared(subject.file) and subject.document.value in (None, [])


def edit(
    file: Path,
    change: Callable[[Project, Subject], Edit[Result]],
    options: Options,
    dry_run: bool = False,
) -> tuple[Written, Result]:
    """Apply `change` to the file as it is under the lock. Raises `Refused` if that would add an error.

    `change` runs again if an editor saved the file meanwhile, so it must have no other effect.
    """

    def change_one(opened: Sequence[Opened]) -> dict[Path, Edit[Result]]:
        return {opened[0].subject.file: change(*opened[0])}

    return edit_together([file], change_one, options, dry_run)[0]


def edit_together(
    paths: Sequence[Path],
    change: Callable[[Sequence[Opened]], Mapping[Path, Edit[Result]]],
    options: Options,
    dry_run: bool = False,
    ids: Collection[str] = (),
) -> list[tuple[Written, Result]]:
    """As `edit`, for several files: all of them change, or none. There is an answer for each edit.

    A private ledger first takes in what git has brought its export, and that export changes with it.
    `ids` are those by which the caller names records, since that may renumber them.
    """
    notes: list[str] = []
    for _ in range(_ATTEMPTS):
        for path in paths:
            journal.settle(path)
            if not dry_run:
                start_from_export(path, options)
        with journal.locked(paths):
            opened = [read(path, options) for path in paths]
            if not dry_run and (news := [one for one in map(_catch_up, opened) if one.is_needed]):
                notes += (sentence for one in news for sentence in one.sentences)
                refuse_renumbered(news, ids)
                opened = [read(path, options) for path in paths]
            edits = change(opened)
            if written := _write(opened, edits, dry_run):
                written[0] = written[0]._replace(notes=(*notes, *written[0].notes))
                return [(one, edits[one.subject.file].result) for one in written]
    raise Refused(f"{paths[0].name} keeps changing while it is being written; try again.")


def bring_in_step(file: Path, options: Options, takes_all: bool = False) -> CatchUp:
    """Let a private ledger take in what git has brought its export. Any other ledger stays as it is."""
    start_from_export(file, options)
    with journal.locked([file]):
        return _catch_up(read(file, options), takes_all)


def read_in_step(file: Path, options: Options, ids: Collection[str] = ()) -> Opened:
    """As `read`, for those who must see the records of co-authors too, and name records by these ids."""
    start_from_export(file, options)
    opened = read(file, options)
    if not (isinstance(opened.subject, Ledger) and stand_in(opened.project, opened.subject)):
        return opened
    keep_parsed(opened.subject.document)
    news = bring_in_step(file, options)
    refuse_renumbered([news], ids)
    return read(file, options) if news.is_needed else opened


def start_from_export(file: Path, options: Options) -> None:
    """A clone that never had a private ledger gets one with the header of its export."""
    if not os.path.lexists(file) and (value := empty_original(absolute(file), options)):
        create(file, value, options, may_have_errors=True)


def _catch_up(opened: Opened, takes_all: bool = False) -> CatchUp:
    project, ledger = opened
    if not (isinstance(ledger, Ledger) and (export := stand_in(project, ledger))):
        return NOTHING_NEW
    news = catch_up_with(project, ledger, export, takes_all)
    if news.is_needed:
        written = _write([opened], {ledger.file: Edit(news.value, None, may_add_errors=True)})
        if written is None:
            raise Refused(f"{ledger.file.name} keeps changing while it is being written; try again.")
        confirm_again(written[0].project, ledger.file, [*news.added, *news.changed])
    return news


def _write(
    opened: Sequence[Opened], edits: Mapping[Path, Edit[Any]], dry_run: bool = False
) -> list[Written] | None:
    """None if a file was saved meanwhile. An edit may also be for the export of an opened ledger."""
    exported = [(one, export) for one in opened for export in renewable_exports(*one)]
    before = {export.file: Opened(one.project, export) for one, export in exported}
    before |= {one.subject.file: one for one in opened}
    written = _vet_together([(before[file], wanted) for file, wanted in edits.items()])
    after = {one.subject.file: one.subject for one in written}
    notes: list[str] = []
    for (project, old), export in (pair for pair in exported if pair[0].subject.file in edits):
        changed = reduce(Project.replacing, after.values(), project)
        renewal = renewed(project, changed, old, export)
        _refuse_leaks(renewal, changed, edits[old.file])
        notes += renewal.sentences
        after[export.file] = renewal.export
    if dry_run:
        return written
    if not _replace([(before[file], new) for file, new in after.items()]):
        return None
    for index, one in enumerate(written):
        if isinstance(one.subject, Ledger) and stand_in(one.project, one.subject):
            project = reduce(Project.replacing, after.values(), one.project)
            written[index] = one._replace(project=project)
            old = before[one.subject.file].subject
            notes += after_writing(project, one.subject, after, one.subject.document is not old.document)
            if isinstance(old, Ledger) and (old_export := stand_in(before[old.file].project, old)):
                confirm_late(project, old, old_export)
    return [written[0]._replace(notes=tuple(notes)), *written[1:]]


def _refuse_leaks(renewal: Renewal, project: Project, edit: Edit[Any]) -> None:
    if renewal.leaks and not (edit.may_add_errors or edit.may_reveal):
        findings = [policy.to_finding(project, problem) for problem in renewal.leaks]
        note = f"Git publishes all but the quotes in {renewal.export.file.name}"
        fields = [finding.field for finding in findings if finding.field]
        raise refusal(renewal.original, list(map(edit.explain, findings)), note, fields)


def _vet_together(edits: Sequence[tuple[Opened, Edit[Any]]]) -> list[Written]:
    """Each file is judged beside the new contents of the others."""
    documents = [splice.rewrite(old.subject.document, edit.value, edit.requote) for old, edit in edits]
    subjects = list(map(loading.interpret, documents))
    return [
        _vet(old.project, after, subjects, old.subject, edit)
        for (old, edit), after in zip(edits, subjects, strict=True)
    ]


def objections(opened: Opened, edit: Edit[Any]) -> list[str]:
    """What the ledger rules would refuse besides other faults, so that one more try is enough."""
    try:
        _vet_together([(opened, edit)])
    except Refused as refusal:
        return list(refusal.reasons or [str(refusal)])
    return []


def _replace(versions: Sequence[tuple[Opened, Subject]]) -> bool:
    changes = [(old, new) for old, new in versions if new.document is not old.subject.document]
    for old, _ in changes:
        keep(*old)
    replacements = [
        journal.Replacement(new.file, old.subject.document.to_bytes(), new.document.to_bytes())
        for old, new in changes
    ]
    if not journal.replace_together(replacements):
        return False
    for old, new in reversed(changes):
        keep(old.project, new, is_our_write=True)
        keep_parsed(new.document)
    return True


def create(
    file: Path, value: Any, options: Options, replacing: bytes | None = None, may_have_errors: bool = False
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
    if document.faults:
        raise Refused(
            f"{file.name} could not be read again, so it was not written.", [document.faults[0].message]
        )
    written = vet(Project.of(file, options), document, may_have_errors)
    write_new(file, data, replacing)
    keep(written.project, written.subject)
    return written


def write_new(file: Path, data: bytes, replacing: bytes | None = None) -> None:
    """Write any file. One that is there already is replaced only if it holds exactly `replacing`."""
    name = files.display_name(absolute(file))
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise LedgerLintError(f"cannot write {name}: {error.strerror}") from None
    with files.locked(file):
        is_taken = replacing is None and os.path.lexists(file)
        if is_taken or not files.replace_atomically(file, data, if_still=replacing):
            raise Refused(f"{name} already exists, and was left alone.")


def vet(project: Project, document: Document, may_have_errors: bool = False) -> Written:
    """Run the ledger rules on a new file's content."""
    after = loading.interpret(document)
    return _vet(project, after, [after], None, Edit(document.value, None, may_add_errors=may_have_errors))


def _vet(
    project: Project, after: Subject, all_new: Sequence[Subject], before: Subject | None, edit: Edit[Any]
) -> Written:
    """Refuses new content if it has an error that `before` had not."""
    changed = reduce(Project.replacing, all_new, project)
    problems = policy.unwaived(changed, check_content(changed, after))
    if problems and before:
        old = policy.unwaived(project, check_content(project, before))
        problems = list(_added(problems, after, old, before, edit.may_reveal))
    findings = [policy.to_finding(changed, problem) for problem in problems]
    errors = [finding for finding in findings if finding.severity == "error"]
    if errors and not edit.may_add_errors:
        fields = [finding.field for finding in errors if finding.field]
        raise refusal(after.file, list(map(edit.explain, errors)), edit.refusal_note, fields)
    return Written(changed, after, tuple(findings), project if before else None)


def refusal(file: Path, reasons: Sequence[str], note: str = "", fields: Sequence[str] = ()) -> Refused:
    shown = list(reasons[:_MOST_REASONS])
    if len(reasons) > len(shown):
        shown.append(f"and {len(reasons) - len(shown)} more")
    return Refused(f"Nothing was written to {file.name}{f'. {note}' if note else ''}:", shown, fields)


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
