"""The rules about each file itself, and about whether git should have it."""

from collections.abc import Iterator

from ledger_lint.engine import formats
from ledger_lint.engine.project import Project
from ledger_lint.findings import Outcome, Skipped
from ledger_lint.rules import publication
from ledger_lint.rules.file import SYNTAX


def check(project: Project) -> Iterator[Outcome]:
    for subject in project.subjects:
        yield from formats.check_subject(project, subject)
        if not project.is_private(subject):
            continue
        if project.is_tracked(subject):
            yield publication.private_tracked(subject.file, project.name(subject.file))
        elif project.candidates.in_git and project.candidates.listing is None:
            yield Skipped(publication.PRIVATE_TRACKED, subject.file, "git is missing or did not answer")
    if project.options.public_repository:
        for ledger in project.ledgers:
            if project.is_tracked(ledger) and not (project.is_public(ledger) or project.is_private(ledger)):
                yield from publication.warn_of_tracked_quotes(ledger)
    for file, reason in project.unreadable.items():
        yield Skipped(SYNTAX, file, f"it could be a ledger, but cannot be opened ({reason})")
