"""One folder for each family of checks.

In each, `__init__.py` has the gate `applies(project)`, which every lint calls and which imports nothing more.
Only if it passes is `checks.py` imported, where functions register themselves with `@check`. They load what
the pure functions in `rules` need.
"""

from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any, Generic, NamedTuple, TypeVar

from ledger_lint.findings import Outcome, Rule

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
