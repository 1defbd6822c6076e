"""100,000 JSON Lines records: time and memory."""

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import (
    Row,
    lint_command,
    make_records,
    new_project,
    peak_megabytes,
    rival_command,
    seconds,
    write_ledger,
)


def measure(scratch: Path) -> Iterator[Row]:
    records, project = make_records(100_000), new_project(scratch / "project")
    size = write_ledger(project / "evidence.jsonl", records).stat().st_size
    ours = seconds(lint_command(), project, runs=3)
    rival = seconds(rival_command(records, scratch / "rival"), scratch, runs=1)
    name = "Times faster than check-jsonschema, 100,000 records, `.jsonl`"
    yield Row(name, rival / ours, f"{ours:.2f} s, {rival:.2f} s", at_least=8)
    if sys.platform != "win32":
        peak = peak_megabytes(lint_command(), project)
        yield Row("Peak memory in MB, 100,000 records", peak, f"a file of {size / 1e6:.0f} MB", at_most=500)
