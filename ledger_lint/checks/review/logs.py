"""The reviews that bear on a ledger: in its own log, in the project's others, and in what git had of them."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ledger_lint import files
from ledger_lint.checks.review import committed_logs, log_path, logs_near
from ledger_lint.ledger.model import Ledger
from ledger_lint.memo import computed_once
from ledger_lint.project.model import Project
from ledger_lint.review.location import ledger_file_of
from ledger_lint.review.log import Log, Logged, in_order, parse_log


def log_of(project: Project, ledger: Ledger) -> Log:
    return _log_at(project, log_path(project, ledger))


@computed_once
def _log_at(project: Project, file: Path) -> Log:
    tree = project.tree_of(file)
    if not tree.has(file):
        return Log()
    if not tree.resolved(file).is_relative_to(project.boundary):
        raise files.CannotRead(file, "it leads outside the project")
    return parse_log(file, tree.read_bytes(file))


def entries_elsewhere(project: Project, ledger: Ledger) -> list[Logged]:
    """`all_entries`, less those that this ledger's log holds."""
    own = {one.identity for one in log_of(project, ledger).entries}
    return [one for one in all_entries(project) if one.identity not in own]


@computed_once
def all_entries(project: Project) -> list[Logged]:
    """All that the project's logs hold or have lost, oldest first."""
    names = {*logs_near(project, [*project.ledgers, *project.visible]), *dict(committed_logs(project))}
    logs = []
    for file in sorted(names):
        with suppress(files.CannotRead):  # the lint of its own ledger reports that
            logs.append(_log_at(project, file))
    present = {one.identity: one for log in logs for one in log.entries}
    lost = {one.identity: one for one in _committed_entries(project, logs)}
    return in_order((lost | present).values())


def _committed_entries(project: Project, logs: list[Log]) -> Iterator[Logged]:
    """A log usually only grows, and then none of its earlier versions needs to be parsed."""
    seen = {line for log in logs if log.document for line in log.document.to_bytes().splitlines()}
    for file, id in committed_logs(project):
        data = project.objects.data(id) or b""
        if not seen.issuperset(lines := data.splitlines()):
            seen.update(lines)
            yield from (one._replace(is_lost=True) for one in parse_log(file, data).entries)


@computed_once
def is_left_behind(project: Project, log: Path) -> bool:
    """Whether no ledger goes by the name that this log is named after."""
    ledger = ledger_file_of(log)
    is_named = any(log_path(project, one) == log for one in project.visible)
    return not is_named and not (project.tree_of(ledger).has(ledger) and project.load(ledger))
