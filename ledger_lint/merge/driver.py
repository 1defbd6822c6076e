"""Makes `ledger-lint merge` git's merge driver for a project's ledgers."""

import re
import shlex
import sys
from collections.abc import Iterable
from pathlib import Path

from ledger_lint import git
from ledger_lint.errors import LedgerLintError
from ledger_lint.project import baseline
from ledger_lint.settings import config
from ledger_lint.store.git_files import add_lines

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
    names = list(ledger_names)
    if (root / baseline.FILE_NAME).exists():
        names.append(baseline.FILE_NAME)
    lines = [f"{_pattern(name)} merge={_DRIVER}" for name in names if _driver_of(root, name) != _DRIVER]
    if _driver_of(root, _REVIEW_LOGS) == "unspecified":
        lines.append(f"{_REVIEW_LOGS} merge=union")  # logs are only ever appended to
    return bool(lines and add_lines(root / ".gitattributes", lines)) or is_new


def _command() -> str:
    """Names this Python, as a graphical git client's PATH may lack it. -P keeps the project's modules out."""
    python = shlex.quote(Path(sys.executable).as_posix()).replace("%", "%%")
    return f"{python} -P -m ledger_lint merge -- %O %A %B %L %P {_OR_TEXT_MERGE}"


def _driver_of(root: Path, name: str) -> str:
    return (git.answer(root, "check-attr", "merge", "--", name) or "").rpartition(": ")[2]


def _pattern(name: str) -> str:
    """Quoted where a space would end it."""
    pattern = config.pattern_for(name)
    if not re.search(r'[\x00- "]', pattern):
        return pattern
    return '"' + re.sub(r'[\\"\x00-\x1f]', lambda match: f"\\{ord(match[0]):03o}", pattern) + '"'
