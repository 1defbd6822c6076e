"""A ledger's review log: its name and version. Every lint asks, so this imports nothing of the review."""

from pathlib import Path

LOG_VERSION = 2
"""Version 1 ties no judgement to its sentence, and has no review of records alone."""


def log_file(ledger_file: Path) -> Path:
    # Not an ending that ledgers have, so no pattern for ledgers takes the log for one.
    return ledger_file.with_name(f"{ledger_file.name}.reviews")
