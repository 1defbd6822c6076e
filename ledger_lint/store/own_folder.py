"""Writes the files in `.ledger-lint/`."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from ledger_lint import files
from ledger_lint.checks.manuscript.linking import counted_ledgers
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.own_files import OwnFormat
from ledger_lint.project import set_up
from ledger_lint.project.model import Project
from ledger_lint.project.own_folder import SET_UP
from ledger_lint.store.git_files import add_lines
from ledger_lint.text.decoding import decode_exactly
from ledger_lint.text.positions import line_end_of

Fields = Mapping[str, Any]


def rewrite(
    project: Project, name: str, format: OwnFormat, change: Callable[[list[dict[str, Any]]], Iterable[Fields]]
) -> None:
    """Replace the file's entries, under its lock, by what `change` makes of them.

    Lines that are damaged or of a later version stay as they are. `change` may run twice.
    """
    if not (os.path.lexists(project.root / name) or list(change([]))):
        return
    file = files.confined(name, project.root, [project.boundary])
    if file is None:
        raise Refused(f"{name} lies outside the allowed folder.")
    try:
        file.parent.mkdir(exist_ok=True)
    except OSError as error:
        raise LedgerLintError(f"cannot write {name}: {error.strerror}") from None
    with files.locked(file):
        old = files.read_bytes(file) if os.path.lexists(file) else b""
        entries, other_lines = format.load_lines(old)
        lines = {json.dumps({"version": format.version, **fields}) for fields in change(entries)}
        line_end = line_end_of(decode_exactly(old, "replace"))
        new = "".join(line + line_end for line in sorted(lines.union(other_lines))).encode()
        if new != old:
            # Git's own `union` driver needs no setting up, so it works in every clone.
            add_lines(file.with_name(".gitattributes"), [f"{file.name} merge=union"])
            files.replace_atomically(file, new)


def mark_as_set_up(project: Project, main: Path) -> None:
    """Notes the ledgers that check this manuscript: those that a clone has, or else the private ones."""
    ledgers, work = counted_ledgers(project, main), project.name(main)
    names = [project.name(one.file) for one in ledgers] or [set_up.NO_LEDGER]

    def change(entries: list[dict[str, Any]]) -> Iterator[Fields]:
        # A line stays while no ledger that a clone has takes its place.
        is_replaced = any(map(project.is_shared, ledgers))
        for one in entries:
            if one["ledger"] not in names and not (is_replaced and one["work"] == work):
                yield one
        yield from (set_up.Charge(name, work)._asdict() for name in names)

    rewrite(project, SET_UP, set_up.FORMAT, change)
