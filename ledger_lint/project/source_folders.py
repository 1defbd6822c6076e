"""Which folders hold the works that a ledger cites, and which may be read. They are always on disk."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ledger_lint import files, git
from ledger_lint.errors import LedgerLintError
from ledger_lint.ledger.model import Ledger
from ledger_lint.memo import computed_once
from ledger_lint.project.loading import Subject
from ledger_lint.project.model import Project
from ledger_lint.settings import user_settings

_OUTSIDE = "lies outside the project; name it with `--sources` to have it read"


class Folders(NamedTuple):
    usable: tuple[Path, ...] = ()
    """Resolved and existing, in the order in which they are searched."""
    passed_over: tuple[str, ...] = ()
    """Why each other folder that was asked for is not read, as a clause."""
    zotero: Path | None = None

    @property
    def may_hold_sources(self) -> bool:
        return bool(self.usable or self.zotero)

    @property
    def why_missing(self) -> str:
        """What to say of a record whose source was not found."""
        return "; ".join(self.passed_over) or "there is no source file, such as `sources/<key>.pdf`"


@computed_once
def folders_of(project: Project, subject: Subject) -> Folders:
    """`sources/` beside the file and its work, then the `sources` setting, then `--sources`."""
    work = project.works.file_of(subject) if isinstance(subject, Ledger) else None
    return folders_at(project, [subject.file.parent, *([work.parent] if work else [])])


def folders_at(project: Project, homes: Iterable[Path]) -> Folders:
    """Where to look for the sources of the ledgers and manuscripts that lie in `homes`."""
    found = dict.fromkeys([*_beside(project, homes), *_named(project)])
    usable = [one for one in found if isinstance(one, Path)]
    reasons = [one for one in found if isinstance(one, str)]
    zotero = _zotero_library(project)
    if zotero and not _is_within_limit(project, zotero):
        reasons.append("there is no source file, and the Zotero library lies outside the allowed folder")
        zotero = None
    return Folders(tuple(usable), tuple(reasons), zotero)


@computed_once
def _zotero_library(project: Project) -> Path | None:
    return user_settings.zotero_library()


@computed_once
def _named(project: Project) -> list[Path | str]:
    return [*_configured(project), *_given(project)]


def _beside(project: Project, homes: Iterable[Path]) -> Iterator[Path | str]:
    for home in homes:
        if os.path.isdir(home / "sources"):
            folder = files.confined("sources", home, [project.boundary])
            yield folder or f"the folder that `{project.name(home / 'sources')}` links to {_OUTSIDE}"


def _configured(project: Project) -> Iterator[Path | str]:
    for written in project.settings.sources:
        expanded = os.path.expanduser(written)
        folder = files.confined(expanded, project.root, [project.boundary])
        if folder is None and _settings_are_the_users_own(project):
            folder = files.resolved(project.root / expanded)
        if folder is None:
            yield f"the `sources` folder `{written}` {_OUTSIDE}"
        elif not _is_within_limit(project, folder):
            yield f"the `sources` folder `{written}` lies outside the allowed folder"
        else:
            yield folder if os.path.isdir(folder) else f"the `sources` folder `{written}` does not exist"


def _settings_are_the_users_own(project: Project) -> bool:
    """Whether git does not track them. Tracked ones may be anybody's, and must not open the disk."""
    file = project.settings.file
    if file is None or not project.candidates.in_git:
        return True
    file = files.resolved(file.parent) / file.name
    if not file.is_relative_to(project.root):
        return True
    if not project.tree.is_disk and project.tree.has(file):
        return False
    return git.run(project.root, "ls-files", "--", f":(icase,literal){project.name(file)}") == b""


def _given(project: Project) -> Iterator[Path | str]:
    for given in project.options.sources:
        if not _is_within_limit(project, folder := files.resolved(given.expanduser())):
            yield f"the sources folder `{given.name}` lies outside the allowed folder"
        elif os.path.isdir(folder):
            yield folder
        else:
            raise LedgerLintError(f"cannot read the sources folder {given}: there is no such folder")


def _is_within_limit(project: Project, folder: Path) -> bool:
    limit = project.options.confine_to
    return limit is None or folder.is_relative_to(limit)
