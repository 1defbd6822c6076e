"""Moves a tracked ledger to a path that git never had.

Git overwrites and deletes an ignored file whenever a checkout crosses a commit that tracked its path.
"""

import os
from pathlib import Path

from ledger_lint import files, git
from ledger_lint.errors import LedgerLintError, describe_os_error
from ledger_lint.ledger.model import Ledger
from ledger_lint.project.model import Project
from ledger_lint.review.location import log_file


def safe_path(project: Project, ledger: Ledger) -> Path:
    """Where the ledger must go to be private: its own path, unless git has that or once had it."""
    file = ledger.file
    if not project.candidates.in_git or ledger.is_redacted or file.is_symlink():
        return file
    if not project.is_tracked(ledger) and (project.is_private(ledger) or not _was_tracked(project, file)):
        return file
    stem = file.stem.removesuffix(".ledger").removesuffix(".private")
    endings = (".private", *(f"-{number}.private" for number in range(2, 100)))
    paths = (file.with_name(f"{stem}{ending}.ledger{file.suffix}") for ending in endings)
    return next(path for path in paths if not (os.path.lexists(path) or _was_tracked(project, path)))


def _was_tracked(project: Project, file: Path) -> bool:
    return (
        git.answer(
            project.root,
            "rev-list",
            "-1",
            "--all",
            "--full-history",
            "--",
            *git.literal([project.name(file)]),
        )
        is not None
    )


def move(project: Project, old: Path, new: Path) -> str:
    """Takes the review log along, and the old path out of git's index. Returns what was done."""
    try:
        with files.locked(old):
            old.rename(new)
            if log_file(old).exists():
                log_file(old).rename(log_file(new))
    except OSError as error:
        raise LedgerLintError(f"cannot move {project.name(old)}: {describe_os_error(error)}") from None
    git.run(
        project.root,
        "rm",
        "-q",
        "--cached",
        "--force",
        "--ignore-unmatch",
        "--",
        *git.literal([project.name(old)]),
    )
    return (
        f"Moved {project.name(old)} to {project.name(new)}, because git overwrites an ignored file "
        "whose path it once tracked. Quotes that were committed are still in the history."
    )
