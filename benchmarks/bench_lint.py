"""A full lint of a private ledger, beside check-jsonschema's check of the schema alone."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import (
    Row,
    lint_command,
    make_records,
    new_project,
    rival_command,
    side_by_side,
    write_ledger,
)

GOALS = {200: {".json": 4, ".jsonl": 4, ".yaml": 6}, 10_000: {".json": 10, ".jsonl": 10, ".yaml": 20}}


def measure(scratch: Path) -> Iterator[Row]:
    for size, goals in GOALS.items():
        records = make_records(size)
        for suffixes in ((".json", ".jsonl"), (".yaml",)):
            projects = [new_project(scratch / f"{size}{suffix}") for suffix in suffixes]
            for project, suffix in zip(projects, suffixes, strict=True):
                write_ledger(project / f"evidence{suffix}", records)
            commands = [rival_command(records, scratch / "rival", suffixes[0]), *map(lint_command, projects)]
            rival, *ours = side_by_side(commands, scratch, runs=11 if size == 200 else 3)
            for suffix, time in zip(suffixes, ours, strict=True):
                name = f"Times faster than check-jsonschema, {size:,} records, `{suffix}`"
                yield Row(name, rival / time, f"{time:.3f} s, {rival:.3f} s", at_least=goals[suffix])
