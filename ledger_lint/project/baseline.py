"""The baseline: counts of known findings, so that only new ones fail."""

import json
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from ledger_lint.errors import LedgerLintError
from ledger_lint.own_files import COUNT, Damaged, OwnFormat, TooNew, map_of
from ledger_lint.tree import Tree

FILE_NAME = "ledger-lint.baseline.json"
_FORMAT = OwnFormat(1, {"findings": map_of(map_of(map_of(COUNT)))})

Key = tuple[str, str, str]
"""A path, a rule, and a record id or citation key. For a changed sentence, a digest follows the id."""


def id_in(key: Key) -> str:
    """The record id of a key, without the digest that may follow it."""
    return key[2].partition(" ")[0]


def read(tree: Tree, root: Path) -> Counter[Key]:
    file = root / FILE_NAME
    return parse(tree.read_bytes(file)) if tree.is_file(file) else Counter()


def parse(data: bytes) -> Counter[Key]:
    try:
        by_path = _FORMAT.load(data)["findings"]
    except TooNew as error:
        raise LedgerLintError(f"{FILE_NAME} {error}; upgrade this one.") from None
    except Damaged:
        raise LedgerLintError(
            f"{FILE_NAME} is damaged or has merge conflicts. During a merge, run `ledger-lint merge`. "
            "Otherwise restore it from git, or delete it and run `ledger-lint --update-baseline`."
        ) from None
    return Counter(
        {
            (path, rule, name): number
            for path, rules in by_path.items()
            for rule, names in rules.items()
            for name, number in names.items()
        }
    )


def to_bytes(counts: Mapping[Key, int]) -> bytes:
    nested: dict[str, dict[str, dict[str, int]]] = {}
    for (path, rule, name), number in sorted(counts.items()):
        nested.setdefault(path, {}).setdefault(rule, {})[name] = number
    return (json.dumps({"version": _FORMAT.version, "findings": nested}, indent=2) + "\n").encode()
