"""Guesses which file of a project is the manuscript, and what it is called."""

import os
import re
from pathlib import Path

from ledger_lint import files, git
from ledger_lint.errors import LedgerLintError
from ledger_lint.manuscript.formats import FORMATS, PROJECT_FILES, format_of
from ledger_lint.manuscript.model import Manuscript
from ledger_lint.manuscript.tex.symbols import plain
from ledger_lint.project.model import Project
from ledger_lint.text import Encoding, listing
from ledger_lint.tree import Tree

_NOT_MANUSCRIPTS = re.compile(
    r"(?i)(?:readme|licen[cs]e|copying|change(?:s|log)|news|contributing|code.of.conduct|agents|claude|skill"
    r"|requirements|todo|security)\b|~\$|\."
)
_NOT_SEARCHED = frozenset(
    ("node_modules", "site-packages", "sources", "_build", "_extensions", "_site", "renv")
)
_USUAL_NAMES = ("main", "paper", "manuscript", "thesis", "ms", "article", "index")
_MOST_FILES = 400
_HEAD_BYTES = 200_000


def find_main(project: Project, folder: Path) -> Path:
    """The file under `folder` that cites the most, its includes counted. Refuses a close call."""
    read = [project.works.manuscript_at(file) for file in _candidates(project, folder)[:_MOST_FILES]]
    documents = [one for one in read if not _is_project(one.main)]
    most = max(map(_weight, documents), default=0)
    # A project file stands for the work only if no single document holds all of it.
    read = documents + [one for one in read if _is_project(one.main) and _weight(one) > most]
    mains: list[Manuscript] = []
    included: set[Path] = set()
    for one in sorted(read, key=lambda one: (-_weight(one), -len(one.files), not _is_project(one.main))):
        if one.main not in included and (one.prose.strip() or one.citations):
            mains.append(one)
            included.update(one.files)
    if not mains:
        raise LedgerLintError("found no manuscript here. Name its main file: `ledger-lint init paper.tex`.")
    close = [one.main for one in mains if 2 * _weight(one) >= _weight(mains[0])]
    usual = [file for file in close if file.stem.lower() in _USUAL_NAMES or _is_project(file)]
    if len(close) > 1 and len(usual) != 1:
        names = listing(map(files.display_name, close[:6]), "or")
        raise LedgerLintError(f"the manuscript could be {names}. Name it: `ledger-lint init FILE`.")
    return (usual or close)[0]


def _is_project(main: Path) -> bool:
    return main.name in PROJECT_FILES or main.is_dir()


def _weight(manuscript: Manuscript) -> int:
    """Without a bibliography, `@name` in a Markdown file is more often a person than a citation."""
    has_entries = manuscript.bibliographies or manuscript.entries or manuscript.format != "markdown"
    return sum(4 if has_entries or one.identifier else 1 for one in manuscript.citations)


def _candidates(project: Project, folder: Path) -> list[Path]:
    found: dict[Path, None] = {}
    for file in _files_under(project, folder):
        if not format_of(project.tree, file) or _NOT_MANUSCRIPTS.match(file.name) or not os.path.isfile(file):
            continue
        if _NOT_SEARCHED.isdisjoint(file.relative_to(folder).parts[:-1]):
            is_part = project.works.is_manuscript_folder(file.parent)
            found[file.parent if is_part else files.resolved(file)] = None
    inside = [file for file in found if file.is_relative_to(project.boundary)]
    return sorted(inside, key=lambda file: (len(file.parts), file))


def _files_under(project: Project, folder: Path) -> list[Path]:
    if project.candidates.in_git and (known := git.list_files(project.root, [*FORMATS, *PROJECT_FILES])):
        paths = (project.root / name for name in known.tracked | known.untracked)
        return [path for path in paths if path.is_relative_to(folder)]
    found: list[Path] = []
    for parent, subfolders, names in project.tree.walk(folder):
        is_deep = len(parent.parts) - len(folder.parts) >= 3 or "pyvenv.cfg" in names
        subfolders[:] = (
            [] if is_deep else [one for one in subfolders if one[0] != "." and one not in _NOT_SEARCHED]
        )
        found += (parent / name for name in names)
    return found


def _lone_heading(text: str) -> re.Match[str] | None:
    """A first-level heading that opens the file is its title, unless it is one of several."""
    is_lone = len(re.findall(r"(?m)^# ", text)) == 1
    return re.match(r"\s*# +(\w[^\n{#]{0,400})", text) if is_lone else None


def title_of(main: Path) -> str:
    """The title as the main file gives it, or else the file's name."""
    data = files.read_bytes(main, _HEAD_BYTES) if main.is_file() else b""
    text = Encoding.of(data).decode(data, "replace")
    if format_of(Tree(), main) == "latex":
        found = re.search(r"(?m)^[^%\n]*\\title\s*(?:\[[^\]]*\])?\{((?:[^{}]|\{[^{}]*\}){1,400})\}", text)
        title = found and plain(re.sub(r"\\(?:thanks|footnote)\{[^{}]*\}|(?<!\\)%.*", "", found[1]))
    else:
        found = re.search(r"""(?m)^ {0,2}title: *["']?(\w.{0,400}?)["',]*\s*$""", text)
        found = found or _lone_heading(text)
        title = found and found[1]
    if title and "\ufffd" in title:
        title = None  # it is stored, so letters in an unknown encoding are not guessed at
    return (
        " ".join((title or "").split())
        or (main.parent.name if _is_project(main) else main.stem)
        or "Untitled"
    )
