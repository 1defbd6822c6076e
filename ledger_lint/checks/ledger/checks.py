"""The rules about each file itself, and about whether git should have it."""

from collections.abc import Iterator

from ledger_lint import config
from ledger_lint.checks.ledger.rules import publication
from ledger_lint.checks.ledger.rules.file import SYNTAX
from ledger_lint.findings import Outcome, Skipped
from ledger_lint.ledger.model import Ledger
from ledger_lint.project import loading
from ledger_lint.project.model import Project


def check(project: Project) -> Iterator[Outcome]:
    for subject in project.subjects:
        yield from loading.check_subject(project, subject)
    if project.settings.private:
        yield from _private_tracked(project)
        yield from _private_copies(project)
    if project.options.public_repository:
        for ledger in _tracked_in_full(project):
            yield from publication.warn_of_tracked_quotes(ledger)
    for file, reason in project.unreadable.items():
        yield Skipped(SYNTAX, file, f"it could be a ledger, but cannot be opened ({reason})")


def _tracked_in_full(project: Project) -> Iterator[Ledger]:
    """Those that no other Publication rule guards."""
    for ledger in project.ledgers:
        if project.is_tracked(ledger) and not (project.is_public(ledger) or project.is_private(ledger)):
            yield ledger


def _private_copies(project: Project) -> Iterator[Outcome]:
    for ledger in _tracked_in_full(project):
        for private in filter(project.is_private, project.visible):
            yield from publication.check_private_copy(ledger, project.name(ledger.file), private)


def _private_tracked(project: Project) -> Iterator[Outcome]:
    """Goes by git's index, since a file is committed even if it is excluded or gone from the folder."""
    listing = project.candidates.listing
    if listing is None and project.candidates.in_git:
        for subject in filter(project.is_private, project.subjects):
            yield Skipped(publication.PRIVATE_TRACKED, subject.file, "git is missing or did not answer")
    linted = {subject.file for subject in project.subjects}
    for name in listing.tracked if listing else ():
        if config.matches(project.settings.private, name):
            file = project.root / name
            is_in_run = file in linted or any(map(file.is_relative_to, project.paths))
            if is_in_run and (not file.exists() or project.load(file)):
                yield publication.private_tracked(file, name)
