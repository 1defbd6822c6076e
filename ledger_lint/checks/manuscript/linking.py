"""Ties a work's records to its sentences, by their anchors and by what is remembered of those sentences."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from ledger_lint.errors import LedgerLintError
from ledger_lint.ledger.model import Entry, Ledger
from ledger_lint.manuscript.claims.coverage import Coverage
from ledger_lint.manuscript.claims.sentences import Sentences
from ledger_lint.manuscript.claims.statements import Memory, Statement
from ledger_lint.memo import computed_once
from ledger_lint.project.model import Project
from ledger_lint.project.own_folder import SENTENCES
from ledger_lint.project.remembered import Identity, remembered_of


def counted_ledgers(project: Project, main: Path) -> list[Ledger]:
    """The work's ledgers that a fresh clone has; all of them if it has none."""
    ledgers = project.ledgers_of(main)
    return list(filter(project.is_shared, ledgers)) or ledgers


@computed_once
def coverage_of(project: Project, main: Path) -> Coverage:
    library = project.works.library_of(main, counted_ledgers(project, main))
    return Coverage(project.works.finder_at(main), library, partial(_memory_of, project, main))


def anchored_sentences(project: Project, ledger: Ledger, record: Entry) -> tuple[Sentences, range] | None:
    """Those that the record's anchor touches, if it is found in one place."""
    if (main := project.works.file_of(ledger)) is None:
        return None
    coverage = coverage_of(project, main)
    link = coverage.link(record)
    return (coverage.sentences, link.places[0]) if link.is_found else None


@computed_once
def _memory_of(project: Project, main: Path, record: Entry) -> Memory:
    """Where no sentence is remembered, the commits that `--since` names supply it."""
    if memory := _remembered(project, main).get(record):
        return memory
    commits = _commits_before_an_edit(project, main) if project.options.since else []
    return Memory([one for commit in commits for one in statements_at(project, commit, record) or ()])


@computed_once
def _remembered(project: Project, main: Path) -> dict[Entry, Memory]:
    found = {}
    for ledger in project.ledgers_of(main):
        for record, lines in remembered_of(project, ledger).items():
            if statements := [line.statement for line in lines if line.statement]:
                found[record] = Memory(statements, lines[0].identity.anchor == Identity.of(record).anchor)
    return found


@computed_once
def _commits_before_an_edit(project: Project, main: Path) -> list[str]:
    """For the work tree we have no diff of the manuscript, so assume that it changed."""
    from ledger_lint.project.change import bases_of

    bases = bases_of(project).bases
    changed = {project.root / one.name for base in bases for one in base.changed}
    inputs = [project.root / SENTENCES, *project.works.manuscript_at(main).files]
    is_edited = project.tree.is_disk or any(not changed.isdisjoint([one, *one.parents]) for one in inputs)
    return [base.commit for base in bases] if is_edited else []


def statements_at(project: Project, commit: str, record: Entry) -> Sequence[Statement] | None:
    """What the record stood for at a commit. None if the commit does not have it, or cannot be read."""
    with suppress(LedgerLintError):
        earlier = project.at(commit)
        committed, identity = _committed_records(earlier), Identity.of(record)
        if twin := committed.get(identity) or committed.get((identity.evidence, record.id)):
            main, old = twin
            coverage = coverage_of(earlier, main)
            link = coverage.link(old)
            found = [coverage.statement_at(old, link.places[0])] if link.is_found else []
            return coverage.memory_of(old).statements or found
    return None


@computed_once
def _committed_records(earlier: Project) -> dict[tuple[str, str | None], tuple[Path, Entry]]:
    """By identity, and for an anchor that was edited by hand also by evidence and id.

    A private ledger is read from disk whatever the commit, and so says nothing of the past.
    """
    committed = (ledger for ledger in earlier.visible if earlier.tree.has(ledger.file))
    works = ((ledger, earlier.works.file_of(ledger)) for ledger in committed)
    found: dict[tuple[str, str | None], tuple[Path, Entry]] = {}
    for main, record in ((main, one) for ledger, main in works if main for one in ledger.live):
        identity = Identity.of(record)
        found[identity] = found[identity.evidence, record.id] = main, record
    return found
