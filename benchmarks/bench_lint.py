"""A full lint of a private ledger, beside check-jsonschema's check of the schema alone."""

import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import (
    Row,
    lint_command,
    make_records,
    new_project,
    rival_command,
    seconds,
    side_by_side,
    write_ledger,
)

GOALS = {200: {".jsonl": 5, ".yaml": 8}, 10_000: {".jsonl": 12, ".yaml": 35}}


def measure(scratch: Path) -> Iterator[Row]:
    for size, goals in GOALS.items():
        records = make_records(size)
        for suffix, goal in goals.items():
            project = new_project(scratch / f"{size}{suffix}")
            write_ledger(project / f"evidence{suffix}", records)
            commands = [lint_command(project), rival_command(records, scratch / "rival", suffix)]
            ours, rival = side_by_side(commands, scratch, runs=21 if size == 200 else 3)
            name = f"Times faster than check-jsonschema, {size:,} records, `{suffix}`"
            yield Row(name, rival / ours, f"{ours:.3f} s, {rival:.3f} s", at_least=goal)
    yield _all_broken(scratch)


def _all_broken(scratch: Path) -> Row:
    """Each record has lost a letter of some field's value."""
    records, chance = make_records(10_000), random.Random(4)
    clean = write_ledger(new_project(scratch / "clean") / "evidence.jsonl", records)
    for record in records:
        field = chance.choice(("relation", "claim_type", "retrieved_via"))
        at = chance.randrange(len(record[field]))
        record[field] = record[field][:at] + record[field][at + 1 :]
    broken = write_ledger(new_project(scratch / "broken") / "evidence.jsonl", records)
    slow, quick = seconds(lint_command(broken), scratch, status=1), seconds(lint_command(clean), scratch)
    name = "10,000 records, all broken, over a clean lint"
    return Row(name, slow / quick, f"{slow:.2f} s against {quick:.2f} s", at_most=4)
