"""What a faulty header was meant to say.

The fault is reported once. Judging a masked export as a full ledger on top of that would accuse every
record, and `--fix-hashes` would overwrite hashes that cannot be had again.
"""

import re
from typing import Any

from ledger_lint.document.model import Document
from ledger_lint.ledger.levels import LEVELS
from ledger_lint.text.messages import closest

_FREE_TEXT = ("description", "notes")


def unwrapped(item: Any) -> dict[str, Any] | None:
    """The header in an object that is one itself, or that holds one under another key than `ledger`."""
    if not isinstance(item, dict) or "claim_id" in item:
        return None
    maps = (one for one in (item, *item.values()) if isinstance(one, dict))
    return next((one for one in maps if "schema_version" in one and "work" in one), None)


def salvaged(document: Document) -> dict[str, Any]:
    """The version and level in a header that is not where or what it should be."""
    value = document.value
    if found := unwrapped(value[0] if isinstance(value, list) and value else value):
        return found
    if document.format != "jsonl" or document.is_whole:
        return {}
    line = re.search(r"""(?m)^\W{0,9}ledger\W{1,9}\{.*""", document.text[:100_000])
    return dict(re.findall(r"(schema_version|level)\W{1,9}([\w.]+)", line[0])) if line else {}


def level_in(header: dict[str, Any]) -> str | None:
    """The level, even if it or its key is misspelt."""
    if "level" not in header:
        values = (value for key, value in header.items() if key not in _FREE_TEXT)
        return next((value for value in values if value in ("masked", "locator")), None)
    level = header["level"]
    if not isinstance(level, str) or not level.strip():
        return None
    return level if level in LEVELS else closest(level, LEVELS, cutoff=0.6) or level
