"""100,000 JSON Lines records: time and memory."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import (
    Command,
    Row,
    lint_command,
    make_records,
    new_project,
    rival_command,
    seconds,
    write_ledger,
)

# Asked of a small process in between: a child's peak starts from its parent's, and this one is large.
_PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, capture_output=True); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def peak_megabytes(command: Command, cwd: Path) -> float:
    peak = int(subprocess.check_output([sys.executable, "-c", _PEAK, *command], cwd=cwd))
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e6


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
