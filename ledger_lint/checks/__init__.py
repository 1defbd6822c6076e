"""One folder for each family of checks.

In each, `__init__.py` has the gate `applies(project)`, which every lint calls and which imports nothing more.
Only if it passes is `checks.py` imported, where functions register themselves with `@check`. They load what
the pure functions in `rules` need.
"""

from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, Generic, NamedTuple, TypeVar

from ledger_lint.errors import LedgerLintError
from ledger_lint.findings import Outcome, Rule
from ledger_lint.text.messages import did_you_mean

FAMILY_FOLDERS = (
    "ledger",
    "publication",
    "ai_evidence",
    "manuscript",
    "sources",
    "registries",
    "review",
    "history",
)
"""In the order in which they run."""
_HEADINGS = (
    "File",
    "Shape",
    "Integrity",
    "Publication",
    "Manuscript",
    "Registries",
    "Review",
    "AI Evidence",
    "Sources",
    "History",
)
Input = TypeVar("Input")


class Check(NamedTuple, Generic[Input]):
    rules: tuple[Rule, ...]
    run: Callable[[Input], Iterable[Outcome]]


def check(*rules: Rule) -> Callable[[Callable[[Input], Iterable[Outcome]]], Check[Input]]:
    """Registers a function as the check that reports these rules."""
    return lambda run: Check(rules, run)


def registered_in(module: ModuleType) -> list[Check[Any]]:
    found = (value for value in vars(module).values() if isinstance(value, Check))
    return [one for one in found if one.run.__module__ == module.__name__]


@cache
def all_rules() -> dict[str, Rule]:
    modules = (import_module(f"{__name__}.{family}.checks") for family in FAMILY_FOLDERS)
    found = {rule for module in modules for one in registered_in(module) for rule in one.rules}
    return {
        rule.name: rule for rule in sorted(found, key=lambda rule: (_HEADINGS.index(rule.family), rule.name))
    }


def require_known(names: Iterable[str], where: str = "") -> None:
    for name in sorted(names):
        if name not in all_rules():
            hint = did_you_mean(name, all_rules()) or " `ledger-lint rule` lists them."
            raise LedgerLintError(f"unknown rule `{name}`{where}.{hint}")
