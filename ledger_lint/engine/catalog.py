"""The families of checks, and every rule that their checks register."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module

from ledger_lint import checks
from ledger_lint.errors import LedgerLintError
from ledger_lint.findings import Rule
from ledger_lint.text import did_you_mean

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
"""Under `checks/`, in the order in which they run."""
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


@cache
def all_rules() -> dict[str, Rule]:
    modules = (import_module(f"{checks.__name__}.{family}.checks") for family in FAMILY_FOLDERS)
    found = {rule for module in modules for one in checks.registered_in(module) for rule in one.rules}
    return {
        rule.name: rule for rule in sorted(found, key=lambda rule: (_HEADINGS.index(rule.family), rule.name))
    }


def require_known(names: Iterable[str], where: str = "") -> None:
    for name in sorted(names):
        if name not in all_rules():
            hint = did_you_mean(name, all_rules()) or " `ledger-lint rule` lists them."
            raise LedgerLintError(f"unknown rule `{name}`{where}.{hint}")
