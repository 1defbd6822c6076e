"""Reads a JSON or YAML file as a ledger or as AI Evidence, if it is either."""

from pathlib import Path

from ledger_lint import progress
from ledger_lint.document.model import Document, parse_bytes, read_document
from ledger_lint.document.syntax import MAX_FILE_BYTES
from ledger_lint.ledger import recognise
from ledger_lint.ledger.evidence import EvidenceFile
from ledger_lint.ledger.model import Ledger
from ledger_lint.text.decoding import Encoding, decode_exactly
from ledger_lint.tree import Tree

Subject = Ledger | EvidenceFile
_HEAD_BYTES = 256 * 1024
# A ledger shows itself at once, but an answer's evidence may follow a long text.
_ANSWER_BYTES = 8 * 2**20


@progress.step("Reading the ledgers")
def load(tree: Tree, file: Path, forced: bool) -> Subject | None:
    """What the file holds, or None if it is not ours. A `forced` file is ours whatever it holds."""
    subject = interpret(read_document(tree, file)) if forced else examine(tree, file)
    return subject if subject and (forced or is_confirmed(subject)) else None


def examine(tree: Tree, file: Path) -> Subject | None:
    """The parsed file, unless its start shows that it cannot be ours."""
    start = tree.read_bytes(file, _ANSWER_BYTES)
    utf8 = _as_utf8(start)
    if not (recognise.may_be_ledger(utf8) or recognise.may_be_evidence(utf8)):
        return None
    if tree.size(file) > MAX_FILE_BYTES and not is_ours(interpret(parse_bytes(file, start[:_HEAD_BYTES]))):
        return None
    return interpret(read_document(tree, file))


def _as_utf8(data: bytes) -> bytes:
    return data if Encoding.of(data).is_utf8 else decode_exactly(data, "replace").encode()


def is_confirmed(examined: Subject) -> bool:
    """A file that is too large to parse has no text, so its start must do."""
    return is_ours(examined) or (not examined.document.text and bool(examined.document.faults))


def as_ledger(file: Path, data: bytes, is_declared: bool = False) -> Ledger | None:
    """Some version of a file, if that is a ledger."""
    if not (is_declared or recognise.may_be_ledger(_as_utf8(data))):
        return None
    subject = interpret(parse_bytes(file, data))
    return subject if isinstance(subject, Ledger) and (is_declared or is_ours(subject)) else None


def interpret(document: Document) -> Subject:
    ledger = Ledger(document)
    if recognise.is_ledger(ledger):
        return ledger
    evidence = EvidenceFile(document)
    return evidence if evidence.records or recognise.is_evidence(evidence) else ledger


def is_ours(subject: Subject) -> bool:
    return recognise.is_ledger(subject) if isinstance(subject, Ledger) else recognise.is_evidence(subject)
