"""`verify`: read the citations, ask the registries, and keep their answers in the lock file."""

import math
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import reduce
from pathlib import Path

from ledger_lint import files
from ledger_lint.checks.registries import LOCK_NAME, lock_status, references, rules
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
from ledger_lint.registries.model import Cited, Facts, Standing
from ledger_lint.registries.results import Result, Verification
from ledger_lint.workflows.verify import cited_files, cited_in_project
from ledger_lint.workflows.verify.reading import Item, Reading

ALL_SILENT = "no registry answered, so nothing was verified. Check the connection and try again."


def verify(
    paths: Sequence[Path],
    options: Options,
    text: str | None = None,
    afresh: bool = False,
    seconds: float = math.inf,
    waived: Collection[str] = (),
    show: Callable[[Sequence[Result]], None] = lambda _: None,
    warn: Callable[[str], None] = lambda _: None,
) -> Verification:
    """What the registries say of the files and the text; with neither, of the current folder's project.

    `waived` names the references that the user has checked by hand. In a long run, `show` is given results
    as they come, and `warn` hears of each long pause that a service asks for.
    """
    deadline = time.monotonic() + seconds
    readings = _read(paths, options, text)
    whole = Reading()
    for reading in (*readings.values(), cited_files.in_text(text or "")):
        whole.extend(reading)
    lookup = Lookup(afresh, deadline, warn)
    locked = {project: reading for project, reading in readings.items() if reading.ledgers or reading.kept}
    on_file = [lock_status.known(project)[0] for project in locked]

    def show_ready(ready: set[Cited], so_far: Facts) -> None:
        items = [item for item in whole.items if item.cited in ready]
        show(_results(items, reduce(lock.with_retractions, on_file, so_far), waived))

    facts = lookup.facts_on([*(item.cited for item in whole.items), *whole.kept], show_ready)
    if not lookup.is_all_silent:
        for project, reading in locked.items():
            whole.notes += _update_lock(project, reading, facts, lookup)
    return _verification(whole, reduce(lock.with_retractions, on_file, facts), lookup, waived)


def _read(paths: Sequence[Path], options: Options, text: str | None) -> dict[Project, Reading]:
    projects = run.open_projects(paths, options) if paths or text is None else []
    readings = {project: cited_files.read_project(project) for project in projects}
    has_ledger = any(reading.ledgers for reading in readings.values())
    if text is None and not has_ledger and all(map(Path.is_dir, paths)):
        raise LedgerLintError(
            "no ledger found. Name a bibliography or a text file, or `-` for standard input."
        )
    return readings


def verify_afresh(project: Project) -> tuple[Project, Verification]:
    """The project as judged by answers from past the cache, and those answers. No lock file is written."""
    reading = cited_in_project.in_ledgers(project, project.ledgers)
    lookup = Lookup(afresh=True)
    facts = lock.with_retractions(lookup.facts_on(reading.kept), lock_status.known(project)[0])
    return project.with_facts(facts), _verification(reading, facts, lookup)


def keep_earlier_answers(project: Project) -> list[str]:
    """Starts the lock file with what `verify` found before the paper had a ledger. It asks no service."""
    if project.tree.has(project.root / LOCK_NAME):
        return []
    reading, lookup = cited_in_project.in_ledgers(project, project.ledgers), Lookup(deadline=0)
    facts = lookup.facts_on(reading.kept)
    is_known = facts.answers or any(search.answered for search in facts.searches.values())
    return _update_lock(project, reading, facts, lookup) if is_known else []


def abstracts(project: Project, ledger: Ledger) -> Mapping[str, str]:
    """By record id, those that `verify` has left in this user's cache. Their text is untrusted."""
    found = {
        record.id: next(filter(None, map(cached.abstract_of, cited.identifiers)), "")
        for record, cited in lock_status.citations(project, ledger)
    }
    return {id: abstract for id, abstract in found.items() if id and abstract}


def _verification(
    reading: Reading, facts: Facts, lookup: Lookup, waived: Collection[str] = ()
) -> Verification:
    unread = tuple(
        one._replace(is_waived=one.is_waived or one.name in waived or one.path in waived)
        for one in reading.unread
    )
    broken = [
        f"{files.display_name(one.file)} does not parse, so not all of it was read; `ledger-lint` says where."
        for one in reading.ledgers
        if not one.is_whole
    ]
    is_unfinished = lookup.client.is_out_of_time
    return Verification(
        _results(reading.items, facts, waived),
        notes=(*(one.note for one in unread), *reading.notes, *broken, *lookup.client.notes()),
        unread=unread,
        is_all_silent=lookup.is_all_silent and not is_unfinished,
        unparsed=len(broken),
        is_unfinished=is_unfinished,
    )


def _results(items: Sequence[Item], facts: Facts, waived: Collection[str]) -> tuple[Result, ...]:
    return tuple(
        _result(item, one, waived) for item in items for one in tiers.standings_of(item.cited, facts)
    )


def _result(item: Item, standing: Standing, waived: Collection[str]) -> Result:
    names = list(filter(None, (item.key, item.record, *references.names_of(item.cited))))
    is_named = any(name in waived for name in names)
    faults = tuple(
        fault for fault in standing.faults if is_named or rules.rule_of(fault, standing).name in item.waived
    )
    place = (item.path, item.file, item.line)
    return Result(standing, *place, item.record, item.key, names[0], item.ledger, faults, item.cited)


def _update_lock(project: Project, reading: Reading, facts: Facts, lookup: Lookup) -> list[str]:
    """Notes on what was written, once the lock file holds the facts on what the project cites."""
    file = lock_status.lock_file(project)
    if not file.is_relative_to(project.boundary):
        return [f"{LOCK_NAME} lies outside the allowed folder, and was left alone."]
    is_complete = not (lookup.client.outages or lookup.client.is_out_of_time)
    is_all_read = all(one.is_waived for one in reading.unread) and all(
        one.is_whole for one in reading.ledgers
    )
    notes = []
    with files.locked(file):
        try:
            old = lock_status.read_lock(project)
        except TooNew as error:
            raise LedgerLintError(f"{LOCK_NAME} {error}; upgrade to update it.") from None
        except Damaged as error:
            old, notes = lock_status.NO_FACTS, [f"{LOCK_NAME} {error}, so it was written anew."]
        kept = _about(reading.kept, old) if is_all_read and project.root in project.paths else old
        data = lock.render(lock.merged(kept, _about(reading.kept, facts), is_complete))
        if notes or data != lock.render(old) or (reading.kept and not file.exists()):
            files.replace_atomically(file, data)
            in_git = " Commit it too." if project.candidates.in_git else ""
            notes.append(f"Updated {files.display_name(file)}, which every check reads.{in_git}")
    return notes


def _about(citations: list[Cited], facts: Facts) -> Facts:
    named = {identifier for cited in citations for identifier in cited.identifiers}
    titles = {title_key(cited.title or "") for cited in citations}
    return Facts(
        {name: answer for name, answer in facts.answers.items() if name in named},
        {key: search for key, search in facts.searches.items() if key in titles},
    )
