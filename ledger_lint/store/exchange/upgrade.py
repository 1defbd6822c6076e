"""Brings a ledger of any earlier format version up to the latest, in place or in a new file."""

import os
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint import files
from ledger_lint.checks.ledger.rules.required import is_cut_short
from ledger_lint.document import splice, values
from ledger_lint.document.comments import comment_texts
from ledger_lint.document.cut_values import refuse_cut_values
from ledger_lint.document.model import Document, format_of, parse_bytes
from ledger_lint.document.yaml_scalars import DATE
from ledger_lint.errors import Refused
from ledger_lint.findings import Finding, KeyPath
from ledger_lint.ledger import hashes, schema
from ledger_lint.ledger.model import Entry, Ledger, Record, ledger_value
from ledger_lint.ledger.projection import Projection
from ledger_lint.project.loading import Subject
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.store import write
from ledger_lint.store.content import with_changes
from ledger_lint.store.git_files import require_untracked
from ledger_lint.store.keep import keep
from ledger_lint.store.records import queries
from ledger_lint.store.records.adding import as_ledger
from ledger_lint.store.records.completion import missing_ids
from ledger_lint.store.records.updates import with_header
from ledger_lint.text.messages import count, listing

_VERSIONS = ("0.2.0", "0.3.0", "0.4.0", "0.5.0", "0.5.1", "0.5.2")
LATEST = _VERSIONS[-1]


class Upgraded(NamedTuple):
    path: Path
    records: int
    from_version: str | None
    steps: list[str]
    problems: list[str]
    review: list[str]
    """The ids of `contrasts` records. Before 0.5.2 that also meant a passage which only qualifies a claim."""


def import_ledger(
    source: Path,
    out: Path,
    work: Record | None,
    options: Options,
    warn: Callable[[Iterable[str]], object] = list,
) -> Upgraded:
    """`source` is never changed. Invalid records are kept and reported. `warn` hears of lost comments."""
    source, out = files.absolute(source), files.absolute(out)
    if os.path.lexists(out):
        raise Refused(f"{files.display_name(out)} already exists, and was left alone.")
    project, old = Project.of(source, options), Ledger(_read(source))
    refuse_cut_values(old.document, in_doubt=False)
    header = _header(old, work)
    if project.is_private(old):
        require_untracked(Project.of(out, options), out, "whole quotes of a private ledger")
    projection = Projection("full", None, source.parent, out.parent)
    records = [projection.rebased(Entry(old.document, (), one)) for one in _records(project, old)]
    header = projection.relocated(header, project.root)
    if old.document.format == format_of(out) == "yaml":
        edit = _edit(old, header, records)
        data = splice.rewrite(old.document, edit.value, edit.requote).to_bytes()
        written = write.vet(Project.of(out, options), parse_bytes(out, data), may_have_errors=True)
        write.write_new(out, data)
        keep(written.project, written.subject)
    else:
        written = write.create(
            out, ledger_value(header, records, format_of(out)), options, may_have_errors=True
        )
    warn(_on_comments(old, as_ledger(written.subject)))
    return _result(old, written)


def upgrade_in_place(file: Path, work: Record | None, options: Options) -> Upgraded:
    def change(project: Project, subject: Subject) -> write.Edit[Ledger]:
        old = as_ledger(subject)
        return _edit(old, _header(old, work), _records(project, old))

    written, old = write.edit(file, change, options)
    return _result(old, written)


def _edit(old: Ledger, header: Record, records: list[Record]) -> write.Edit[Ledger]:
    """Keeps the file's layout and comments."""
    value = with_changes(old, dict(zip(old.records, records, strict=True)))
    bare_dates = [path for path, _ in _bare_dates(old)] if old.header else []
    return write.Edit(with_header(old, value, header), old, bare_dates, may_add_errors=True)


def _read(file: Path) -> Document:
    """A name that tells no format is JSON Lines if its first line is a header, and otherwise JSON."""
    data = files.read_bytes(file)
    document = parse_bytes(file, data)
    if format_of(file) in (None, "json") and not values.dig(document.value, "records"):
        lines = parse_bytes(file, data, "jsonl")
        first = values.dig(lines.value, 0)
        if isinstance(first, dict) and list(first) == ["ledger"]:
            document = lines
    if document.faults:
        reasons = [
            f"line {document.lines.position(fault.offset)[0]}: {fault.message}" for fault in document.faults
        ]
        raise Refused(f"{file.name} does not parse; mend it first.", reasons[:100])
    return document


