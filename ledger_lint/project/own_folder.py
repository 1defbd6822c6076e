"""`.ledger-lint/` at the root: what was confirmed, accepted and reported, in files that are committed.

Each has one JSON object a line, sorted, so that git merges two versions by keeping the lines of both.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from ledger_lint.ledger.model import Ledger
from ledger_lint.memo import computed_once
from ledger_lint.project import baseline
from ledger_lint.project.model import Project
from ledger_lint.project.source_folders import folders_of

if TYPE_CHECKING:
    from ledger_lint.own_files import Lines, OwnFormat

FOLDER = ".ledger-lint"
CONFIRMATIONS = f"{FOLDER}/confirmations"
SENTENCES = f"{FOLDER}/sentences"
UNSUPPORTED = f"{FOLDER}/unsupported"
USED_IDS = f"{FOLDER}/used-ids"
SET_UP = f"{FOLDER}/set-up"
FILES = (CONFIRMATIONS, SENTENCES, UNSUPPORTED, USED_IDS, SET_UP)


@computed_once
def own_file(project: Project, name: str) -> Path | None:
    """One of `FILES`. None if it is absent, or links to somewhere outside the project."""
    if not project.tree.has(project.root / name):
        return None
    file = project.tree.confined(name, project.root, [project.root])
    return file if file and project.tree.is_file(file) else None


@computed_once
def own_lines(project: Project, name: str, format: "OwnFormat") -> "Lines":
    file = own_file(project, name)
    return format.load_lines(project.tree.read_bytes(file) if file else b"")


@computed_once
def is_set_up(project: Project) -> bool:
    """Whether `init` ran here, or a quote was ever confirmed."""
    if own_file(project, SET_UP) or own_file(project, CONFIRMATIONS):
        return True
    # Before version 0.2.0, all that `init` left was a baseline, and `sources/` in .gitignore.
    has_baseline = project.tree.has(project.root / baseline.FILE_NAME)
    return has_baseline and project.candidates.is_in_gitignore("sources/any")


def is_bare(project: Project, ledger: Ledger) -> bool:
    """Whether nothing suggests that this ledger's quotes were meant to be confirmed here.

    A reader who checks an export has only some of its sources, so there a sources folder says nothing.
    """
    if is_set_up(project):
        return False
    return ledger.is_redacted or not (project.settings.sources or folders_of(project, ledger).usable)
