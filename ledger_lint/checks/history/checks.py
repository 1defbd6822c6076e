"""Runs the History rules. A comparison is loaded only if a file that it concerns has changed."""

from collections.abc import Iterator
from pathlib import Path

from ledger_lint.checks import check
from ledger_lint.checks.history.rules.records import EVIDENCE_REWRITTEN, RECORD_DELETED
from ledger_lint.checks.history.rules.sentences import SENTENCE_CHANGED
from ledger_lint.checks.history.rules.weakened import CHECK_WEAKENED
from ledger_lint.document.model import format_of
from ledger_lint.findings import Outcome, Skipped
from ledger_lint.ledger.model import Ledger
from ledger_lint.project import baseline
from ledger_lint.project.change import OUR_SUFFIXES, Base, bases_of
from ledger_lint.project.exports import tracked_exports
from ledger_lint.project.model import Project


@check(RECORD_DELETED, EVIDENCE_REWRITTEN)
def check_records(project: Project) -> Iterator[Outcome]:
    found = bases_of(project)
    changed = {one.name for base in found.bases for one in base.changed if one.old.is_file}
    if found.failure or any(map(format_of, changed)):
        from ledger_lint.checks.history.deletions import check_history

        yield from check_history(project)
    if not found.bases:
        return
    for ledger in project.ledgers:
        if not (project.is_shared(ledger) or project.name(ledger.file) in changed):
            yield from _without_history(project, ledger)


def _without_history(project: Project, ledger: Ledger) -> Iterator[Outcome]:
    """A tracked export is compared in its original's place."""
    if not tracked_exports(project, ledger):
        reason = "git tracks neither this ledger nor an export of it, so it has no history"
        yield from (Skipped(rule, ledger.file, reason) for rule in (RECORD_DELETED, EVIDENCE_REWRITTEN))


@check(SENTENCE_CHANGED)
def check_backed_sentences(project: Project) -> Iterator[Outcome]:
    bases = bases_of(project).bases
    works = (project.works.file_of(ledger) for ledger in project.ledgers if bases and ledger.live)
    for main in dict.fromkeys(filter(None, works)):
        if any(_may_be_edited(project, main, base) for base in bases):
            from ledger_lint.checks.history.sentences import check_sentences

            yield from check_sentences(project, main, bases)


def _may_be_edited(project: Project, main: Path, base: Base) -> bool:
    """Of working copies, git is not asked about the manuscript's files."""
    if project.tree.is_disk:
        return True
    changed = {project.root / one.name for one in base.changed}
    return any(
        not changed.isdisjoint([file, *file.parents]) for file in project.works.manuscript_at(main).files
    )


@check(CHECK_WEAKENED)
def check_waivers(project: Project) -> Iterator[Outcome]:
    found = bases_of(project)
    if found.failure and not found.bases:
        yield Skipped(
            CHECK_WEAKENED, project.ledgers[0].file if project.ledgers else project.root, found.failure
        )
    if found.bases and all(_may_weaken(project, base) for base in found.bases):
        from ledger_lint.checks.history.weakening import check_weakening

        yield from check_weakening(project, found.bases)


def _may_weaken(project: Project, base: Base) -> bool:
    """Most commits change only the manuscript, and need no closer look."""
    listing = project.candidates.listing
    untracked = listing.untracked if listing else ()
    if any(name == baseline.FILE_NAME or name.endswith(".toml") for name in untracked):
        return True
    return any(one.name.lower().endswith(OUR_SUFFIXES) or not one.new.is_file for one in base.changed)
