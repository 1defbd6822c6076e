"""A ledger's review log: its name and version. Every lint asks, so this imports nothing of the review."""

from pathlib import Path

LOG_VERSION = 3
"""Version 1 ties no judgement to its sentence, and has no review of records alone.

Version 2 has no `time`, `manuscript`, `unsettled` or `loose_tie`.
"""
LOG_ENDING = ".reviews"
"""Not an ending that ledgers have, so no pattern for ledgers takes a log for one."""


def log_file(ledger_file: Path) -> Path:
    return ledger_file.with_name(ledger_file.name + LOG_ENDING)


def ledger_file_of(log: Path) -> Path:
    return log.parent / log.name.removesuffix(LOG_ENDING)
