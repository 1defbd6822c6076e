"""Gathers what was not checked, says it in plain words, and fails it where a rule is required."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ledger_lint import checks
from ledger_lint.findings import Finding, NotChecked, Point, Problem, Rule, Skipped
from ledger_lint.ledger.model import Ledger
from ledger_lint.project import policy
from ledger_lint.project.exports import original_name, repeats
from ledger_lint.project.loading import Subject
from ledger_lint.project.model import Project
from ledger_lint.text.messages import count

_HOW = {
    "File": "for {their} form",
    "Shape": "for {their} form",
    "Integrity": "for {their} hash{es}",
    "derived-from": "for `derived_from`",
    "Publication": "for copied quotes",
    "Manuscript": "against the manuscript",
    "sentence-changed": "for changes to {their} sentence{s}",
    "Sources": "against {their} source{s}",
    "quote-altered": "for changed signs, such as < and >",
    "wrong-page": "for {their} page{s}",
    "wrong-source": "against the published text, only a preprint or draft",
    "artifact-changed": "against {their} analysis or code",
    "Registries": "against the registries",
    "Review": "against {their} review",
    "AI Evidence": "against {their} source{s}",
    "bad-signature": "for {their} signature{s}",
    "History": "against earlier commits",
}
"""How records were not checked: by rule, or else by family."""
_REMEDIES = {"quote-not-found": "Supply the source, or have whoever has it run `ledger-lint source confirm`"}
_NEED_THE_ORIGINAL = ("hash-mismatch", "copied-source-text", "stale-export")
_WITHOUT_RECORDS = {
    "Manuscript": "part of the manuscript",
    "Publication": "some files for private quotes",
    "Registries": "cited works against the registries",
    "History": "the change against earlier commits",
}


class _Ids(NamedTuple):
    ledger: Path
    """For the records of an export, its original."""
    ids: list[str]


class Unchecked:
    """For any number of projects. It keeps ids in lists, since a large ledger's sets take much memory."""

    def __init__(self, linted: set[Path]) -> None:
        self._linted = linted
        self._groups: dict[tuple[str, str, str], list[str]] = {}
        self._records: dict[str, list[_Ids]] = {}
        """By how they were not checked."""
        self._other: dict[str, None] = {}
        self._unread: set[Path] = set()
        self._citations: dict[tuple[Path, str], int] = {}
        self.findings: list[Finding] = []

    def add(self, project: Project, skips: Iterable[Skipped]) -> None:
        subjects = {subject.file: subject for subject in project.subjects}
        required = _required(project)
        grouped: dict[tuple[Rule, Path, str], list[str]] = {}
        citations: dict[tuple[Path, str], int] = {}
        minor: set[tuple[Rule, str]] = set()
        for one in skips:
            if one.is_minor:
                minor.add((one.rule, one.reason))
            citations[one.file, one.reason] = one.citations
            grouped.setdefault((one.rule, one.file, one.reason), []).extend(filter(None, one.records))
        for (rule, file, reason), named in grouped.items():
            subject = subjects.get(file)
            ids = _not_answered_by_original(project, subject, rule, list(dict.fromkeys(named)))
            is_linted_elsewhere = subject is None and rule.blocks_other_rules and file in self._linted
            if is_linted_elsewhere or (named and not ids):
                continue
            if not (is_minor := (rule, reason) in minor):
                self.findings += _failures(project, subject, Skipped(rule, file, reason, ids), required)
            if rule.blocks_other_rules or policy.is_enabled(project, rule):
                self._groups.setdefault((rule.name, project.name(file), reason), []).extend(ids)
                if number := citations[file, reason]:
                    self._citations[file, reason] = number
                elif not is_minor:
                    self._count(project, subject, rule, file, ids)

    def _count(
        self, project: Project, subject: Subject | None, rule: Rule, file: Path, ids: list[str]
    ) -> None:
        if subject:
            name = original_name(project, subject) if isinstance(subject, Ledger) else project.name(file)
            how = _HOW.get(rule.name) or _HOW[rule.family]
            if isinstance(subject, Ledger) and subject.is_redacted and rule.name in _NEED_THE_ORIGINAL:
                how = "against the private ledger"
            counted = ids or [
                record.id or str(record.path) for record in subject.records if not record.withdrawn
            ]
            self._records.setdefault(how, []).append(_Ids(project.root / name, counted))
        elif rule.family in _WITHOUT_RECORDS:
            self._other[_WITHOUT_RECORDS[rule.family]] = None
        else:
            self._unread.add(file)

    def may_hide_citations(self) -> bool:
        return bool(self._citations) or _WITHOUT_RECORDS["Manuscript"] in self._other

    def rules(self) -> set[str]:
        return {rule for rule, _, _ in self._groups}

    def entries(self) -> tuple[NotChecked, ...]:
        return tuple(
            NotChecked(*group, tuple(dict.fromkeys(ids))) for group, ids in sorted(self._groups.items())
        )

    def record_count(self) -> int:
        return _distinct(group for groups in self._records.values() for group in groups)

    def phrases(self) -> tuple[str, ...]:
        records = [_records_phrase(_distinct(groups), how) for how, groups in self._records.items()]
        unread = [f"{count(len(self._unread), 'file')} that may hold records"] if self._unread else []
        citations = [count(sum(self._citations.values()), "apparent citation")] if self._citations else []
        return (*unread, *citations, *records, *self._other)


def _distinct(groups: Iterable[_Ids]) -> int:
    by_ledger: dict[Path, set[str]] = {}
    for group in groups:
        by_ledger.setdefault(group.ledger, set()).update(group.ids)
    return sum(map(len, by_ledger.values()))


def _records_phrase(number: int, how: str) -> str:
    words = {"their": "their", "s": "s", "es": "es"} if number > 1 else {"their": "its", "s": "", "es": ""}
    return f"{count(number, 'record') if number else 'an empty ledger'} {how.format(**words)}"


def _not_answered_by_original(
    project: Project, subject: Subject | None, rule: Rule, ids: list[str]
) -> list[str]:
    """What an export cannot show of a record, its original in the same run does."""
    if not isinstance(subject, Ledger) or rule.family in ("Publication", "History"):
        return ids
    repeated = repeats(project).get(subject)
    return [id for id in ids if id not in repeated] if repeated else ids


def _required(project: Project) -> list[Rule]:
    names = sorted({*project.options.require, *project.settings.require})
    rules = (checks.all_rules()[name] for name in names)
    return [rule for rule in rules if policy.is_enabled(project, rule)]


def _failures(
    project: Project, subject: Subject | None, skipped: Skipped, required: list[Rule]
) -> Iterator[Finding]:
    """One for each record: under the skipped rule if that is required, else under one that needs it."""
    concerned = [
        one
        for one in required
        if skipped.rule.name in (one.name, one.depends_on) or skipped.rule.blocks_other_rules
    ]
    if not concerned:
        return
    rule = skipped.rule if skipped.rule in concerned else concerned[0]
    message = f"This check is required, and could not be made: {skipped.reason}."
    remedy = _REMEDIES.get(skipped.rule.name, "Supply what it needs")
    help = f"{remedy}, or take `{rule.name}` out of `require`."
    ids = set(skipped.records)
    records = [record for record in subject.records if record.id in ids] if subject and ids else []
    problems = [record.problem(rule, (), message, help) for record in records]
    for problem in problems or [Problem(rule, Point(skipped.file), message, help)]:
        if not policy.is_ignored(project, problem):
            yield policy.to_finding(project, problem)._replace(severity="error")
