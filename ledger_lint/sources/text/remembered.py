"""What was read from a source file, kept in the user's cache folder until that file changes."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ledger_lint import cache
from ledger_lint.files import fingerprint
from ledger_lint.sources.model import Unreadable
from ledger_lint.version import __version__

_SECTION = f"source-text-v4-{__version__}"


def remembered(file: Path, part: str, extract: Callable[[], Any]) -> Any:
    """The value must be one that JSON can hold. A lasting `Unreadable` is kept too, and raised again."""
    key = f"{fingerprint(file)} {part}"
    if not isinstance(stored := cache.load(_SECTION, key), dict):
        try:
            stored = {"value": extract()}
        except Unreadable as error:
            if not error.lasting:
                raise
            stored = {"error": str(error)}
        cache.save(_SECTION, key, stored)
    if "error" in stored:
        raise Unreadable(stored["error"])
    return stored["value"]
