"""What a lock file adds to the offline lint."""

import random
from pathlib import Path

from benchmarks import harness
from benchmarks.harness import Row
from ledger_lint.checks.registries import LOCK_NAME
from ledger_lint.registries import lock
from ledger_lint.registries.model import Answer, Facts, Work


def measure(scratch: Path) -> list[Row]:
    chance, records = random.Random(1), harness.make_records(200)
    answers = {}
    for record in records:
        doi, authors = f"doi:{record['doi']}", tuple(harness.words(chance, 6).title().split())
        work = Work((doi,), (harness.words(chance, 10),), authors, (2020,))
        answers[doi] = Answer("Crossref", "2026-01-31", work)
    plain, locked = harness.new_project(scratch / "no-lock"), harness.new_project(scratch / "lock")
    for folder in (plain, locked):
        harness.write_ledger(folder / "evidence.ledger.jsonl", records)
    (locked / LOCK_NAME).write_bytes(lock.render(Facts(answers, {})))
    without, with_ = harness.side_by_side(
        [harness.lint_command(plain), harness.lint_command(locked)], scratch
    )
    return [
        Row(
            "Lint of 200 records, with a lock file against without",
            with_ / without,
            f"{with_:.3f} s against {without:.3f} s",
        )
    ]
