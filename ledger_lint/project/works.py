"""Which work each ledger covers, and that work's text and bibliography, each read once."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ledger_lint import files
from ledger_lint.identifiers import DOI_START
from ledger_lint.ledger.model import Ledger

if TYPE_CHECKING:
    from ledger_lint.manuscript.bibliography import BibEntry, Bibliography
    from ledger_lint.manuscript.library import Library
    from ledger_lint.manuscript.model import Manuscript
    from ledger_lint.project.model import Project

_ADDRESS = rf"(?i)[a-z][a-z0-9+.-]+:|git@|[a-z0-9.-]+\.(?:com|org|net|io|edu|gov)/|{DOI_START}"
_OTHER_DOCUMENTS = (".pdf", ".doc", ".odt", ".rtf", ".rst", ".lyx", ".adoc", ".pages")


class Work(NamedTuple):
    file: Path | None = None
    why_not: str = ""
    """Why there is no file, as a clause."""
    missing: str | None = None
    """The location as written, if it names a file that does not exist."""


def work_of(project: "Project", ledger: Ledger) -> Work:
    return project.once(("work", ledger), lambda: _find_work(project, ledger))


def _find_work(project: "Project", ledger: Ledger) -> Work:
    setting = project.settings_for(ledger).work
    location = setting or (ledger.header_text("work", "location") or "").strip()
    if not location:
        return Work(why_not="neither `work.location` nor the `work` setting names a manuscript")
    bases = [project.root] if setting else [ledger.file.parent, project.root]
    inside = [file for base in bases if (file := files.confined(location, base, [project.boundary]))]
    if found := next(filter(os.path.exists, inside), None):
        if os.path.isdir(found) and not (setting or is_manuscript_folder(found)):
            return Work(why_not="the work is a folder; name its main file in the `work` setting")
        return Work(found)
    if re.match(_ADDRESS, location):
        return Work(why_not="the work is an address, not a file; name its file in the `work` setting")
    if not inside or re.match(r"[A-Za-z]:[\\/]|~[\\/]", location):
        return Work(why_not="the work lies outside the project")
    if setting or _is_named_like_a_document(Path(location)):
        return Work(why_not="the work's file is missing", missing=location)
    return Work(why_not="`work.location` is not a file here; name the file in the `work` setting")


def _is_named_like_a_document(path: Path) -> bool:
    from ledger_lint.manuscript.read import FORMATS, PROJECT_FILES

    return path.suffix.lower() in (*FORMATS, *_OTHER_DOCUMENTS) or path.name in PROJECT_FILES


def is_manuscript_folder(folder: Path) -> bool:
    """Whether it is Manubot's folder of numbered Markdown files. Any other folder could hold anything."""
    return folder.name == "content" and any(folder.glob("[0-9][0-9].*.md"))


def work_file(project: "Project", ledger: Ledger) -> Path | None:
    """The existing file that the `work` setting or the header's `work.location` names."""
    return work_of(project, ledger).file


def manuscript_at(project: "Project", main: Path) -> "Manuscript":
    from ledger_lint.manuscript.read import read_manuscript

    return project.once(("manuscript", main), lambda: read_manuscript(main, [project.boundary]))


def manuscript_of(project: "Project", ledger: Ledger) -> "Manuscript | None":
    main = work_file(project, ledger)
    return manuscript_at(project, main) if main else None


def ledgers_of(project: "Project", main: Path) -> list[Ledger]:
    """The ledgers whose work is `main`, linted or not."""
    seen = dict.fromkeys([*project.ledgers, *project.visible])
    return sorted((one for one in seen if work_file(project, one) == main), key=lambda one: one.file)


def ledgers_covering(project: "Project", file: Path) -> list[Ledger]:
    """The ledgers whose work is `file`, includes it, or has it as a bibliography."""
    target = files.resolved(file)

    def covers(ledger: Ledger) -> bool:
        if (
            work_file(project, ledger) == target
            or target in _named_bibliographies(project, [ledger]).values()
        ):
            return True
        manuscript = manuscript_of(project, ledger)
        return manuscript is not None and target in (*manuscript.files, *manuscript.bibliographies)

    return list(filter(covers, project.visible))


def _named_bibliographies(project: "Project", ledgers: Iterable[Ledger]) -> dict[str, Path | None]:
    names = (name for ledger in ledgers for name in project.settings_for(ledger).bibliography)
    return {name: files.confined(name, project.root, [project.boundary]) for name in names}


def library_of(project: "Project", manuscript: "Manuscript | None", ledgers: Iterable[Ledger]) -> "Library":
    """The entries of the manuscript's bibliographies and of those that the ledgers' settings name."""
    named = _named_bibliographies(project, ledgers)
    key = ("library", manuscript and manuscript.main, *named)
    return project.once(key, lambda: _read_library(project, manuscript, named))


def _read_library(
    project: "Project", manuscript: "Manuscript | None", named: Mapping[str, Path | None]
) -> "Library":
    from ledger_lint.manuscript.library import Library

    gaps = [f"the bibliography {name} lies outside the project" for name, file in named.items() if not file]
    found = list(filter(None, named.values()))
    entries: list[BibEntry] = []
    if manuscript:
        found += manuscript.bibliographies
        entries += manuscript.entries
        # The setting is how a user supplies what the manuscript names in a way that we cannot follow.
        gaps += [] if named else [unread.reason for unread in manuscript.unread_bibliographies]
    for file in dict.fromkeys(found):
        bibliography = _bibliography_at(project, file)
        entries += bibliography.entries
        gaps += filter(None, [bibliography.problem])
    if not (found or entries or gaps):
        gaps.append("no bibliography was found; name it in the `bibliography` setting")
    return Library(entries, gaps, any_case=manuscript is not None and manuscript.format == "latex")


def _bibliography_at(project: "Project", file: Path) -> "Bibliography":
    from ledger_lint.manuscript.bibliography import read_bibliography

    return project.once(("bibliography", file), lambda: read_bibliography(file))


def bibliography_of(project: "Project", ledger: Ledger) -> Mapping[str, "BibEntry"]:
    """The entries that the ledger's keys can name, by key and by alias."""
    manuscript = manuscript_of(project, ledger)
    if manuscript is None and not project.settings_for(ledger).bibliography:
        return {}
    return library_of(project, manuscript, [ledger]).by_key