def _header(old: Ledger, work: Record | None) -> Record:
    name, value = old.file.name, old.document.value
    is_wrapped = isinstance(value, dict) and value.keys() <= {"ledger", "records"}
    if old.strays or not isinstance(value.get("records") if is_wrapped else value, list):
        raise Refused(f"{name} is not laid out as a ledger: a header with records, or a list of records.")
    if old.header and work:
        raise Refused(f"{name} has a header, which names its work; do not give another.")
    if not (old.header or work):
        raise Refused(f"{name} has no header. Give its `work` (--title and --type on the command line).")
    given = _with_plain_dates(old, old.header) if old.header else {"work": work}
    if given.get("schema_version") not in (None, *_VERSIONS):
        raise Refused(f"{name} has a newer or unknown format version. Those known are {listing(_VERSIONS)}.")
    header = {"schema_version": LATEST, **given, "created": given.get("created") or date.today().isoformat()}
    header["schema_version"] = LATEST
    if reasons := queries.errors_in_header(header):
        raise Refused(f"The header for {name} is not valid:", reasons)
    return header


def _records(project: Project, old: Ledger) -> list[Record]:
    order, added = schema.field_order("0.5.0"), dict[KeyPath, list[tuple[KeyPath, Any]]]()
    for fix in missing_ids(project, old):
        added.setdefault(fix.path[:-1], []).append((fix.path[-1:], fix.value))
    records = []
    for entry in old.records:
        record = values.with_values(_with_plain_dates(old, entry), added.get(entry.path, ()), order)
        needs_hash = entry.get("quote_hash") is None and not (old.is_redacted or is_cut_short(entry))
        if needs_hash and (quote := entry.text("quote")):
            record = values.with_key(record, "quote_hash", hashes.quote_hash(quote), order)
        if record.get("evidence_kind") == "literature":
            rest = {key: value for key, value in record.items() if key != "evidence_kind"}
            record = values.with_key(rest, "evidence_type", rest.get("evidence_type", "reference"), order)
        records.append(record)
    return records


def _bare_dates(ledger: Ledger) -> Iterator[tuple[KeyPath, str]]:
    for path in ledger.document.ambiguous:
        if isinstance(text := values.dig(ledger.document.value, *path), str) and DATE.match(text):
            yield path, text


def _with_plain_dates(ledger: Ledger, entry: Entry) -> Record:
    """YAML lets a date have a time of day and leave out zeros."""
    if ledger.document.format != "yaml":
        return entry.data
    changes = []
    for path in (("created",), ("provenance", "date")):
        if (text := entry.text(*path)) and DATE.match(text):
            year, month, day = text.upper().replace("T", " ").split()[0].split("-")
            changes.append((path, f"{year}-{month:0>2}-{day:0>2}"))
    changed: Record = values.with_values(entry.data, changes)
    return changed


def _result(old: Ledger, written: write.Written) -> Upgraded:
    new, version = as_ledger(written.subject), old.header_text("schema_version")
    passed = _VERSIONS[_VERSIONS.index(version or _VERSIONS[0]) :]
    errors = [one for one in queries.findings_in(written.project, new) if one.severity == "error"]
    contrary = [one.id for one in new.live if one.id and one.get("relation") == "contrasts"]
    return Upgraded(
        path=new.file,
        records=len(new.records),
        from_version=version,
        steps=[f"{earlier}→{later}" for earlier, later in pairwise(passed)],
        problems=list(map(_problem, errors)),
        review=[] if version == LATEST else contrary,
    )


def _on_comments(old: Ledger, new: Ledger) -> Iterator[str]:
    if lost := (comment_texts(old.document) - comment_texts(new.document)).total():
        why = "" if new.document.format == "yaml" else ": only YAML can hold comments"
        yield f"{new.file.name} lacks {count(lost, 'comment')} of {old.file.name}{why}."


def _problem(finding: Finding) -> str:
    return finding.sentence() if finding.record else finding.sentence_with_line()
