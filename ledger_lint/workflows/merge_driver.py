"""Makes `ledger-lint merge` git's merge driver for a project's ledgers."""

import re
import shlex
import sys
from collections.abc import Iterable
from pathlib import Path

from ledger_lint import files, git
from ledger_lint.errors import LedgerLintError
from ledger_lint.text import detect_encoding, line_end_of

_DRIVER = "ledger-lint"
# Git adds no markers when a driver cannot start, which leaves a file that looks clean and holds one side.
_TEXT_MERGE = "git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B"
_OR_TEXT_MERGE = f"|| {{ grep -q '^<<<<<<<' %A || {_TEXT_MERGE}; exit 1; }}"
_REVIEW_LOGS = "*.reviews"


def install_driver(root: Path, ledger_names: Iterable[str]) -> bool:
    """Define the driver in this clone and name it in `.gitattributes`. Returns whether anything changed."""
    if git.top_level(root) != root:
        raise LedgerLintError("a merge driver needs a git repository; run `git init` first.")
    key, command = f"merge.{_DRIVER}.driver", _command()
    is_new = git.answer(root, "config", "--local", key) != command
    if is_new and git.run(root, "config", "--local", "--replace-all", key, command) is None:
        raise LedgerLintError("cannot set the merge driver up: git is missing or its settings are read-only.")
    lines = [
        f"{_pattern(name)} merge={_DRIVER}" for name in ledger_names if _driver_of(root, name) != _DRIVER
    ]
    if _driver_of(root, _REVIEW_LOGS) == "unspecified":
        lines.append(f"{_REVIEW_LOGS} merge=union")  # logs are only ever appended to
    return _add_attributes(root, lines) or is_new


def _command() -> str:
    """Names this Python, as a graphical git client's PATH may lack it. -P keeps the project's modules out."""
    python = shlex.quote(Path(sys.executable).as_posix()).replace("%", "%%")
    return f"{python} -P -m ledger_lint merge -- %O %A %B %L %P {_OR_TEXT_MERGE}"


def _driver_of(root: Path, name: str) -> str:
    return (git.answer(root, "check-attr", "merge", "--", name) or "").rpartition(": ")[2]


def _add_attributes(root: Path, lines: list[str]) -> bool:
    if not lines:
        return False
    file = root / ".gitattributes"
    if file.is_symlink():
        raise LedgerLintError(".gitattributes is a symbolic link, which git does not follow; make it a file.")
    with files.locked(file):
        data = files.read_bytes(file) if file.exists() else b""
        if detect_encoding(data).codec != "utf-8":
            raise LedgerLintError(
                ".gitattributes is saved as UTF-16, which git cannot read; save it as UTF-8."
            )
        newline = line_end_of(data.decode("latin-1"))
        added = "".join(line + newline for line in dict.fromkeys(lines))
        gap = newline if data and not data.endswith(b"\n") else ""
        return files.replace_atomically(file, data + (gap + added).encode("utf-8", "surrogateescape"))


def _pattern(name: str) -> str:
    """A pattern for this file alone."""
    pattern = "/" + re.sub(r"[\\*?\[]", r"\\\g<0>", name)
    if not re.search(r'[\x00- "]', pattern):
        return pattern
    return '"' + re.sub(r'[\\"\x00-\x1f]', lambda match: f"\\{ord(match[0]):03o}", pattern) + '"'
