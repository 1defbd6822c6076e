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
    side_by_side,
    write_ledger,
)


def measure(scratch: Path) -> Iterator[Row]:
    records, project = make_records(100_000), new_project(scratch / "project")
    size = write_ledger(project / "evidence.jsonl", records).stat().st_size
    tenth = write_ledger(new_project(scratch / "tenth") / "evidence.jsonl", records[:10_000])
    large, small = side_by_side([lint_command(), lint_command(tenth.parent)], project, runs=3)
    yield Row(
        "100,000 records, over 10,000", large / small, f"{large:.2f} s against {small:.2f} s", at_most=12
    )
    if sys.platform != "win32":
        peak = peak_megabytes(lint_command(), project)
        yield Row("Peak memory in MB, 100,000 records", peak, f"a file of {size / 1e6:.0f} MB", at_most=500)
