"""Creating a ledger and adding records, and what every change of records starts from."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from ledger_lint.document.model import format_of
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.ledger import hashes, schema
from ledger_lint.ledger.model import Entry, Ledger, Record, ledger_value
from ledger_lint.project import baseline
from ledger_lint.project.loading import Subject
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.project.own_folder import CONFIRMATIONS, own_file
from ledger_lint.project.source_folders import folders_of
from ledger_lint.store import write
from ledger_lint.store.content import with_changes
from ledger_lint.store.news import NO_NEWS, News
from ledger_lint.store.records import numbering, related, versions
from ledger_lint.store.records.completion import with_hashes, with_identifier, with_relative_paths
from ledger_lint.store.records.notices import notices, repeats
from ledger_lint.store.records.source_check import Misquoted, checked_against_sources, copied_from_sources

_ASSIGNED = {"id": "the next free one is assigned", "withdrawn": "add the record first, then withdraw it"}


class Stored(NamedTuple):
    records: list[Record]
    """What was asked for, as it now stands in the ledger."""
    warnings: tuple[str, ...]


def create_ledger(
    file: Path,
    work: Record,
    options: Options,
    description: str | None = None,
    notes: str | None = None,
    version: str | None = None,
) -> Stored:
    given = {"description": description, "notes": notes, "created": date.today().isoformat()}
    header = {
        "schema_version": version or versions.for_new_ledgers(Project.of(file, options)),
        "work": work,
        **{key: text for key, text in given.items() if text is not None},
    }
    return stored_header(header, write.create(file, ledger_value(header, [], format_of(file)), options))


def as_ledger(subject: Subject) -> Ledger:
    if not isinstance(subject, Ledger):
        raise Refused(f"{subject.file.name} is not an evidence ledger.")
    return subject


def editable(subject: Subject) -> Ledger:
    ledger = as_ledger(subject)
    if ledger.is_redacted:
        raise Refused(
            f"{ledger.file.name} is a {ledger.level} export. Change its private original, "
            "which `ledger-lint restore` can rebuild."
        )
    if ledger.version is None:
        raise Refused(
            f"{ledger.file.name} has a format version newer than this ledger-lint knows; upgrade it."
        )
    return ledger


def record_by_id(ledger: Ledger, id: str) -> Entry:
    matches = [record for record in ledger.records if record.data.get("id") == id]
    if not matches:
        raise Refused(f"{ledger.file.name} has no record {id[:40]}. Ids read R-0001, R-0002 and so on.")
    if len(matches) > 1:
        raise Refused(f"{len(matches)} records have the id {id}. Give each its own id by hand first.")
    return matches[0]


def add_records(
    file: Path,
    drafts: Sequence[Record],
    provenance: Record | None,
    options: Options,
    check_sources: bool = True,
) -> Stored:
    """Add all the drafts or none. Without `provenance`, each must carry its own."""

    def change(opened: Sequence[write.Opened]) -> dict[Path, write.Edit[list[Record]]]:
        ledger, others = editable(opened[0].subject), [as_ledger(one.subject) for one in opened[1:]]
        return {ledger.file: addition(opened[0].project, ledger, drafts, provenance, check_sources, others)}

    [(written, added)] = write.edit_together(related.with_related([file], options), change, options)
    return stored_addition(added, written, check_sources)


def addition(
    project: Project,
    ledger: Ledger,
    drafts: Sequence[Record],
    provenance: Record | None,
    check_sources: bool,
    others: Sequence[Ledger] = (),
) -> write.Edit[list[Record]]:
    """The edit that adds the drafts. Its result is the records that they become. `others` are related."""
    fitted = (with_relative_paths(project, ledger, versions.fitted(ledger, draft)) for draft in drafts)
    identified = [with_identifier(project, ledger, with_hashes(project, ledger, draft)) for draft in fitted]
    taken = [
        *numbering.lost_records(project, ledger),
        *numbering.used_elsewhere(project, ledger),
        *(one.data for other in others for one in other.records),
    ]
    added = complete(ledger, identified, provenance, taken)
    reasons = [
        f"{new['id']}: {why}" for new, old in zip(added, drafts, strict=True) for why in _objections(old)
    ]
    for other in others:
        reasons += related.disagreements(added, [one.data for one in other.live], other.file.name)
    if others:
        reasons += related.ambiguities([ledger, *others], added)
    note, fields = "", []
    if len(added) > 1:
        note = f"The new records count from {added[0]['id']} to {added[-1]['id']}, in the order given"
    try:
        added = checked_against_sources(project, ledger, added) if check_sources else added
    except Misquoted as refusal:
        added, fields = refusal.records, ["quote"]
        reasons += refusal.reasons
    reasons += copied_from_sources(project, ledger, added) if check_sources else ()
    value = versions.raised(project, ledger, with_changes(ledger, {}, added), added)
    if reasons:
        reasons += write.objections(write.Opened(project, ledger), write.Edit(value, added))
        raise write.refusal(ledger.file, reasons, note, fields)
    return write.Edit(value, added, refusal_note=note)


def stored_addition(added: list[Record], written: write.Written, check_sources: bool) -> Stored:
    ledger = as_ledger(written.subject)
    of_baseline = shrink_baseline(written.before, written.project, ledger)
    news = News(added={record["id"] for record in added})
    warnings = stored_with_notices(added, written, check_sources, news).warnings
    return Stored(added, (*warnings, *repeats(ledger, added), *of_baseline))


def shrink_baseline(before: Project | None, after: Project, ledger: Ledger) -> list[str]:
    """The records are written by now, so a failure here is only a warning."""
    if before is None or not after.tree.is_file(after.root / baseline.FILE_NAME):
        return []
    from ledger_lint.store.baseline import shrink

    try:
        shrink(before, after, ledger)
    except LedgerLintError as error:
        return [f"The baseline was left as it is: {error}"]
    return []


def complete(
    ledger: Ledger, drafts: Sequence[Record], provenance: Record | None, taken: Sequence[Record] = ()
) -> list[Record]:
    """The drafts with ids, hashes and dates filled in. The ids of `taken` records are not used again."""
    last_id, last_claim = numbering.last_numbers(
        ledger, [*taken, *({"claim_id": one.get("claim_id")} for one in drafts)]
    )
    order = schema.field_order(versions.after_writing(ledger, drafts))
    known = schema.ledger_keys()
    records: list[Record] = []
    for number, draft in enumerate(drafts, last_id + 1):
        # An unknown key stays even when null: YAML reads `{quote: a, b}` as a cut quote and a null `b`.
        record = {key: value for key, value in draft.items() if value is not None or key not in known}
        record = {"contestable": True, **record, "id": f"R-{number:04}"}
        record.pop("withdrawn", None)
        if "claim_id" not in record:
            last_claim += 1
            record["claim_id"] = f"C-{last_claim:04}"
        given_hash = record.pop("quote_hash", None)
        if isinstance(quote := record.get("quote"), str) and quote.strip():
            record["quote_hash"] = hash_like(given_hash, quote)
        if isinstance(author := record.get("provenance") if provenance is None else provenance, dict):
            given = {key: value for key, value in author.items() if value is not None or key not in known}
            record["provenance"] = {**given, "date": given.get("date") or date.today().isoformat()}
        records.append({**{key: record[key] for key in order if key in record}, **record})
    return records


def hash_like(model: object, quote: str) -> str:
    """The quote's hash; a legacy one only if `model` is."""
    return hashes.quote_hash(quote, "1" if hashes.hash_version(model) == "1" else "2")


