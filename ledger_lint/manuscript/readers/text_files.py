"""Code, its docs or any other text, in one file or a folder. Anchors are sought in it, but no citations."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from ledger_lint import git, limits
from ledger_lint.document.model import format_of
from ledger_lint.files import CannotRead
from ledger_lint.ledger.recognise import may_be_ledger
from ledger_lint.manuscript.formats import FORMATS, UNREAD_FORMATS
from ledger_lint.manuscript.model import FileText, Position
from ledger_lint.manuscript.readers.reading import Reading
from ledger_lint.text.decoding import is_binary
from ledger_lint.tree import Tree

_HEAD = 8192
_OUR_OWN = re.compile(r"(?:\A|/)\.?ledger-lint(?:/|[-.][\w.-]*\Z)|\.reviews\Z")
_NOT_WRITTEN_HERE = re.compile(r"\..*|node_modules|__pycache__|venv|renv|site-packages")
_WORD_FILES = (".docx", ".docm", *UNREAD_FORMATS)
_COMMENT_START = r"""\#+['!:]? | //[/!]? | /?\*+(?=\s|$) | --(?=\s|$) | ;+ | %+ | !(?=\s|$)"""
_PIECE = re.compile(
    rf"""
    [^\S\n]*+ (?P<mark> {_COMMENT_START} | \"\"\" | ''' )?
    (?P<text> (?: (?! \"\"\" | ''' | [^\S\n](?:\#|//|/\*)[^\S\n] ) [^\n] )*+ ) (?P<end> \n )?
    """,
    re.VERBOSE | re.MULTILINE,
)
"""A line, up to where a comment or a docstring starts or ends in it."""
_MARKUP = re.compile(
    r"""  (?<=\]) \( [^()\s]++ \)                                  # where a link leads
        | </?(?:a|b|i|em|strong|code|span|su[bp]|p|br)\b[^<>]*+>
        | \[@ [^\[\]]++ \] | \\[A-Za-z]*?[cC]ite[A-Za-z]*+ \{ [^{}]*+ \}
        | :cite[:a-z]*+ `[^`]*+` | :[a-z][:a-z]{0,20}: (?=`)       # the name in :func:`fit`
        | \\[a-zA-Z]++ (?=\{)                                      # the name in \code{fit}
        | \\n (?=["'])                                             # the end of a string's line
    """,
    re.VERBOSE,
)


def read(reading: Reading, left_out: Collection[Path] = ()) -> None:
    reading.marks_citations = False
    is_folder = reading.tree.is_dir(reading.main)
    for file in _texts_in(reading, left_out) if is_folder else [reading.main]:
        if source := reading.load(file):
            _add(reading, source)
    if is_folder and not (reading.files or reading.unread):
        reading.miss(f"{reading.main.name} holds no text file", Position(reading.main, 1, 1))


def _add(reading: Reading, source: FileText) -> None:
    """A paragraph's lines have the same comment mark, so code is no part of a comment's sentence."""
    last_mark = None
    for piece in _PIECE.finditer(source.text):
        mark = (piece["mark"] or "").replace("/*", "*")[:1]
        is_docstring = mark in ("'", '"')
        if is_docstring or mark != last_mark or not piece["text"].strip():
            reading.prose.end_paragraph()
        last_mark, start = "" if is_docstring else mark, piece.start("text")
        for markup in _MARKUP.finditer(source.text, start, piece.end()):
            reading.prose.add(source.text[start : markup.start()], source, start)
            start = markup.end()
        reading.prose.add(source.text[start : piece.end()], source, start)
    reading.prose.end_paragraph()


def _texts_in(reading: Reading, left_out: Collection[Path]) -> list[Path]:
    """None of them if they are too many, since every lint would be slow."""
    tree, folder = reading.tree, reading.main
    found: list[Path] = []
    size = 0
    for number, file in enumerate(_listed(reading)):
        is_ours = _OUR_OWN.search(file.relative_to(folder).as_posix())
        if not (is_ours or any(map(file.is_relative_to, left_out))) and _is_text(reading, file):
            found.append(file)
            size += tree.size(file)
        if size > limits.FOLDER_OF_TEXTS or number > limits.FILES_IN_FOLDER:
            reason = f"{folder.name} holds too much to read at every check; name a part of it as the work"
            reading.miss(reason, Position(folder, 1, 1))
            return []
    return sorted(found)


def _is_text(reading: Reading, file: Path) -> bool:
    """Where a document is passed over, that is noted, so that no anchor is called missing from it."""
    tree, suffix = reading.tree, file.suffix.lower()
    if suffix == ".pdf" or tree.resolved(file) != file or not tree.is_file(file):
        return False
    try:
        is_large = tree.size(file) > limits.TEXT_IN_FOLDER
        head = b"" if is_large else tree.read_bytes(file, _HEAD)
    except (CannotRead, OSError):
        reading.miss(f"{file.name} cannot be read", Position(file, 1, 1))
        return False
    if suffix in _WORD_FILES or (is_large and FORMATS.get(suffix) in ("markdown", "latex", "typst")):
        reading.miss(f"{file.name} is read only if it is the work itself", Position(file, 1, 1))
        return False
    return not (is_large or is_binary(head) or (format_of(file) and may_be_ledger(head)))


def _listed(reading: Reading) -> Iterator[Path]:
    """The files that git tracks or would track; without git, all but those that tools keep."""
    tree, folder = reading.tree, reading.main
    root = git.top_level(next(one for one in (folder, *folder.parents) if Tree().is_dir(one)))
    if root and (listing := tree.git_files([""]) or git.list_files(root, [""])):
        if any((root / name).is_relative_to(folder) for name in listing.sparse):
            reading.miss(f"{folder.name} is checked out only in part", Position(folder, 1, 1))
        prefix = "" if folder == root else f"{folder.relative_to(root).as_posix()}/"
        yield from (root / name for name in (*listing.tracked, *listing.untracked) if name.startswith(prefix))
        return
    for parent, subfolders, names in tree.walk(folder):
        subfolders[:] = [name for name in subfolders if not _NOT_WRITTEN_HERE.fullmatch(name)]
        yield from (parent / name for name in names)
