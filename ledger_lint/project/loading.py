"""The kinds of file that we lint: how each is recognised, and the rules that need only that file."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from ledger_lint import files
from ledger_lint.checks.ledger.rules import file as file_rules
from ledger_lint.checks.ledger.rules import identifiers, integrity, publication, quotes, shape
from ledger_lint.document.model import Document, parse_bytes, read_document
from ledger_lint.document.syntax import MAX_FILE_BYTES
from ledger_lint.findings import Outcome
from ledger_lint.ledger import recognise, schema
from ledger_lint.ledger.evidence import EvidenceFile
from ledger_lint.ledger.model import Ledger
from ledger_lint.text import Encoding

if TYPE_CHECKING:
    from ledger_lint.project.model import Project

Subject = Ledger | EvidenceFile
_HEAD_BYTES = 256 * 1024
# A ledger shows itself at once, but an answer's evidence may follow a long text.
_ANSWER_BYTES = 8 * 2**20


def load(file: Path, forced: bool) -> Subject | None:
    """What the file holds, or None if it is not ours. A `forced` file is ours whatever it holds."""
    if forced:
        return interpret(read_document(file))
    start = files.read_bytes(file, _ANSWER_BYTES)
    is_wide = b"\0" in start[:8]
    utf8 = Encoding.of(start).decode(start, "replace").encode() if is_wide else start
    if not (recognise.may_be_ledger(utf8) or recognise.may_be_evidence(utf8)):
        return None
    if os.path.getsize(file) > MAX_FILE_BYTES:
        return load(file, forced=True) if is_ours(interpret(parse_bytes(file, start[:_HEAD_BYTES]))) else None
    subject = interpret(read_document(file))
    return subject if is_ours(subject) else None


def interpret(document: Document) -> Subject:
    ledger = Ledger(document)
    if recognise.is_ledger(ledger):
        return ledger
    evidence = EvidenceFile(document)
    return evidence if evidence.records or recognise.is_evidence(evidence) else ledger


def is_ours(subject: Subject) -> bool:
    return recognise.is_ledger(subject) if isinstance(subject, Ledger) else recognise.is_evidence(subject)


def check_subject(project: "Project", subject: Subject) -> Iterator[Outcome]:
    """The rules of the file's format. The write path runs these on new content before it is written."""
    if isinstance(subject, Ledger):
        return _check_ledger(project, subject)
    return _check_evidence(project, subject)


def _check_evidence(project: "Project", evidence: EvidenceFile) -> Iterator[Outcome]:
    from ledger_lint.checks.ai_evidence.rules import objects as rules

    yield from file_rules.check_file(evidence.document, evidence.entry_at, rules.known_keys)
    yield from rules.check_objects(evidence)
    if project.is_public(evidence):
        yield from rules.check_public(evidence, project.source_text(evidence))


def _check_ledger(project: "Project", ledger: Ledger) -> Iterator[Outcome]:
    yield from file_rules.check_file(ledger.document, ledger.entry_at, _known_keys)
    level = project.level_of(ledger)
    yield from shape.check_shape(ledger, level)
    if ledger.version is not None:
        yield from integrity.check_integrity(ledger, is_export=level != "full" or ledger.level is not None)
        yield from quotes.check_quotes(ledger, level)
        yield from identifiers.check_identifiers(ledger)
    if level != "full":
        yield from publication.check_public_quotes(ledger)
        yield from publication.check_copied_text(ledger, project.source_text(ledger))
    elif ledger.version is not None:
        yield from quotes.check_notes(ledger, project.allowed_phrases)


def _known_keys() -> frozenset[str]:
    return schema.known_keys("ledger-0.4.0", "ledger-0.5.0") | {"ledger", "records"}
