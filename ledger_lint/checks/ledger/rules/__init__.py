"""Every module in this folder is found by itself, with the checks that it registers."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib import import_module
from typing import NamedTuple

from ledger_lint.checks import Check, registered_in
from ledger_lint.findings import Outcome
from ledger_lint.ledger.levels import Level
from ledger_lint.ledger.model import Ledger
from ledger_lint.ledger.source_text import SourceText, Wording


class LedgerInput(NamedTuple):
    """All that a ledger rule may look at."""

    ledger: Ledger
    level: Level = "full"
    """The level that it is judged at, which for a public ledger may not be its own."""
    allowed_phrases: Sequence[str] = ()
    source_text: Callable[[], SourceText] | None = None
    """The quotes of the project's other ledgers, where there is a project."""
    neighbours: Callable[[], Sequence[Ledger]] = tuple
    """The other ledgers whose records it may build on."""
    is_excerpt: bool = False
    """It may name records that it does not hold."""
    wording: Callable[[], Wording] = Wording
    """What its manuscript says. It is read only if a claim or anchor repeats a quote."""


@cache
def ledger_checks() -> list[Check[LedgerInput]]:
    # pkgutil would do this too, but importing it slows every start.
    found = sorted(name for folder in __path__ for name in os.listdir(folder) if name.endswith(".py"))
    modules = (import_module(f"{__name__}.{name[:-3]}") for name in found if name[0].isalpha())
    return [one for module in modules for one in registered_in(module)]


def check_ledger(given: LedgerInput) -> Iterator[Outcome]:
    for one in ledger_checks():
        yield from one.run(given)
