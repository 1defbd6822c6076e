"""Adds AI Evidence objects to a ledger, through the write path."""

import os
from collections.abc import Iterator
from pathlib import Path

from ledger_lint import files
from ledger_lint.ai_evidence.conversion import Conversion, Refusal, Unconvertible, grouped
from ledger_lint.ai_evidence.from_evidence import Drafter, Passage, Supplement
from ledger_lint.checks.ai_evidence import conformance
from ledger_lint.checks.ai_evidence import rules as evidence_rules
from ledger_lint.checks.ledger.rules import quotes, shape
from ledger_lint.document.cut_values import refuse_cut_values
from ledger_lint.document.model import ValuePlace, format_of, parse_text
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.files import absolute
from ledger_lint.findings import Problem, Skipped
from ledger_lint.ledger.evidence import EvidenceFile, EvidenceObject
from ledger_lint.ledger.model import Entry, Ledger, Record
from ledger_lint.project import loading, policy
from ledger_lint.project.loading import Subject
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.store import write
from ledger_lint.store.records import adding, numbering
from ledger_lint.store.records.source_check import misquotes
from ledger_lint.text.messages import count

_WAY_OUT = "If the text is right all the same, pass `--skip-source-check`."


def import_evidence(
    file: Path,
    ledger_file: Path,
    provenance: Record,
    supplement: Supplement,
    title: str | None,
    options: Options,
    check_sources: bool = True,
) -> Conversion:
    """Adds the objects that have a true counterpart, and names the others. Refuses if none has.

    With a `title` for its work, a ledger that does not exist is started.
    """
    project, evidence = _read(file, options)
    is_new = not os.path.lexists(ledger_file)
    if is_new and not title:
        name = files.display_name(absolute(ledger_file))
        raise LedgerLintError(f"there is no ledger {name}. To start it, give the work's `--title`.")
    signatures = conformance.check_signatures(project, evidence)
    faults = _faults(project, evidence, signatures)

    def make_drafts(project: Project, ledger: Ledger) -> tuple[list[Record], Conversion]:
        last_claim, cited = numbering.highest_number(ledger, "claim_id"), _cited(project, ledger)
        drafter = Drafter(ledger, supplement, last_claim, cited, barred={})
        drafts, present, refused = _draft_all(drafter, evidence, faults)
        if check_sources and (barred := _misquoted(project, ledger, drafts)):
            drafter = Drafter(ledger, supplement, last_claim, cited, barred)
            drafts, present, refused = _draft_all(drafter, evidence, faults)
        if refused and not drafts and not present:
            raise Refused(f"Nothing was written to {ledger.file.name}:", list(grouped(refused)))
        path = files.display_name(ledger.file)
        return drafts, Conversion(path, "record", (), tuple(present), tuple(refused), drafter.left_out)

    def change(project: Project, subject: Subject) -> write.Edit[tuple[list[Record], Conversion]]:
        ledger = adding.editable(subject)
        drafts, conversion = make_drafts(project, ledger)
        edit = adding.addition(project, ledger, drafts, provenance, check_sources)
        return write.Edit(edit.value, (edit.result, conversion), refusal_note=edit.refusal_note)

    if is_new:
        # A trial run, so that a missing option leaves no empty ledger behind.
        empty = Ledger(parse_text(absolute(ledger_file), "[]", "json"))
        make_drafts(Project.of(ledger_file, options), empty)
        adding.create_ledger(ledger_file, {"title": title, "type": "other"}, options)
    done, (added, conversion) = write.edit(ledger_file, change, options)
    stored = adding.stored_addition(added, done, check_sources)
    warnings = (*stored.warnings, *(_unverified(signatures) if stored.records else ()))
    is_web = not supplement.retrieved_via and any(one["retrieved_via"] == "web" for one in stored.records)
    derived = {"retrieved_via": "`web`, from the source's address"} if is_web else {}
    written = tuple(record["id"] for record in stored.records)
    return conversion._replace(written=written, warnings=warnings, derived=derived)


def _read(file: Path, options: Options) -> tuple[Project, EvidenceFile]:
    file, name = absolute(file), files.display_name(absolute(file))
    if os.path.isfile(file):
        found = Project.of(file, options).load(file, forced=True) if format_of(file) else None
        if not isinstance(found, EvidenceFile):
            hint = " It is a ledger; name the evidence first." if found and loading.is_ours(found) else ""
            raise Refused(f"{name} is no JSON, JSON Lines or YAML file with AI Evidence objects.{hint}")
    project, subject = write.read(file, options)
    assert isinstance(subject, EvidenceFile)
    refuse_cut_values(subject.document, in_doubt=False)
    return project, subject


def _faults(
    project: Project, evidence: EvidenceFile, signatures: conformance.Doubts
) -> dict[Entry | None, list[str]]:
    """What bars each object. A new record gets a new hash, which would hide a wrong one for good."""
    outcomes = evidence_rules.check_objects(evidence)
    barring = (shape.SCHEMA, quotes.HASH_MISMATCH)
    problems = [one for one in outcomes if isinstance(one, Problem) and one.rule in barring]
    faults: dict[Entry | None, list[str]] = {}
    for problem in problems + policy.unwaived(project, filter(None, signatures.values())):
        assert isinstance(problem.place, ValuePlace)
        reason = f"{problem.message} {problem.help} [{problem.rule.name}]"
        faults.setdefault(evidence.entry_at(problem.place.path), []).append(reason)
    return faults


def _cited(project: Project, ledger: Ledger) -> dict[str, Record]:
    return {key: entry._asdict() for key, entry in project.works.bibliography_of(ledger).items()}


def _misquoted(project: Project, ledger: Ledger, drafts: list[Record]) -> dict[Passage, str]:
    """What the write path would refuse, asked first so that a changed source bars only its own objects."""
    _, errors = misquotes(project, ledger, [Entry(ledger.document, (), draft) for draft in drafts])
    return {
        (entry.data["key"], entry.data["quote"]): f"{problem.message} {_WAY_OUT} [{problem.rule.name}]"
        for entry, problem in errors
    }


def _draft_all(
    drafter: Drafter,
    evidence: EvidenceFile,
    faults: dict[Entry | None, list[str]],
) -> tuple[list[Record], list[str], list[Refusal]]:
    drafts: list[Record] = []
    present: list[str] = []
    refused: list[Refusal] = []
    for record in evidence.records:
        try:
            if record in faults:
                raise Unconvertible(*faults[record])
            if draft := drafter.draft(record):
                drafts.append(draft)
            else:
                present.append(_name(record))
        except Unconvertible as error:
            refused += [Refusal(_name(record), reason) for reason in error.args]
    return drafts, present, refused


def _name(record: EvidenceObject) -> str:
    if record.id:
        return record.id
    span = record.place().span()
    return f"the object at {span.line}:{span.column}"


def _unverified(signatures: conformance.Doubts) -> Iterator[str]:
    if unchecked := [doubt for doubt in signatures.values() if isinstance(doubt, Skipped)]:
        yield f"{count(len(unchecked), 'signature')} not checked: {unchecked[0].reason}."
