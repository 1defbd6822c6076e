"""Versions of a paper that is handed around whole. Each tends to arrive under a name of its own."""

import re
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from ledger_lint.manuscript.model import Manuscript
from ledger_lint.manuscript.readers.read import read_manuscript
from ledger_lint.project.model import Project
from ledger_lint.tree import Tree

_WORDS_OF_A_PHRASE = 5
_LATER_BY_SECONDS = 1
"""The files of a fresh clone are all about as old."""
_A_COPY = r"(?i)(?<![a-z])(?:old|backup|bak|original|blind|anonym)"
_MOST_COMPARED = 100


def is_version_of(old: Manuscript, new: Manuscript) -> bool:
    """Whether they share more than half of the longer one's wording."""
    was, now = _phrases(old.prose), _phrases(new.prose)
    return 2 * len(was & now) > max(len(was), len(now))


def newer_version(project: Project, main: Path) -> Path | None:
    """The newest file beside it that is the same paper with other words, and has no ledger of its own."""
    old = project.works.manuscript_at(main)
    taken = project.works.files_of(project.visible)
    for file in (one for one in _saved_later(main)[:_MOST_COMPARED] if one not in taken):
        if old.format == "pdf" and not _starts_like(file, old):
            continue
        new = read_manuscript(Tree(), file, [project.boundary])
        # A copy from `embed` says the same, and is no version.
        if _wording(new) != _wording(old) and is_version_of(old, new):
            return file
    return None


def _wording(paper: Manuscript) -> list[str]:
    entries = (one.typed.text for one in paper.entries if one.typed)
    return [*paper.prose.split(), *entries, *(one.printed or one.doi or "" for one in paper.citations)]


def _saved_later(main: Path) -> list[Path]:
    """The newest first."""
    later: dict[Path, float] = {}
    with suppress(OSError):
        for file in main.parent.iterdir():
            is_like_it = file.suffix.lower() == main.suffix.lower() and not re.search(_A_COPY, file.stem)
            if is_like_it and file.is_file() and not file.is_symlink():
                later[file] = file.stat().st_mtime - main.stat().st_mtime
    needed = {file: _LATER_BY_SECONDS * (-1 if _follows_by_name(file, main) else 1) for file in later}
    newer = (file for file in later if later[file] > needed[file] and not _follows_by_name(main, file))
    return sorted(newer, key=later.__getitem__, reverse=True)


def _follows_by_name(file: Path, other: Path) -> bool:
    """As `paper-v2` follows `paper` and `paper-v1`. Copying a folder can make any file the newest."""
    its, others = (list(map(int, re.findall("[0-9]{1,9}", one.stem))) for one in (file, other))
    is_in_a_series = re.split("[0-9]+", file.stem) == re.split("[0-9]+", other.stem)
    is_marked = re.match(rf"(?i){re.escape(other.stem)}.*(?:[0-9]|rev|final|new)", file.stem)
    return bool(is_marked) or (is_in_a_series and its > others)


def _starts_like(file: Path, paper: Manuscript) -> bool:
    """Reading a PDF whole is slow, and those beside a paper are mostly its sources."""
    from ledger_lint.sources.model import Unreadable, plain
    from ledger_lint.sources.pdf.client import PdfReader
    from ledger_lint.sources.text.read import first_pages

    with suppress(Unreadable), closing(PdfReader()) as reader:
        opening = _phrases(plain("\n".join(first_pages(file, reader))))
        return 5 * len(opening & _phrases(paper.prose)) > len(opening)
    return False


def _phrases(text: str) -> set[tuple[str, ...]]:
    return set(_runs(re.findall(r"[^\W\d_]+|[0-9]+", text.casefold())))


def _runs(words: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(words[start:] for start in range(_WORDS_OF_A_PHRASE)), strict=False)
