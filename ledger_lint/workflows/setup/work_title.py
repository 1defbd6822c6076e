"""Guesses a manuscript's title, for the header of its new ledger."""

import re
from pathlib import Path

from ledger_lint import files
from ledger_lint.manuscript.bibliography.tex.symbols import plain
from ledger_lint.manuscript.formats import format_of
from ledger_lint.text.decoding import decode_exactly
from ledger_lint.tree import Tree
from ledger_lint.workflows.setup.main_file import is_project

_HEAD_BYTES = 200_000


def _lone_heading(text: str) -> re.Match[str] | None:
    """A first-level heading that opens the file is its title, unless it is one of several."""
    is_lone = len(re.findall(r"(?m)^# ", text)) == 1
    return re.match(r"\s*# +(\w[^\n{#]{0,400})", text) if is_lone else None


def title_of(main: Path) -> str:
    """The title as the main file gives it, or else the file's name."""
    data = files.read_bytes(main, _HEAD_BYTES) if main.is_file() else b""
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
    name = main.parent.name if is_project(main) else main.stem
    return " ".join((title or "").split()) or name or "Untitled"
