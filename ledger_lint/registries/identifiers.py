"""Identifiers in their one spelling."""

from ledger_lint.identifiers import in_url, kind_of, normal

__all__ = ["in_url", "kind_of", "normal"]
