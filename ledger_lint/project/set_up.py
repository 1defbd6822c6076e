"""`.ledger-lint/set-up`: which ledger checks which manuscript, so that it is noticed when none does."""

from typing import NamedTuple

from ledger_lint.own_files import TEXT, OwnFormat
from ledger_lint.project.model import Project
from ledger_lint.project.own_folder import SET_UP, own_lines

FORMAT = OwnFormat(1, {"ledger": TEXT, "work": TEXT})
NO_LEDGER = ""
"""Stands in a line until the settings tie a ledger to the manuscript."""


class Charge(NamedTuple):
    """The names of a ledger or export, and of its manuscript."""

    ledger: str
    work: str


def charges_of(project: Project) -> list[Charge]:
    return [
        Charge(**entry)
        for entry in own_lines(project, SET_UP, FORMAT).entries
        if entry["ledger"] != NO_LEDGER
    ]
