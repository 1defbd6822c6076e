"""Compares exports with their originals, and private ledgers with what git tracks."""

from collections.abc import Iterator

from ledger_lint import config, files
from ledger_lint.checks import check
from ledger_lint.checks.ledger.rules.publication import PUBLIC_QUOTE
from ledger_lint.checks.publication.rules import staleness, tracked
from ledger_lint.findings import Outcome, Skipped
from ledger_lint.ledger.model import Ledger
from ledger_lint.project.model import Project


@check(staleness.STALE_EXPORT)
def check_exports(project: Project) -> Iterator[Outcome]:
    for export in (ledger for ledger in project.ledgers if ledger.is_redacted):
        original = project.original_of(export)
        names = files.display_name((original or export).file), files.display_name(export.file)
        yield from staleness.check_export(export, original, names)


@check(PUBLIC_QUOTE)
def check_public_repository(project: Project) -> Iterator[Outcome]:
    if project.options.public_repository:
        for ledger in _tracked_in_full(project):
            yield from tracked.warn_of_tracked_quotes(ledger)


@check(tracked.PRIVATE_TRACKED)
def check_private_ledgers(project: Project) -> Iterator[Outcome]:
    if project.settings.private:
        yield from _private_tracked(project)
        yield from _private_copies(project)


def _tracked_in_full(project: Project) -> Iterator[Ledger]:
    """Those that no other Publication rule guards."""
    for ledger in project.ledgers:
        if project.is_tracked(ledger) and not (project.is_public(ledger) or project.is_private(ledger)):
            yield ledger


def _private_copies(project: Project) -> Iterator[Outcome]:
    for ledger in _tracked_in_full(project):
        for private in filter(project.is_private, project.visible):
            yield from tracked.check_private_copy(ledger, project.name(ledger.file), private)


def _private_tracked(project: Project) -> Iterator[Outcome]:
    """Goes by git's index, since a file is committed even if it is excluded or gone from the folder."""
    listing = project.candidates.listing
    if listing is None and project.candidates.in_git:
        for subject in filter(project.is_private, project.subjects):
            yield Skipped(tracked.PRIVATE_TRACKED, subject.file, "git is missing or did not answer")
    linted = {subject.file for subject in project.subjects}
    for name in listing.tracked if listing else ():
        if config.matches(project.settings.private, name):
            file = project.root / name
            is_in_run = file in linted or any(map(file.is_relative_to, project.paths))
            if is_in_run and (not project.tree.exists(file) or project.load(file)):
                yield tracked.private_tracked(file, name)
