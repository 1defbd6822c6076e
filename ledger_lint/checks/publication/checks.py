"""Compares private ledgers with what git tracks."""

from collections.abc import Iterator

from ledger_lint.checks import check
from ledger_lint.checks.ledger.rules.publication import COPIED_SOURCE_TEXT, PUBLIC_QUOTE
from ledger_lint.checks.publication import exports, rules
from ledger_lint.checks.publication.rules import PRIVATE_TEXT_TRACKED
from ledger_lint.document.model import format_of
from ledger_lint.findings import Outcome, Skipped
from ledger_lint.ledger.evidence import EvidenceFile
from ledger_lint.memo import computed_once
from ledger_lint.project import policy
from ledger_lint.project.loading import Subject
from ledger_lint.project.model import Project


@check(exports.STALE_EXPORT)
def check_exports(project: Project) -> Iterator[Outcome]:
    return exports.check_exports(project)


@check(PUBLIC_QUOTE)
def check_public_repository(project: Project) -> Iterator[Outcome]:
    if project.options.public_repository:
        reported = {problem.place.file for problem in policy.unwaived(project, _tracked_ledgers(project))}
        for subject in project.subjects:
            if _is_unguarded(project, subject) and subject.file not in reported:
                yield from rules.check_tracked_quotes(subject)


@check(PUBLIC_QUOTE, COPIED_SOURCE_TEXT)
def check_evidence_files(project: Project) -> Iterator[Outcome]:
    for subject in project.subjects:
        if isinstance(subject, EvidenceFile):
            from ledger_lint.checks.publication.evidence_files import check_evidence

            yield from check_evidence(project, subject)


@check(rules.PRIVATE_TRACKED)
def check_private_ledgers(project: Project) -> Iterator[Outcome]:
    return iter(_tracked_ledgers(project))


@check(PRIVATE_TEXT_TRACKED)
def check_other_files(project: Project) -> Iterator[Outcome]:
    options = project.options
    judges_a_change = options.since or options.staged or options.rev or project.root in project.paths
    is_guarded = options.public_repository or (judges_a_change and project.candidates.private_anywhere)
    if is_guarded and project.candidates.listing:
        from ledger_lint.checks.publication.leaks import check_leaks

        reported = policy.unwaived(
            project, [*_tracked_ledgers(project), *check_public_repository.run(project)]
        )
        yield from check_leaks(project, {problem.place.file for problem in reported})


@check(rules.PRIVATE_MISSING)
def check_losses(project: Project) -> Iterator[Outcome]:
    if project.candidates.private_anywhere and project.candidates.in_git:
        from ledger_lint.project import losses

        for file in losses.watched_files(project):
            is_in_run = any(map(file.is_relative_to, project.paths)) or project.options.since
            if is_in_run and (
                lost := [one for loss in losses.losses_of(project, file) for one in loss.records]
            ):
                is_gone = losses.working_ledger(project, file) is None
                yield rules.private_missing(file, project.name(file), lost, is_gone)


@computed_once
def _tracked_ledgers(project: Project) -> list[Outcome]:
    return [*_private_tracked(project), *_private_copies(project)] if project.candidates.private else []


def _is_unguarded(project: Project, subject: Subject) -> bool:
    """Whether git tracks it, and no other Publication rule looks at its quotes."""
    return project.is_tracked(subject) and not (project.is_public(subject) or project.is_private(subject))


def _private_copies(project: Project) -> Iterator[Outcome]:
    for ledger in (one for one in project.ledgers if _is_unguarded(project, one)):
        for private in filter(project.is_private, project.visible):
            yield from rules.check_private_copy(ledger, project.name(ledger.file), private)


def _private_tracked(project: Project) -> Iterator[Outcome]:
    """Goes by git's index, since a file is committed even if it is excluded or gone from the folder."""
    listing = project.candidates.listing
    if listing is None:
        if project.candidates.in_git:
            for subject in filter(project.is_private, project.subjects):
                yield Skipped(rules.PRIVATE_TRACKED, subject.file, "git is missing or did not answer")
        return
    linted = {subject.file for subject in project.subjects}
    for name in listing.tracked:
        if format_of(name) and name in project.candidates.private:
            file = project.root / name
            is_in_run = file in linted or any(map(file.is_relative_to, project.paths))
            if is_in_run and (not project.tree.exists(file) or project.load(file)):
                yield rules.private_tracked(file, name)
