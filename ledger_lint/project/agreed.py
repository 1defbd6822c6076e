"""What a private ledger said when it last agreed with its export, kept in git's own folder.

Set against that, each difference between the two is either the ledger's change or one that git brought.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ledger_lint import files
from ledger_lint.ledger.model import Ledger, Record
from ledger_lint.memo import computed_once
from ledger_lint.own_files import TEXT, Damaged, OwnFormat, list_of, map_of
from ledger_lint.project import kept
from ledger_lint.project.model import Project

_OBJECT = {"type": "object"}
_FORMAT = OwnFormat(
    1,
    {
        "header": _OBJECT,
        "records": list_of(_OBJECT),
        "shown": map_of(list_of(TEXT)),
        "quotes": map_of(_OBJECT),
    },
)


class Agreed(NamedTuple):
    header: Record
    records: list[Record]
    shown: dict[str, list[str]]
    """By id, digests of the forms that git then had. The export goes back to one if a change is left out."""
    quotes: dict[str, Record]
    """By hash, the quotes that they once had. Another branch may need one, and no source may have it."""


def _file_of(project: Project, ledger: Ledger) -> tuple[kept.Kept, Path]:
    store = kept.Kept(project.root, project.name(ledger.file))
    return store, store.file_named(f"agreed{store.worktree and '-'}{store.worktree}.json")


@computed_once
def last_agreed(project: Project, ledger: Ledger) -> Agreed:
    """Empty if the file is absent or damaged."""
    with suppress(Damaged, files.CannotRead):
        return Agreed(**_FORMAT.load(files.read_bytes(_file_of(project, ledger)[1])))
    return Agreed({}, [], {}, {})


def save(project: Project, ledger: Ledger, agreed: Agreed) -> None:
    store, file = _file_of(project, ledger)
    with store.locked():
        files.replace_atomically(file, json.dumps({"version": _FORMAT.version, **agreed._asdict()}).encode())
