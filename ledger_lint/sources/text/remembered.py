"""What was read from a source file, kept in the user's cache folder until that file changes."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ledger_lint import cache
from ledger_lint.files import fingerprint
from ledger_lint.sources.model import Unreadable


def remembered(file: Path, part: str, extract: Callable[[], Any]) -> Any:
    """What `extract` gives, which JSON must be able to hold. A lasting `Unreadable` is raised each time."""

    def attempt() -> dict[str, Any]:
        try:
            return {"value": extract()}
        except Unreadable as error:
            if not error.lasting:
                raise
            return {"error": str(error)}

    stored = cache.get("source-text", f"{file} {part}", attempt, fingerprint(file))
    if "error" in stored:
        raise Unreadable(stored["error"])
    return stored["value"]
