"""Keeps a private ledger and the export that git carries in step with each other."""
