"""The pages and bibliographies of a Markdown manuscript: Quarto, MyST, bookdown, Manubot or one file."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint.document.values import as_list, dig
from ledger_lint.errors import LedgerLintError
from ledger_lint.manuscript.bibliography.data import strings
from ledger_lint.manuscript.bibliography.read import load_text
from ledger_lint.manuscript.formats import PROJECT_FILES
from ledger_lint.manuscript.model import FileText, Position
from ledger_lint.manuscript.readers.markdown import blocks, metadata
from ledger_lint.manuscript.readers.markdown.document import MarkdownDocument
from ledger_lint.manuscript.readers.reading import Reading
from ledger_lint.tree import Tree

_PAGE_SUFFIXES = (".md", ".qmd", ".rmd", ".ipynb", ".markdown")
_NOT_PAGES = re.compile(r"(?i)[_.]|(?:readme|license|changelog|contributing|code_of_conduct)\.")
_BOOKDOWN_PAGES = ["[i]ndex.[Rr]md", "*.[Rr]md"]
_MAX_LISTED = 5000


class Contents(NamedTuple):
    file: Path
    names: list[str]
    """Its pages as written, in order; some are patterns."""
    is_one_work: bool
    """Its first page stands for all of it, as a book's does and a website's does not."""


def read(reading: Reading) -> None:
    document, main = MarkdownDocument(reading), reading.main
    folder = main if reading.tree.is_dir(main) else main.parent
    document.root = folder
    if content := _manubot_content(reading.tree, main):
        pages = _manubot(document, content)
        _read_pages(document, pages)
    else:
        project = _project(document, folder)
        pages = _pages(document, project)
        _read_pages(document, pages)
        if document.is_myst and project:
            _finish_myst(document, project, pages)
        elif not reading.bibliographies and (
            file := reading.find(["metadata.yaml", "metadata.yml"], [folder])
        ):
            _settings(document, file)
    if not pages and not reading.unread:
        reading.miss(f"{main.name} leads to no Markdown file", Position(main, 1, 1))
    document.finish()


def _read_pages(document: MarkdownDocument, pages: list[Path]) -> None:
    reading = document.reading
    for page in pages:
        document.page = page
        if not document.is_myst:
            above = [
                folder
                for folder in reading.folders_above(page.parent)
                if folder.is_relative_to(document.root)
            ]
            for folder in above:
                _settings(document, reading.find(["_metadata.yml", "_metadata.yaml"], [folder]))
        if page.suffix.lower() == ".tex":
            reading.miss(f"the LaTeX page {page.name} is not followed", Position(page, 1, 1))
        elif source := reading.load(page):
            document.is_myst |= "{cite" in source.text and bool(re.search(r"\{cite[:\w]*\}`", source.text))
            blocks.read_file(document, source)


def _settings(document: MarkdownDocument, file: Path | None) -> Any:
    source = document.reading.load(file) if file else None
    return metadata.read_settings(document, source) if source else None


def _manubot_content(tree: Tree, main: Path) -> Path | None:
    folder = main if tree.is_dir(main) else main.parent
    if main == folder and tree.is_file(folder / "content" / "metadata.yaml"):
        return folder / "content"
    if folder.name != "content" or (main != folder and not re.match(r"\d+\..+\.md$", main.name)):
        return None
    return folder if tree.glob(folder, "[0-9]*.*.md") else None


def _manubot(document: MarkdownDocument, content: Path) -> list[Path]:
    reading = document.reading
    document.is_manubot = True
    reading.bibliographies.update(dict.fromkeys(reading.matching("manual-references*.*", content)))
    tags = reading.find(["citation-tags.tsv"], [content])
    if tags and (source := reading.load(tags)):
        for row in re.finditer(r"(?<=\n)(\S+)\t(\S+)", source.text):
            document.aliases[f"tag:{row[1]}"] = (row[2], source.position(row.start()))
    return reading.matching("[0-9]*.md", content)


def _project(document: MarkdownDocument, folder: Path) -> Contents | None:
    reading = document.reading
    if reading.main.name in PROJECT_FILES:
        file: Path | None = reading.main
    else:
        file = reading.find(
            PROJECT_FILES, [folder] if reading.main == folder else reading.folders_above(folder)
        )
    if not file:
        return (
            Contents(reading.main, _BOOKDOWN_PAGES, True)
            if _is_bookdown_index(reading.tree, reading.main)
            else None
        )
    document.root = file.parent
    settings = _settings(document, file)
    if settings is None and file == reading.main and reading.unread_bibliographies:
        reading.unread.append(reading.unread_bibliographies[-1])
    if file.name.startswith("_quarto"):
        return _quarto(document, file, settings)
    if file.name == "_bookdown.yml":
        listed = dig(settings, "rmd_files")
        listed = next(iter(listed.values()), None) if isinstance(listed, dict) else listed
        below = [f"{name}/**/*.[Rr]md" for name in strings(dig(settings, "rmd_subdir"))]
        merged = [f"!{name.removesuffix('.Rmd')}.Rmd" for name in strings(dig(settings, "book_filename"))]
        return Contents(file, strings(listed) or [*_BOOKDOWN_PAGES, *below, *merged], True)
    document.is_myst, document.is_sphinx = True, file.name == "_toc.yml"
    contents = settings if file.name == "_toc.yml" else dig(settings, "project", "toc")
    contents = contents or _settings(document, reading.find(["_toc.yml"], [file.parent]))
    _settings(document, reading.find(["_config.yml"], [file.parent]))
    return Contents(file, _listed(contents) or ["**/*.md", "**/*.ipynb"], bool(contents))


def _is_bookdown_index(tree: Tree, main: Path) -> bool:
    """Whether the file says that it is the first page of a book, which then needs no `_bookdown.yml`."""
    try:
        return main.name.lower() == "index.rmd" and "bookdown::bookdown_site" in load_text(tree, main)
    except LedgerLintError:
        return False


def _quarto(document: MarkdownDocument, file: Path, settings: Any) -> Contents:
    for profile in strings(dig(settings, "profile", "default")):
        own = _settings(document, document.reading.find([f"_quarto-{profile}.yml"], [file.parent]))
        settings = own if dig(own, "book", "chapters") and not dig(settings, "book", "chapters") else settings
    chapters = _listed([dig(settings, "book", "chapters"), dig(settings, "book", "appendices")])
    article = strings(dig(settings, "manuscript", "article"))
    rendered = strings(dig(settings, "project", "render"))
    return Contents(file, chapters or article or rendered or ["*.qmd", "*.ipynb"], bool(chapters))


def _listed(contents: Any) -> list[str]:
    """The files of a table of contents, however it is nested."""
    names, waiting = [], [contents]
    for _ in range(_MAX_LISTED):
        if not waiting:
            break
        item = waiting.pop()
        if isinstance(item, str):
            names.append(item)
        elif isinstance(item, dict):
            part = [name for name in strings(item.get("part")) if name.lower().endswith(_PAGE_SUFFIXES)]
            fields = ("root", "file", "href", "pattern", "glob", "children", "parts", "chapters", "sections")
            waiting += reversed([*part, *filter(None, map(item.get, fields))])
        else:
            waiting += reversed(as_list(item))
    return strings(names)


def _pages(document: MarkdownDocument, project: Contents | None) -> list[Path]:
    reading, main = document.reading, document.reading.main
    if not project:
        return (
            list(_files(reading, Contents(main / "_", ["*"], True))) if reading.tree.is_dir(main) else [main]
        )
    if main in (project.file, project.file.parent):
        return list(_files(reading, project))
    first = (
        next(_files(Reading(reading.tree, main, reading.allowed), project), None)
        if project.is_one_work
        else None
    )
    return list(_files(reading, project)) if first == main else [main]


def _files(reading: Reading, project: Contents) -> Iterator[Path]:
    folder = project.file.parent
    left_out = {
        file for name in project.names if name[0] == "!" for file in reading.matching(name[1:], folder)
    }
    for name in project.names:
        if name[0] == "!" or "://" in name or not name.strip("-"):
            continue
        spellings = [name, *(name + suffix for suffix in _PAGE_SUFFIXES)]
        if file := reading.find(spellings, [folder]):
            yield file
        elif re.search(r"[*?\[]", name) or name.endswith("/"):
            for file in reading.matching(f"{name}**/*" if name.endswith("/") else name, folder):
                is_page = file.suffix.lower() in _PAGE_SUFFIXES and not _NOT_PAGES.match(file.name)
                if is_page and file not in left_out:
                    yield file
        else:
            reading.note(
                reading.not_found("page", name, spellings, [folder], _position_of(name, reading, project))
            )


def _position_of(name: str, reading: Reading, project: Contents) -> Position:
    try:
        source = FileText(project.file, load_text(reading.tree, project.file))
    except LedgerLintError:
        return Position(project.file, 1, 1)
    return source.position(max(source.text.find(name), 0))


def _finish_myst(document: MarkdownDocument, project: Contents, pages: list[Path]) -> None:
    """MyST loads every bibliography that it finds, and a page may refer to another page's labels."""
    reading = document.reading
    if not reading.bibliographies:
        reading.bibliographies.update(dict.fromkeys(reading.matching("**/*.bib", document.root)))
    if len(pages) == 1:
        others = MarkdownDocument(Reading(reading.tree, reading.main, reading.allowed))
        others.is_myst, others.root = True, document.root
        _read_pages(others, [page for page in _files(others.reading, project) if page not in pages])
        document.labels |= others.labels
