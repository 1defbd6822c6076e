"""Where a ledger's review log lives. Every lint asks, so this imports nothing of the review."""

from pathlib import Path


def log_file(ledger_file: Path) -> Path:
    # Not an ending that ledgers have, so no pattern for ledgers takes the log for one.
    return ledger_file.with_name(f"{ledger_file.name}.reviews")
