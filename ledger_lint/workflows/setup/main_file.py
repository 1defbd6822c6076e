"""Guesses which file of a project is the manuscript, and what its title is."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from ledger_lint import files, git
from ledger_lint.errors import LedgerLintError
from ledger_lint.manuscript.formats import FORMATS, PLAINLY_READ, PROJECT_FILES, UNREAD_FORMATS, format_of
from ledger_lint.manuscript.model import Manuscript
from ledger_lint.project.model import Project
from ledger_lint.text.decoding import decode_exactly
from ledger_lint.text.messages import listing
from ledger_lint.text.tex_symbols import plain
from ledger_lint.tree import Tree

_PROJECT_PAPERS = """readme licence license copying changes changelog news contributing code.of.conduct agents
    claude skill requirements todo security""".split()
_NOT_MANUSCRIPTS = re.compile(
    rf"""(?ix)
      (?:{"|".join(_PROJECT_PAPERS)})\b  # README.md
    | ~\$                                # ~$paper.docx, Word's lock file
    | \.                                 # .notes.md
    """
)
_BUILD_FOLDERS = ("_build", "_book", "_freeze", "_manuscript", "_site")
_NOT_SEARCHED = frozenset(
    ("node_modules", "site-packages", "sources", "renv", "_extensions", *_BUILD_FOLDERS)
)
_PAPER_NAMES = ("paper", "manuscript", "thesis", "dissertation", "ms", "article")
_USUAL_NAMES = ("main", "index", *_PAPER_NAMES)
_LEFT_OVER_WORDS = "backup bak archive copy diff unused template example".split()
_LEFT_OVER = re.compile(
    rf"""(?ix)(?<![a-z])(?:
      old                                              # old/paper.md, olddraft.tex
    | (?:{"|".join(_LEFT_OVER_WORDS)})[sd]?(?![a-z])  # backups/paper.md, paper-archived.md
    )"""
)
_BESIDE_WORDS = """supp si appendix talk slides poster presentation response reply rebuttal letter notes
    analysis data""".split()
_BESIDE_THE_WORK = re.compile(
    rf"""(?ix)(?<![a-z])(?:
      suppl[a-z]*                 # supplementary.tex
    | {"|".join(_BESIDE_WORDS)}  # cover-letter.md
    )(?![a-z])"""
)
_STAGES = ((".rmd", ".qmd", ".rnw", ".ipynb"), (".md", ".markdown"), (".tex", ".typ"), (".docx", ".html"))
"""A file can be rendered from one of an earlier stage."""
_UNREAD = (*UNREAD_FORMATS, *PLAINLY_READ)
_MOST_FILES = 400
_MOST_CHOICES = 6
_HEAD_BYTES = 200_000


class NoManuscript(LedgerLintError):
    def __init__(self) -> None:
        super().__init__(
            "found no manuscript here. Name its main file: `ledger-lint init paper.tex`. "
            "For software, name its folder: `ledger-lint init .`"
        )


class UnclearMain(LedgerLintError):
    def __init__(self, choices: Sequence[Path]) -> None:
        self.choices = choices[:_MOST_CHOICES]
        names = listing(map(files.display_name, self.choices), "or")
        super().__init__(f"the manuscript could be {names}. Name it: `ledger-lint init FILE`.")


def find_main(project: Project, folder: Path) -> Path:
    """The work under `folder` that cites the most, its includes counted. In doubt it raises `UnclearMain`."""
    found = _files_under(project, folder)
    candidates = _candidates(project, folder, found)
    written = [file for file in candidates if file.suffix.lower() != ".pdf"]
    # A PDF is more often a figure, a source or what was rendered, so it counts only where nothing else is.
    printed = [file for file in candidates if file.parent == folder]
    if printed and not (written or any(file.suffix.lower() in _UNREAD for file in found)):
        if len(printed) > 1:
            raise UnclearMain(printed)
        return printed[0]
    read = [project.works.manuscript_at(file) for file in written[:_MOST_FILES]]
    mains = _outermost(_without_parts_and_products(project, read))
    unread = [file for file in found if file.suffix.lower() in _UNREAD and _is_searched(file, folder)]
    citing = [one for one in mains if one.citations]
    chosen = _among_citing(citing, mains, folder) if citing else _among_others(mains, folder, unread)
    has_rival = any(file.stem.lower() in _PAPER_NAMES for file in unread) and not _is_named_as_paper(chosen)
    is_aside = _is_aside(chosen, folder) and not _is_named_as_paper(chosen)
    if (has_rival or is_aside) and not (chosen.citations and _is_whole(chosen)):
        raise UnclearMain([chosen.main])
    return chosen.main


def _without_parts_and_products(project: Project, read: list[Manuscript]) -> list[Manuscript]:
    """Those that are no fragment and not rendered from another. A chapter stands for its named root."""
    by_main = {one.root or one.main: project.works.manuscript_at(one.root or one.main) for one in read}
    works = [one for one in by_main.values() if one.prose.strip() or one.citations]
    has_document = any(one.has_preamble and (one.citations or one.bibliographies) for one in works)
    return [
        one
        for one in works
        if not (has_document and _is_fragment(one)) and not any(_is_made_from(one, other) for other in works)
    ]


def _is_fragment(manuscript: Manuscript) -> bool:
    return manuscript.format == "latex" and not (manuscript.has_preamble or _has_entries(manuscript))


def _is_made_from(product: Manuscript, source: Manuscript) -> bool:
    """Whether `product` was rendered from `source`. HTML with citations was, whatever its name."""
    is_named_alike = product.main.name.partition(".")[0] == source.main.name.partition(".")[0]
    if _stage(source) >= _stage(product) or not (is_named_alike or product.format == "html"):
        return False
    cited = {one.key for one in product.citations}
    shared = cited.intersection(one.key for one in source.citations)
    if product.format == "html":
        return is_named_alike or bool(shared)
    return bool(source.citations) and 2 * len(shared) >= len(cited)


def _stage(manuscript: Manuscript) -> int:
    suffix = manuscript.main.suffix.lower()
    stages = (number for number, suffixes in enumerate(_STAGES) if suffix in suffixes)
    return next(stages, len(_STAGES) if manuscript.format in ("html", "docx", "text") else 0)


def _outermost(read: list[Manuscript]) -> list[Manuscript]:
    """Those that no other includes, the one that cites the most first."""
    documents = [one for one in read if not is_project(one.main)]
    # A project file stands for the work only if no single document holds all of it.
    projects = [
        one
        for one in read
        if is_project(one.main) and one.citations
        if not any(_weight(part) >= _weight(one) for part in documents if part.main in one.files)
    ]
    mains: list[Manuscript] = []
    included: set[Path] = set()
    for one in sorted(documents + projects, key=lambda one: (-_weight(one), -len(one.files))):
        if one.main not in included:
            mains.append(one)
            included.update(one.files)
    return mains


def _among_citing(citing: list[Manuscript], mains: list[Manuscript], folder: Path) -> Manuscript:
    best = citing[0]
    close = [one for one in citing if 2 * _weight(one) >= _weight(best)]
    usual = [one for one in close if _has_usual_name(one)]
    chosen = usual[0] if len(usual) == 1 else best
    if len(close) > 1 and len(usual) != 1:
        raise UnclearMain([one.main for one in close])
    if rivals := _rivals_of(chosen, mains, folder):
        raise UnclearMain([chosen.main, *rivals])
    return chosen


def _rivals_of(chosen: Manuscript, mains: list[Manuscript], folder: Path) -> list[Path]:
    """The others that could be the work: an abandoned draft may cite more than the paper does so far."""
    is_chapter = chosen.format == "latex" and not chosen.has_preamble
    is_odd = is_chapter or not _is_whole(chosen) or _is_aside(chosen, folder)
    return [
        one.main
        for one in mains
        if one is not chosen and not _is_left_over(one, folder)
        if (is_odd and (one.citations or _has_usual_name(one) or one.has_preamble))
        or (not _has_usual_name(chosen) and _looks_like_the_work(one))
    ]


def _is_whole(manuscript: Manuscript) -> bool:
    names_works = any(one.identifier for one in manuscript.citations)
    return _has_entries(manuscript) or manuscript.has_preamble or names_works


def _looks_like_the_work(manuscript: Manuscript) -> bool:
    is_named = _has_usual_name(manuscript) and (manuscript.has_preamble or _has_entries(manuscript))
    is_book = len({one.source.file for one in manuscript.citations}) > 1
    return is_named or is_book or (_has_usual_name(manuscript) and manuscript.format == "docx")


def _among_others(mains: list[Manuscript], folder: Path, unread: list[Path]) -> Manuscript:
    """The manuscript where nothing cites. A web page is then more often a program's report."""
    stems = {file.stem for file in unread}
    mains = [
        one
        for one in mains
        if one.format != "html" or (_is_named_as_paper(one) and one.main.stem not in stems)
    ]
    usual = [one for one in mains if _has_usual_name(one)]
    if len(usual) == 1:
        return usual[0]
    if unread:
        names = listing(map(files.display_name, sorted(unread)[:_MOST_CHOICES]))
        raise LedgerLintError(
            f"found no manuscript in a format that ledger-lint reads; it cannot read {names}. "
            "Save the manuscript as Word, PDF, LaTeX or Markdown. "
            "If it is another file, name it: `ledger-lint init FILE`."
        )
    if not mains:
        raise NoManuscript
    if len(mains) > 1 or not (mains[0].has_preamble or mains[0].main.parent == folder):
        raise UnclearMain([one.main for one in usual or mains])
    return mains[0]