def _objections(draft: Record) -> list[str]:
    reasons = [f"Leave out `{key}`: {why}." for key, why in _ASSIGNED.items() if draft.get(key) is not None]
    quote, given = draft.get("quote"), draft.get("quote_hash")
    if given is not None and quote is None:
        reasons.append("There is a `quote_hash` but no `quote`. Give the quote; its hash is computed.")
    elif given is not None and isinstance(quote, str) and given != hash_like(given, quote):
        reasons.append("`quote_hash` does not match `quote`. Leave it out; it is computed for you.")
    return reasons


def stored(entries: list[Record], written: write.Written, more: Sequence[str] = ()) -> Stored:
    """For a write that brings no new sentence or quote."""
    failures = _remember(written.project, as_ledger(written.subject), NO_NEWS)
    return Stored(entries, (*written.sentences, *more, *failures))


def stored_header(header: Record, written: write.Written) -> Stored:
    missing = written.project.works.locate(as_ledger(written.subject)).missing
    notice = f"{missing} does not exist. `work.location` is a path from the ledger's folder."
    return stored([header], written, [notice] if missing else [])


def stored_with_notices(
    records: list[Record], written: write.Written, check_sources: bool, news: News
) -> Stored:
    """Also remembers the records' sentences, and notes the quotes that their sources confirm."""
    project, ledger = written.project, as_ledger(written.subject)
    failures = [*_remember(project, ledger, news), *_confirm(project, ledger, records, check_sources)]
    more = notices(project.afresh(), ledger, records, check_sources)
    return Stored(records, (*versions.notice_of_raising(written), *written.sentences, *more, *failures))


def _remember(project: Project, ledger: Ledger, news: News) -> list[str]:
    if not (project.works.file_of(ledger) or news.requoted):
        return []
    from ledger_lint.store.sentences import remember

    try:
        remember(project, ledger, news)
    except LedgerLintError as error:
        return [f"The sentence was not remembered: {error}"]
    return []


def _confirm(project: Project, ledger: Ledger, records: list[Record], check_sources: bool) -> list[str]:
    if not (own_file(project, CONFIRMATIONS) or folders_of(project, ledger).may_hold_sources):
        return []
    from ledger_lint.store.confirmations import confirm

    ids = {record["id"] for record in records} if check_sources else set()
    try:
        confirm(project, ledger, [record for record in ledger.live if record.id in ids])
    except LedgerLintError as error:
        return [f"The quote was not noted as confirmed: {error}"]
    return []
