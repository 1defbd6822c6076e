"""Tells a chapter or bibliography that was removed from one that is generated."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from unicodedata import normalize

from ledger_lint import git
from ledger_lint.checks.manuscript.rules.anchors import include_missing
from ledger_lint.findings import Point, Problem
from ledger_lint.git import revisions
from ledger_lint.project.change import tips_of
from ledger_lint.project.model import Project


def absent_files(project: Project, main: Path) -> list[tuple[Point, Sequence[Path]]]:
    """Each place that names a file which is not there, with the paths that the file could have."""
    manuscript = project.works.manuscript_at(main)
    unread = (*manuscript.unread, *manuscript.unread_preamble, *manuscript.unread_bibliographies)
    absent: list[tuple[Point, Sequence[Path]]] = [
        (Point(*one.position), one.wanted) for one in unread if one.wanted
    ]
    in_settings = {
        name for one in project.ledgers_of(main) for name in project.settings_for(one).bibliography
    }
    for name in sorted(in_settings):
        file = project.tree.confined(name, project.root, [project.boundary])
        if file and project.settings.file and not project.tree.is_file(file):
            absent.append((Point(project.settings.file), [file]))
    return absent


def check_removed(project: Project, main: Path) -> Iterator[Problem]:
    if not (project.candidates.in_git and (absent := absent_files(project, main))):
        return
    removed = _removed_among(project, {name for _, wanted in absent for name in _spellings(project, wanted)})
    for place, wanted in absent:
        names = (name for name in _spellings(project, wanted) if name in removed)
        if (name := next(names, None)) and not project.candidates.is_in_gitignore(name):
            yield include_missing(name, place)._replace(ledger=main)


def _spellings(project: Project, wanted: Sequence[Path]) -> list[str]:
    """Git may have had a name with its accents stored in the other way."""
    names = [project.name(file) for file in wanted]
    return [*names, *(normalize(form, name) for name in names for form in ("NFC", "NFD"))]


def _removed_among(project: Project, names: set[str]) -> set[str]:
    once_tracked = revisions.ever_tracked(project.root, tips_of(project), names)
    if not project.tree.is_disk:
        return once_tracked
    listing = git.list_files(project.root, sorted({Path(name).suffix for name in names}))
    return (once_tracked | listing.tracked) - listing.sparse if listing else once_tracked
