"""What one run was asked to do, whichever door the request came through."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Options(NamedTuple):
    public: bool = False
    public_repository: bool = False
    """Warn about tracked quotes, without treating every ledger as public."""
    select: frozenset[str] = frozenset()
    ignore: frozenset[str] = frozenset()
    config: Path | None = None
    show_quotes: bool = False
    since: str | None = None
    sources: tuple[Path, ...] = ()
    confine_to: Path | None = None
    """Read nothing outside this resolved folder, even if the project is larger."""
    progress: Callable[[str], None] | None = None
    """Told what a slow step is doing."""
