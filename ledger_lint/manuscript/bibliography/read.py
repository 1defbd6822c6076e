"""Bibliography files, whatever their format."""

from importlib import import_module
from pathlib import Path

from ledger_lint import limits, progress
from ledger_lint.errors import LedgerLintError
from ledger_lint.manuscript.entry import BibEntry, Bibliography
from ledger_lint.text.decoding import decode, is_binary
from ledger_lint.tree import Tree

_FORMATS = {
    **dict.fromkeys((".bib", ".bibtex", ".biblatex"), "bibtex"),
    **dict.fromkeys((".json", ".yaml", ".yml"), "csl"),
    **dict.fromkeys((".bbl", ".tex"), "bibitem"),
    ".ris": "ris",
}


def is_bibliography(name: str) -> bool:
    return Path(name).suffix.lower() in _FORMATS


@progress.step("Reading the bibliography")
def read_bibliography(tree: Tree, file: Path, code_page: str | None = None) -> Bibliography:
    """Never raises: a file that cannot be read gives a `problem`."""
    try:
        text = load_text(tree, file, code_page, limits.BIBLIOGRAPHY)
    except LedgerLintError as error:
        return Bibliography(problem=str(error))
    module = _FORMATS.get(file.suffix.lower())
    if module is None:
        return Bibliography(problem=f"{file.name} is in a format that ledger-lint does not read")
    parsed: Bibliography = import_module(f"ledger_lint.manuscript.bibliography.entries.{module}").parse(
        text, file
    )
    return parsed


def entries_in(file: Path) -> dict[str, BibEntry]:
    """By key and alias, for a file that the user has named. Raises an error if any of it cannot be read."""
    bibliography = read_bibliography(Tree(), file)
    if bibliography.problem:
        raise LedgerLintError(f"{bibliography.problem}.")
    return {key: entry for entry in reversed(bibliography.entries) for key in entry.all_keys}


def abstracts_in(text: str, file: Path) -> list[str]:
    """Those of a bibliography, as they are written. Any other file has none."""
    module = _FORMATS.get(file.suffix.lower(), "bibitem")
    if module == "bibitem":
        return []
    return list(import_module(f"ledger_lint.manuscript.bibliography.entries.{module}").abstracts(text, file))


def load_text(
    tree: Tree, file: Path, code_page: str | None = None, limit: int = limits.FILE_WITH_PICTURES
) -> str:
    """The text of a manuscript or bibliography file, however it was saved, with `\\n` line ends."""
    data = tree.read_bytes(file, limit + 1)
    if len(data) > limit:
        raise LedgerLintError(f"{file.name} {limits.exceeded(limit)}")
    if data.startswith(b"version https://git-lfs"):
        raise LedgerLintError(f"{file.name} is a Git LFS pointer; run `git lfs pull`")
    if is_binary(data):
        raise LedgerLintError(f"{file.name} is not a text file")
    text = decode(data, code_page).text
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
