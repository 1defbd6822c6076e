"""Keeps files out of git's sight: adds lines to `.gitignore` and `.gitattributes`, and checks them."""

from collections.abc import Iterable
from pathlib import Path

from ledger_lint import files, git
from ledger_lint.errors import Refused
from ledger_lint.project.model import Project
from ledger_lint.text.decoding import Encoding, decode_exactly
from ledger_lint.text.positions import line_end_of


def add_lines(file: Path, lines: Iterable[str]) -> list[str]:
    """Append those that the file lacks, in its own line ends, and return them."""
    if file.is_symlink():
        raise Refused(f"{file.name} is a symbolic link, which git does not follow. Make it a file.")
    with files.locked(file):
        data = files.read_bytes(file) if file.exists() else b""
        if not Encoding.of(data).is_utf8:
            raise Refused(f"{file.name} is saved as UTF-16, which git cannot read. Save it as UTF-8.")
        text = decode_exactly(data, "replace")
        present = {line.rstrip().strip("/") for line in text.splitlines()}
        missing = [line for line in dict.fromkeys(lines) if line.strip("/") not in present]
        if missing:
            end = line_end_of(text)
            lead = end if text and not text.endswith("\n") else ""
            added = lead + end.join(missing) + end
            files.replace_atomically(file, data + added.encode("utf-8", "surrogateescape"))
    return missing


def require_untracked(project: Project, out: Path, contents: str, or_else: str = "") -> None:
    """The hook may refuse such a file, but not everyone who commits has the hook."""
    if not (project.candidates.in_git and out.is_relative_to(project.root)):
        return
    name = project.name(out)
    if not (name in project.candidates.private or git.is_ignored(project.root, name)):
        raise Refused(
            f"Nothing was written: {out.name} would hold {contents}, and git does not ignore it. "
            f"Add its name to .gitignore, or write it where git does not look.{or_else}"
        )
