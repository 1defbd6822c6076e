"""Compares private ledgers with what git tracks."""

from collections.abc import Iterator

from ledger_lint.checks import check
from ledger_lint.checks.ledger.rules.publication import PUBLIC_QUOTE
from ledger_lint.checks.publication import exports, rules
from ledger_lint.checks.publication.rules import PRIVATE_TEXT_TRACKED
from ledger_lint.document.model import format_of
from ledger_lint.findings import Outcome, Skipped
from ledger_lint.ledger.model import Ledger
from ledger_lint.memo import computed_once
from ledger_lint.project import policy
from ledger_lint.project.model import Project


@check(exports.STALE_EXPORT)
def check_exports(project: Project) -> Iterator[Outcome]:
    return exports.check_exports(project)


@check(PUBLIC_QUOTE)
def check_public_repository(project: Project) -> Iterator[Outcome]:
    if project.options.public_repository:
        for ledger in _tracked_in_full(project):
            yield from rules.warn_of_tracked_quotes(ledger)


@check(rules.PRIVATE_TRACKED)
def check_private_ledgers(project: Project) -> Iterator[Outcome]:
    return iter(_tracked_ledgers(project))


@check(PRIVATE_TEXT_TRACKED)
def check_other_files(project: Project) -> Iterator[Outcome]:
    options = project.options
    judges_a_change = options.since or options.staged or options.rev or project.root in project.paths
    if judges_a_change and project.candidates.private_anywhere and project.candidates.listing:
        from ledger_lint.checks.publication.leaks import check_leaks

        reported = policy.unwaived(project, _tracked_ledgers(project))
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


def _tracked_in_full(project: Project) -> Iterator[Ledger]:
    """Those that no other Publication rule guards."""
    for ledger in project.ledgers:
        if project.is_tracked(ledger) and not (project.is_public(ledger) or project.is_private(ledger)):
            yield ledger


def _private_copies(project: Project) -> Iterator[Outcome]:
    for ledger in _tracked_in_full(project):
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