def _has_usual_name(manuscript: Manuscript) -> bool:
    return manuscript.main.stem.lower() in _USUAL_NAMES or is_project(manuscript.main)


def _is_named_as_paper(manuscript: Manuscript) -> bool:
    return manuscript.main.stem.lower() in _PAPER_NAMES


def _is_aside(manuscript: Manuscript, folder: Path) -> bool:
    name = files.relative_name(manuscript.main, folder)
    return bool(_BESIDE_THE_WORK.search(name) or _LEFT_OVER.search(name))


def _is_left_over(manuscript: Manuscript, folder: Path) -> bool:
    return bool(_LEFT_OVER.search(files.relative_name(manuscript.main, folder)))


def _has_entries(manuscript: Manuscript) -> bool:
    return bool(manuscript.bibliographies or manuscript.entries)


def is_project(main: Path) -> bool:
    return main.name in PROJECT_FILES or main.is_dir()


def _weight(manuscript: Manuscript) -> int:
    """How much it cites. Without a bibliography, `@name` in Markdown is often a person, and counts less."""
    has_entries = _has_entries(manuscript) or manuscript.format != "markdown"
    return sum(4 if has_entries or one.identifier else 1 for one in manuscript.citations)


def _is_searched(file: Path, folder: Path) -> bool:
    folders = file.relative_to(folder).parts[:-1]
    return _NOT_SEARCHED.isdisjoint(folders) and not _NOT_MANUSCRIPTS.match(file.name)


