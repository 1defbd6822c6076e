"""Check evidence ledgers.

The public API is `lint`, `quote_hash`, `LedgerLintError` and the report that `lint` returns.
Everything in the submodules is private and may change.
"""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ledger_lint.errors import LedgerLintError
from ledger_lint.version import __version__

if TYPE_CHECKING:
    from ledger_lint.findings import Report

__all__ = ["LedgerLintError", "__version__", "lint", "quote_hash"]


def lint(
    paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] = ".", *, public: bool = False
) -> "Report":
    """Lint the ledgers at or under `paths`, as the command does.

    The report has `findings`, `not_checked` and `summary` as in `--format json`; `to_json()` gives
    that whole object. Raises `LedgerLintError` where the command would exit with status 2.
    """
    from pathlib import Path

    from ledger_lint.engine import run
    from ledger_lint.project.options import Options

    listed = [paths] if isinstance(paths, str | os.PathLike) else paths
    return run.lint([Path(path) for path in listed], Options(public=public))


def quote_hash(text: str) -> str:
    """The `quote_hash` of a quote: `sha256-n2:` and 64 hex digits."""
    from ledger_lint.ledger import hashes

    return hashes.quote_hash(text)
