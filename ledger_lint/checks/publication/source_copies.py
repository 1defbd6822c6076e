"""Tells the copy of a cited work from the authors' own files, without needing its quotes."""

import re
from hashlib import sha256
from pathlib import Path

from ledger_lint.memo import computed_once
from ledger_lint.project.model import Project
from ledger_lint.project.own_folder import CONFIRMATIONS, own_lines
from ledger_lint.project.source_folders import folders_of
from ledger_lint.sources.library.index import SUFFIXES, loose_name

_SUFFIXES = (*SUFFIXES, ".docx", ".djvu")
_PICTURE = r"(?:!\[.*\]\(|graphics\b[^{(\n]*[{(]|image\()"
"""How Markdown, LaTeX, knitr and Typst begin to include one."""


def may_be_published(project: Project, name: str) -> bool:
    """Only its exact path counts. A pattern such as `paper/*` asks for stricter checks, not for fewer."""
    return name in (pattern.lstrip("/") for pattern in project.settings.public)


def is_in_a_sources_folder(project: Project, file: Path) -> bool:
    return file.suffix.lower() in _SUFFIXES and any(map(file.is_relative_to, _folders(project)))


def is_named_as_a_source(project: Project, file: Path) -> bool:
    if file.suffix.lower() not in _SUFFIXES:
        return False
    is_pdf, is_key = file.suffix.lower() == ".pdf", loose_name(file.stem) in _keys(project)
    if is_key:
        return (is_pdf or is_in_a_sources_folder(project, file)) and not _is_the_authors(project, file)
    # Some keep the paper's own LaTeX and figures in a folder called `sources`.
    apart = (
        one for one in _folders(project) if not any(main.is_relative_to(one) for main in _mains(project))
    )
    return is_pdf and any(map(file.is_relative_to, apart)) and not _is_the_authors(project, file)


def has_confirmed_a_quote(project: Project, data: bytes) -> bool:
    """Then it is a cited work under any name."""
    return bool(data and _digests(project)) and sha256(data).hexdigest() in _digests(project)


def _is_the_authors(project: Project, file: Path) -> bool:
    """The rendered paper, or a figure that the manuscript includes."""
    from ledger_lint.project.open_text import wording_of

    # A figure may be named for the work that it was drawn from, so in `sources/` the folder must match too.
    name = re.escape(f"sources/{file.stem}" if file.parent.name == "sources" else file.stem)
    included = rf"{_PICTURE}[^\n{{}})]*(?<![\w-]){name}(?:\.pdf|\}})"
    return any(
        file.stem == main.stem or any(re.search(included, text) for text in wording_of(project, main))
        for main in _mains(project)
    )


@computed_once
def _mains(project: Project) -> list[Path]:
    return project.works.files_of(project.visible)


@computed_once
def _folders(project: Project) -> set[Path]:
    folders = {folder for ledger in project.visible for folder in folders_of(project, ledger).usable}
    # A pushed branch may have such a folder where the working copy has none.
    homes = (*(one.file for one in project.visible), *_mains(project))
    return folders.union(home.parent / "sources" for home in homes) - {project.root}


@computed_once
def _keys(project: Project) -> set[str]:
    keys = {one.text("key") for ledger in project.visible for one in ledger.records if one.cites_a_work}
    cited = (one.key for main in _mains(project) for one in project.works.manuscript_at(main).citations)
    own = {one.text("key") for ledger in project.visible for one in ledger.records if not one.cites_a_work}
    return {loose_name(key) for key in keys.union(set(cited) - own) if key}


@computed_once
def _digests(project: Project) -> set[str]:
    from ledger_lint.sources.quotes.confirmations import FORMAT

    return {line["source_sha256"] for line in own_lines(project, CONFIRMATIONS, FORMAT).entries}
