"""What a record lacks and the project knows: identifier and hashes, and for `--fix` its ids and page."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from ledger_lint import files
from ledger_lint.document import values
from ledger_lint.findings import Fix
from ledger_lint.ledger.addresses import ARTIFACT_PATHS
from ledger_lint.ledger.model import IDENTIFIER_FIELDS, Entry, Ledger, Record, page_value
from ledger_lint.project.model import Project
from ledger_lint.store.records import numbering
from ledger_lint.store.records.source_check import misquotes


def with_identifier(project: Project, ledger: Ledger, draft: Record) -> Record:
    return draft | _missing_identifier(project, ledger, Entry(ledger.document, (), draft))


def with_relative_paths(project: Project, ledger: Ledger, draft: Record) -> Record:
    """A full path into the project would lead nowhere on a co-author's computer."""
    written = ((path, values.dig(draft, *path)) for path in ARTIFACT_PATHS)
    full = (
        (path, files.absolute(Path(name)))
        for path, name in written
        if isinstance(name, str) and os.path.isabs(name)
    )
    inside = [
        (path, files.relative_name(file, ledger.file.parent))
        for path, file in full
        if file.is_relative_to(project.root)
    ]
    return values.with_values(draft, inside) if inside else draft


def with_hashes(project: Project, ledger: Ledger, draft: Record) -> Record:
    """Each artifact that is at hand and has no `sha256` gets that of its file."""
    paths = [path[:-1] for path in ARTIFACT_PATHS if isinstance(values.dig(draft, *path), str)]
    for path in (one for one in paths if values.dig(draft, *one, "sha256") is None):
        from ledger_lint.checks.sources.checks import loader
        from ledger_lint.sources.model import Unreadable

        given = values.dig(draft, *path)
        with suppress(Unreadable):
            if not isinstance(artifact := loader(project, ledger)(given["path"]), str):
                filled = {"path": given["path"], "sha256": None, **given} | {"sha256": artifact.sha256}
                draft = values.with_values(draft, [(path, filled)])
    return draft


def _missing_identifier(project: Project, ledger: Ledger, record: Entry) -> dict[str, str]:
    key = record.text("key")
    if not (key and record.cites_a_work) or any(record.get(field) is not None for field in IDENTIFIER_FIELDS):
        return {}
    from ledger_lint.checks.registries.found import as_verified
    from ledger_lint.manuscript.bibliography.identification import best_identifier

    main = project.works.file_of(ledger)
    citations = project.works.manuscript_at(main).citations if main else ()
    entries = project.works.library_of(main, [ledger]).entries(key)
    # Where a key is defined twice, either entry could be the wrong one.
    if len({entry.doi for entry in entries}) > 1:
        return {}
    return best_identifier(
        as_verified(project, entries[0]) if entries else None,
        next((one for one in citations if one.key == key), None),
    )


def completions(project: Project, ledger: Ledger) -> Iterator[Fix]:
    """Only for fields that are absent, so a record that is valid never changes."""
    if ledger.is_redacted or ledger.version is None or not ledger.is_whole:
        return
    yield from missing_ids(project, ledger)
    for record in ledger.live:
        if record.data.keys().isdisjoint(IDENTIFIER_FIELDS):
            yield from (record.fix(*item) for item in _missing_identifier(project, ledger, record).items())
    unplaced = [
        one for one in ledger.live if not one.get("locator") and one.data.get("contestable") is not False
    ]
    if not unplaced:
        return
    for record, answer in misquotes(project, ledger, unplaced)[0].items():
        if answer.verdict.result == "found" and answer.verdict.page:
            yield record.fix("locator", {"page": page_value(answer.verdict.page)})


def missing_ids(project: Project, ledger: Ledger) -> Iterator[Fix]:
    """Records with the same claim in the same words share its id."""
    written = [
        one for one in ledger.records if one.text("claim") and None in map(one.get, ("id", "claim_id"))
    ]
    if not written:
        return
    last_id, last_claim = numbering.last_numbers(ledger, numbering.lost_records(project, ledger))
    ids, claim_ids = count(last_id + 1), count(last_claim + 1)
    claims = {_claim_of(one): id for one in ledger.live if (id := one.text("claim_id"))}
    for record in written:
        if record.get("id") is None:
            yield record.fix("id", f"R-{next(ids):04}")
        if record.get("claim_id") is None:
            if _claim_of(record) not in claims:
                claims[_claim_of(record)] = f"C-{next(claim_ids):04}"
            yield record.fix("claim_id", claims[_claim_of(record)])


def _claim_of(record: Entry) -> tuple[str | None, str | None]:
    return record.text("claim"), record.text("importance")
