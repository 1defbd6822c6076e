"""The folding that sources use."""

from ledger_lint.text.folding import Folded, fold

__all__ = ["Folded", "fold"]
