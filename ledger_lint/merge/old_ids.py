"""Finds the markers, settings and reviews that still use an id which a merge has changed."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ledger_lint import files, git
from ledger_lint.document.model import format_of
from ledger_lint.merge.commits import Commits
from ledger_lint.merge.renumbering import OURS, THEIRS, Renumbered
from ledger_lint.merge.versions import is_ledger
from ledger_lint.project.own_folder import FOLDER

_MOST_LINES = 5


def uses_of_old_ids(
    root: Path, name: str, renumbered: Sequence[Renumbered], commits: Commits
) -> Iterator[str]:
    """An id means the renumbered record only on that record's own side, so that side is searched."""
    for side in (THEIRS, OURS):
        new_ids = {one.old: one.new for one in renumbered if one.side == side}
        if not new_ids:
            continue
        commit = commits[side]
        version = ""
        if commit is not None:
            version = " of the incoming version" if side == THEIRS else " of our version"
        for path, uses in _search(root, commit, new_ids).items():
            if path == name or path.startswith(f"{FOLDER}/") or _is_ledger(root, commit, path):
                continue
            for old, numbers in uses.items():
                lines = ", ".join(numbers[:_MOST_LINES]) + (" and more" if len(numbers) > _MOST_LINES else "")
                place = f"{'lines' if len(numbers) > 1 else 'line'} {lines}{version}"
                yield f"{path} still uses {old} ({place}), which this merge made {new_ids[old]}."


def _search(root: Path, commit: str | None, ids: dict[str, str]) -> dict[str, dict[str, list[str]]]:
    """The line numbers of each id in each file."""
    if commit:
        where = [commit]
    else:
        where = ["--untracked"] if git.top_level(root) else ["--no-index", "--max-depth=2"]
    options = ("-z", "-n", "-o", "-I", "-F", "--no-color", "--no-column", "-f", "-")
    output = git.run(root, "grep", *options, "-w", *where, stdin="\n".join(ids).encode()) or b""
    uses: dict[str, dict[str, list[str]]] = {}
    for path, line, id in re.findall(r"([^\0]+)\0([0-9]+)\0([^\n]+)\n", os.fsdecode(output)):
        lines = uses.setdefault(path.removeprefix(f"{commit}:"), {}).setdefault(id, [])
        if line not in lines[-1:]:
            lines.append(line)
    return uses


def _is_ledger(root: Path, commit: str | None, path: str) -> bool:
    """Other ledgers have ids of their own, and exports are merged by themselves."""
    file = root / path
    if file.suffix and not format_of(file):
        return False
    data = git.run(root, "cat-file", "blob", f"{commit}:{path}") if commit else files.read_bytes(file)
    return is_ledger(file, [data or b""])