def _candidates(project: Project, folder: Path, listed: list[Path]) -> list[Path]:
    found: dict[Path, None] = {}
    for file in listed:
        is_data = FORMATS.get(file.suffix.lower()) == "text" and file.stem.lower() not in _PAPER_NAMES
        if (
            format_of(project.tree, file)
            and _is_searched(file, folder)
            and os.path.isfile(file)
            and not is_data
        ):
            is_part = project.works.is_manuscript_folder(file.parent)
            found[file.parent if is_part else files.resolved(file)] = None
    inside = [file for file in found if file.is_relative_to(project.boundary)]
    return sorted(inside, key=lambda file: (len(file.parts), file))


def _files_under(project: Project, folder: Path) -> list[Path]:
    if project.candidates.in_git and (
        known := git.list_files(project.root, [*FORMATS, *_UNREAD, *PROJECT_FILES])
    ):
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
    is_text = main.is_file() and format_of(Tree(), main) not in ("pdf", "docx")
    data = files.read_bytes(main, _HEAD_BYTES) if is_text else b""
    text = decode_exactly(data, "replace")
    if format_of(Tree(), main) == "latex":
        found = re.search(r"(?m)^[^%\n]*\\title\s*(?:\[[^\]]*\])?\{((?:[^{}]|\{[^{}]*\}){1,400})\}", text)
        title = found and plain(re.sub(r"\\(?:thanks|footnote)\{[^{}]*\}|(?<!\\)%.*", "", found[1]))
    else:
        found = re.search(r"""(?m)^ {0,2}title: *["']?(\w.{0,400}?)["',]*\s*$""", text)
        found = found or _lone_heading(text)
        title = found and found[1]
    if title and "\ufffd" in title:
        title = None  # it is stored, so letters in an unknown encoding are not guessed at
    is_part = main.name in PROJECT_FILES or (main.is_dir() and main.name in ("content", "src"))
    name = main.parent.name if is_part else main.stem
    return " ".join((title or "").split()) or name or "Untitled"
