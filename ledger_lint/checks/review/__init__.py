"""The verdicts in the project's review logs, and whether they still apply."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from ledger_lint import files, git
from ledger_lint.ledger.model import Ledger
from ledger_lint.memo import computed_once
from ledger_lint.project.model import Project
from ledger_lint.project.own_folder import is_set_up
from ledger_lint.review.location import LOG_ENDING, log_file

_MOST_COMMITS = 1000
"""So that a lint does not take longer as a repository grows."""


@computed_once
def applies(project: Project) -> bool:
    """Whether a review is required, or there is or was a log. A bare ledger's plain lint does not ask git."""
    if project.settings.require_review or logs_near(project, project.ledgers):
        return True
    return bool((project.options.since or is_set_up(project)) and committed_logs(project))


def log_path(project: Project, ledger: Ledger) -> Path:
    """Where the private original is absent, as in CI, the `export-of` setting leads to its log."""
    named = project.settings_for(ledger).export_of
    return log_file(files.absolute(project.root / named) if named else ledger.file)


def logs_near(project: Project, ledgers: Iterable[Ledger]) -> list[Path]:
    """The ledgers' own logs, and any other in their folders or above them."""
    own = {log_path(project, ledger) for ledger in ledgers}
    folders = {folder for log in own for folder in log.parents if folder.is_relative_to(project.boundary)}
    others = (
        folder / name
        for folder in folders
        for name in project.tree.names_in(folder)
        if name.endswith(LOG_ENDING)
    )
    return sorted({*others, *(log for log in own if project.tree_of(log).has(log))})


@computed_once
def committed_logs(project: Project) -> list[tuple[Path, str]]:
    """Each version of a log that the recent commits made or replaced: its file, and git's id for it."""
    if not project.candidates.in_git:
        return []
    from ledger_lint.project.change import bases_of, tips_of

    commit = getattr(project.tree, "commit", None)
    # A shallow clone knows no way from its last commit to the one that it is compared with.
    starts = [*([commit] if commit else tips_of(project)), *(one.commit for one in bases_of(project).bases)]
    walk = ("--ignore-missing", "--full-history", "--sparse", f"--max-count={_MOST_COMMITS}", *starts)
    shown = ("-z", "--format=", "--raw", "--root", "--no-abbrev", "--no-renames", "--no-show-signature")
    offline = ("-c", "protocol.allow=never")
    listed = git.run(project.root, *offline, "log", *shown, "--no-follow", *walk, "--", f"*{LOG_ENDING}")
    changes = re.findall(r":\d+ \d+ (\w+) (\w+) \w\0([^\0]+)", os.fsdecode(listed or b""))
    versions = {(project.root / name, id) for *ids, name in changes for id in ids if id.strip("0")}
    return sorted(one for one in versions if one[0].is_relative_to(project.boundary))
