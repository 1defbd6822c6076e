"""The wording that review digests are taken of."""

from ledger_lint.text.wording import fold, skeleton

__all__ = ["fold", "skeleton"]
