"""What finding the ledger costs in a repository of 20,000 files, 2,000 of them JSON or YAML."""

import json
import random
import subprocess
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import (
    Row,
    lint_command,
    make_records,
    new_project,
    rival_command,
    side_by_side,
    words,
    write_ledger,
)


def _fill(project: Path) -> None:
    chance = random.Random(2)
    for number in range(20_000):
        suffix = {0: ".json", 10: ".yaml"}.get(number % 20, ".txt")
        file = project / f"package{number % 37}" / f"module{number % 11}" / f"file{number}{suffix}"
        file.parent.mkdir(parents=True, exist_ok=True)
        entries = 1 if suffix == ".txt" else 60
        file.write_text(json.dumps({words(chance, 1): words(chance, 8) for _ in range(entries)}, indent=2))


def measure(scratch: Path) -> Iterator[Row]:
    records = make_records(200)
    bare, crowded = new_project(scratch / "bare"), new_project(scratch / "crowded")
    _fill(crowded)
    for project in (bare, crowded):
        write_ledger(project / "evidence.jsonl", records)
        subprocess.run(["git", "add", "-A"], cwd=project, check=True)
    commands = [lint_command(bare), lint_command(crowded), rival_command(records, scratch / "rival")]
    alone, among_others, rival = side_by_side(commands, scratch, runs=9)
    name = "Time that 20,000 other files add, over check-jsonschema's on 200 records"
    added = among_others - alone
    yield Row(name, added / rival, f"{added:.3f} s, {rival:.3f} s", at_most=0.5)
