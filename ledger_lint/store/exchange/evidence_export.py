"""Writes a ledger's records as AI Evidence objects."""

import os
import re
from collections import Counter
from pathlib import Path

from ledger_lint import files
from ledger_lint.ai_evidence.conversion import Conversion, Refusal, Unconvertible, grouped
from ledger_lint.ai_evidence.to_evidence import DERIVED, to_object
from ledger_lint.errors import Refused
from ledger_lint.files import absolute
from ledger_lint.ledger import schema
from ledger_lint.ledger.evidence import EvidenceFile, EvidenceObject
from ledger_lint.ledger.model import DEFAULT_VERSION, Ledger, Record
from ledger_lint.project import loading
from ledger_lint.project.options import Options
from ledger_lint.store import write
from ledger_lint.store.exchange import export
from ledger_lint.store.exchange.sharing import unchecked_claims
from ledger_lint.store.records.adding import as_ledger
from ledger_lint.tree import Tree

_NO_WORK = {"title": "-", "type": "other"}
"""Objects have no header, so a ledger needs none either."""


def export_evidence(file: Path, out: Path, level: str, options: Options, force: bool = False) -> Conversion:
    """Writes the records that have a true counterpart, and names the others. Refuses if none has.

    A masked quote would not have the span's hash, so below `full` an object holds no source text at all.
    """
    out = absolute(out)
    if as_ledger(write.read(file, options)[1]).is_redacted:
        raise Refused(f"{file.name} lacks the whole quotes that the hashes need; use its private original.")
    earlier = _earlier_export(out) if force else None
    extent = export.Extent("locator" if level == "masked" else level, work=_NO_WORK)
    project, ledger, vetted = export.view(file, out, extent, options)
    objects, refused, left_out = _convert(ledger, with_text=level == "full")
    if not objects:
        reasons = list(grouped(refused)) or [f"{file.name} has no record that is not withdrawn."]
        raise Refused(f"Nothing was written to {out.name}:", reasons)
    if os.path.lexists(out) and not earlier:
        why = "It is not an earlier export" if force else "Choose a new name, or give `--force`"
        raise Refused(f"{files.display_name(out)} already exists. {why}; it was left alone.")
    ids = [evidence["evidence_id"] for evidence in objects]
    written = write.create(out, objects, options, earlier.document.to_bytes() if earlier else None)
    warnings = [*unchecked_claims(project, vetted), *written.sentences]
    if earlier and (dropped := sorted({str(record.id) for record in earlier.records}.difference(ids))):
        warnings.append(f"The earlier export also had {', '.join(dropped)}.")
    path = files.display_name(out)
    return Conversion(path, "object", tuple(ids), (), tuple(refused), left_out, tuple(warnings), DERIVED)


def _convert(ledger: Ledger, with_text: bool) -> tuple[list[Record], list[Refusal], Counter[str]]:
    objects: list[Record] = []
    refused: list[Refusal] = []
    left_out: Counter[str] = Counter()
    validator = schema.validator(ledger.version or DEFAULT_VERSION, "record")
    for record in ledger.live:
        try:
            if validator.errors(record.data):
                raise Unconvertible("The record breaks the schema; `ledger-lint` shows where.")
            evidence, fields = to_object(record.data, with_text)
        except Unconvertible as error:
            name = record.id or f"the record on line {record.place().span().line}"
            refused += [Refusal(name, reason) for reason in error.args]
        else:
            objects.append(evidence)
            left_out += fields
    return objects, refused, left_out


def _earlier_export(out: Path) -> EvidenceFile | None:
    """The file `out`, if it holds nothing but what an export writes."""
    found = loading.load(Tree(), out, forced=False) if os.path.isfile(out) else None
    if not (isinstance(found, EvidenceFile) and found.is_whole):
        return None
    is_bare_list = found.document.value == [record.data for record in found.records]
    return found if is_bare_list and all(map(_is_exported, found.records)) else None


def _is_exported(record: EvidenceObject) -> bool:
    return re.fullmatch(r"R-[0-9]{4,}", record.id or "") is not None and not record.is_signed
