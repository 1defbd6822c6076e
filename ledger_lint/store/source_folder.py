"""Puts a downloaded work into the sources folder, with a note of its origin, and out of git's sight."""

import os
import re
from pathlib import Path

from ledger_lint import files, git
from ledger_lint.project.model import Project
from ledger_lint.settings import config
from ledger_lint.sources.library import origins
from ledger_lint.store import git_files, write

_LONGEST_STEM = 150
_RESERVED_ON_WINDOWS = re.compile(r"(?i)(?:con|prn|aux|nul|com[0-9]|lpt[0-9])(?:\.|\Z)")


def stem_for(key: str) -> str:
    """A file name that every system takes, and by which the key finds its file."""
    stem = (
        re.sub(r'[\0-\x1f:/\\*?"<>|\ud800-\udfff]', "_", key).encode()[:_LONGEST_STEM].decode(errors="ignore")
    )
    return f"_{stem}" if stem.startswith(".") or _RESERVED_ON_WINDOWS.match(stem) else stem


def save(project: Project, file: Path, data: bytes, origin: origins.Origin) -> None:
    """The note comes first: without it, a preprint would pass for the published text."""
    notes = file.with_name(origins.FILE_NAME)
    if not file.parent.exists() and not is_ignored(project, file):
        write.write_new(file.with_name(".gitignore"), b"*\n")
    file.parent.mkdir(exist_ok=True)
    for one in (file, notes):
        keep_out_of_git(project, one)
    git_files.add_lines(notes, [origin.to_line()])
    write.write_new(file, data)


def keep_out_of_git(project: Project, file: Path) -> None:
    """File by file, since the folder may also hold things that are meant to be tracked."""
    if not is_ignored(project, file):
        git_files.add_lines(file.with_name(".gitignore"), [config.pattern_for(file.name)])


def is_ignored(project: Project, file: Path) -> bool:
    if project.candidates.in_git:
        return git.is_ignored(project.root, project.name(file))
    own = file.with_name(".gitignore")
    return os.path.isfile(own) and b"*" in files.read_bytes(own).split()
