"""Every rule, gathered from the modules beside this one."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module

from ledger_lint import checks
from ledger_lint.errors import LedgerLintError
from ledger_lint.findings import Rule
from ledger_lint.text import did_you_mean

FAMILIES = (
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


@cache
def all_rules() -> dict[str, Rule]:
    import pkgutil

    modules = [
        import_module(info.name)
        for info in pkgutil.walk_packages(checks.__path__, f"{checks.__name__}.")
        if ".rules" in info.name
    ]
    found = [value for module in modules for value in vars(module).values() if isinstance(value, Rule)]
    return {
        rule.name: rule for rule in sorted(found, key=lambda rule: (FAMILIES.index(rule.family), rule.name))
    }


def require_known(names: Iterable[str], where: str = "") -> None:
    for name in sorted(names):
        if name not in all_rules():
            hint = did_you_mean(name, all_rules()) or " `ledger-lint rule` lists them."
            raise LedgerLintError(f"unknown rule `{name}`{where}.{hint}")
