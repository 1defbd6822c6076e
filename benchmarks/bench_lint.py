"""A full lint of a ledger, beside a bare script that only parses, validates and hashes."""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import (
    Row,
    lint_command,
    make_records,
    new_project,
    seconds,
    side_by_side,
    write_ledger,
)

GOALS = {200: 1.5, 10_000: 1.9}
_HERE = Path(__file__).parent
_FLOOR = (sys.executable, _HERE / "floor.py", _HERE.parent / "schema" / "ledger-0.4.0.schema.json")


def measure(scratch: Path) -> Iterator[Row]:
    for size, goal in GOALS.items():
        records = make_records(size)
        lines, in_yaml = (
            write_ledger(new_project(scratch / f"{size}{suffix}") / f"evidence{suffix}", records)
            for suffix in (".jsonl", ".yaml")
        )
        commands = [lint_command(lines.parent), [*_FLOOR, lines], lint_command(in_yaml.parent)]
        ours, floor, yaml = side_by_side(commands, scratch, runs=21 if size == 200 else 7)
        yield Row(
            f"{size:,} records, over the floor",
            ours / floor,
            f"{ours:.3f} s against {floor:.3f} s",
            at_most=goal,
        )
        yield Row(f"{size:,} records in YAML, over JSON Lines", yaml / ours, f"{yaml:.3f} s")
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
