"""Reads a JSON or YAML file as a ledger or as AI Evidence, if it is either."""

from pathlib import Path

from ledger_lint.document.model import Document, parse_bytes, read_document
from ledger_lint.document.syntax import MAX_FILE_BYTES
from ledger_lint.ledger import recognise
from ledger_lint.ledger.evidence import EvidenceFile
from ledger_lint.ledger.model import Ledger
from ledger_lint.text import Encoding
from ledger_lint.tree import Tree

Subject = Ledger | EvidenceFile
_HEAD_BYTES = 256 * 1024
# A ledger shows itself at once, but an answer's evidence may follow a long text.
_ANSWER_BYTES = 8 * 2**20


def load(tree: Tree, file: Path, forced: bool) -> Subject | None:
    """What the file holds, or None if it is not ours. A `forced` file is ours whatever it holds."""
    if forced:
        return interpret(read_document(tree, file))
    start = tree.read_bytes(file, _ANSWER_BYTES)
    is_wide = b"\0" in start[:8]
    utf8 = Encoding.of(start).decode(start, "replace").encode() if is_wide else start
    if not (recognise.may_be_ledger(utf8) or recognise.may_be_evidence(utf8)):
        return None
    if tree.size(file) > MAX_FILE_BYTES:
        head = interpret(parse_bytes(file, start[:_HEAD_BYTES]))
        return load(tree, file, forced=True) if is_ours(head) else None
    subject = interpret(read_document(tree, file))
    return subject if is_ours(subject) else None


def interpret(document: Document) -> Subject:
    ledger = Ledger(document)
    if recognise.is_ledger(ledger):
        return ledger
    evidence = EvidenceFile(document)
    return evidence if evidence.records or recognise.is_evidence(evidence) else ledger


def is_ours(subject: Subject) -> bool:
    return recognise.is_ledger(subject) if isinstance(subject, Ledger) else recognise.is_evidence(subject)
