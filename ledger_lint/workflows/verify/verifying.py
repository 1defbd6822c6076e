"""`verify`: read the citations, ask the registries, and keep their answers in the lock file."""

import math
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from ledger_lint import files
from ledger_lint.checks.registries import LOCK_NAME, lock_status
from ledger_lint.engine import run
from ledger_lint.errors import LedgerLintError
from ledger_lint.ledger.model import Ledger
from ledger_lint.own_files import Damaged, TooNew
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.registries import lock, tiers
from ledger_lint.registries.compare.titles import title_key
from ledger_lint.registries.http import cached
from ledger_lint.registries.lookup import Lookup
from ledger_lint.registries.model import Cited, Facts
from ledger_lint.registries.results import Result, Verification
from ledger_lint.workflows.verify import cited_files
from ledger_lint.workflows.verify.cited_files import CitedItems, Item

ALL_SILENT = "no registry answered, so nothing was verified. Check the connection and try again."


def verify(
    paths: Sequence[Path],
    options: Options,
    text: str | None = None,
    afresh: bool = False,
    seconds: float = math.inf,
) -> Verification:
    """Verify the files and the text; with neither, the ledgers in the current folder."""
    deadline = time.monotonic() + seconds
    projects = run.open_projects(paths, options) if paths or text is None else []
    readings = [(project, cited_files.read_project(project)) for project in projects]
    notes = [note for _, reading in readings for note in reading.notes]
    items = [item for _, reading in readings for item in reading.items]
    items += cited_files.in_text(text or "", notes)
    has_ledger = any(reading.ledgers for _, reading in readings)
    if text is None and not has_ledger and all(map(Path.is_dir, paths)):
        raise LedgerLintError(
            "no ledger found. Name a bibliography or a text file, or `-` for standard input."
        )
    lookup = Lookup(afresh, options.progress, deadline)
    facts = lookup.facts_on([item.cited for item in items])
    notes += _update_locks(readings, facts, lookup)
    broken = [files.display_name(ledger.file) for _, reading in readings for ledger in reading.broken]
    notes += [
        f"{name} does not parse, so not all of it was read; `ledger-lint` says where." for name in broken
    ]
    return _verification(items, facts, lookup, notes)._replace(unparsed=len(broken))


def verify_afresh(project: Project) -> tuple[Project, Verification]:
    """Ask past the cache, and give the project as judged by the answers. Its lock file is left alone."""
    items = [item for ledger in project.ledgers for item in cited_files.in_ledger(project, ledger)]
    lookup = Lookup(afresh=True, progress=project.options.progress)
    facts = lookup.facts_on([item.cited for item in items])
    judged = project.with_options(project.options._replace(registry_facts=facts))
    return judged, _verification(items, facts, lookup, [])


def abstracts(project: Project, ledger: Ledger) -> Mapping[str, str]:
    """By record id, those that `verify` has left in this user's cache. Their text is untrusted."""
    found = {
        record.id: next(filter(None, map(cached.abstract_of, cited.identifiers)), "")
        for record, cited in lock_status.citations(project, ledger)
    }
    return {id: abstract for id, abstract in found.items() if id and abstract}


def _verification(items: Iterable[Item], facts: Facts, lookup: Lookup, notes: list[str]) -> Verification:
    results = tuple(
        Result(standing, item.path, item.file, item.line, item.record, item.key)
        for item in items
        for standing in tiers.standings_of(item.cited, facts)
    )
    outages = [
        f"{service} did not always answer ({why}), so what only it knows is not checked."
        for service, why in sorted(lookup.client.outages.items())
    ]
    is_unfinished = lookup.client.is_out_of_time
    return Verification(
        results,
        (*notes, *outages),
        lookup.is_all_silent and not is_unfinished,
        retraction_unchecked=len(lookup.partly_asked),
        is_unfinished=is_unfinished,
    )


def _update_locks(
    readings: Sequence[tuple[Project, CitedItems]], facts: Facts, lookup: Lookup
) -> Iterator[str]:
    """Keeps the answers in the lock file of each project that has ledgers, and says what was written."""
    is_complete = not (lookup.client.outages or lookup.client.is_out_of_time)
    for project, reading in readings:
        if reading.ledgers and not lookup.is_all_silent:
            yield from _update_lock(project, reading, facts, is_complete)


def _update_lock(project: Project, reading: CitedItems, facts: Facts, is_complete: bool) -> list[str]:
    file = lock_status.lock_file(project)
    if not file.is_relative_to(project.boundary):
        return [f"{LOCK_NAME} lies outside the allowed folder, and was left alone."]
    cited = [one.cited for ledger in reading.ledgers for one in lock_status.citations(project, ledger)]
    has_seen_all = project.root in project.paths and not reading.broken
    notes = []
    with files.locked(file):
        try:
            old = lock_status.read_lock(project)
        except TooNew as error:
            raise LedgerLintError(f"{LOCK_NAME} {error}; upgrade to update it.") from None
        except Damaged as error:
            old, notes = lock_status.NO_FACTS, [f"{LOCK_NAME} {error}, so it was written anew."]
        kept = _about(cited, old) if has_seen_all else old
        data = lock.render(lock.merged(kept, _about(cited, facts), is_complete))
        if notes or data != lock.render(old) or (cited and not file.exists()):
            files.replace_atomically(file, data)
            notes.append(
                f"Updated {files.display_name(file)}; commit it, so that the lint can use it offline."
            )
    return notes


def _about(citations: list[Cited], facts: Facts) -> Facts:
    named = {identifier for cited in citations for identifier in cited.identifiers}
    titles = {title_key(cited.title or "") for cited in citations}
    return Facts(
        {name: answer for name, answer in facts.answers.items() if name in named},
        {key: search for key, search in facts.searches.items() if key in titles},
    )
