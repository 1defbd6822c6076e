"""What the benchmarks share: invented ledgers, whole-process timing and result rows."""

import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint import quote_hash
from ledger_lint.document import render
from ledger_lint.document.model import FORMATS
from ledger_lint.ledger import schema

Command = Sequence[str | Path]
Record = dict[str, Any]
HEADER = {"schema_version": "0.4.0", "work": {"title": "An invented thesis", "type": "manuscript"}}
_TYPESET = ("“{}”", "{}’s", "é{}ü", "{}ﬁ")
# Asked of a small process in between: a child's peak starts from its parent's, and this one is large.
_PEAK = (
    "import resource, subprocess, sys; done = subprocess.run(sys.argv[1:], capture_output=True); "
    "print(done.returncode, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


class Row(NamedTuple):
    """One ratio and its goal. `detail` holds the measurements behind it."""

    name: str
    value: float
    detail: str
    at_most: float | None = None

    @property
    def met(self) -> bool:
        return self.value <= (self.at_most or float("inf"))


@cache
def _vocabulary() -> list[str]:
    chance = random.Random(0)
    syllables = [consonant + vowel for consonant in "bcdfghklmnprstvw" for vowel in "aeiou"]
    return ["".join(chance.choices(syllables, k=chance.randint(1, 4))) for _ in range(8000)]


def words(chance: random.Random, number: int) -> str:
    return " ".join(chance.choices(_vocabulary(), k=number))


def _quote(chance: random.Random) -> str:
    """20 to 40 words. A quarter of all quotes have curly quotation marks, accents or a ligature."""
    parts = words(chance, chance.randint(20, 40)).capitalize().split()
    if chance.random() < 0.25:
        at = chance.randrange(1, len(parts))
        parts[at] = chance.choice(_TYPESET).format(parts[at])
    return " ".join(parts)


def make_records(number: int, seed: int = 1) -> list[Record]:
    """Valid records with a 14-word claim, a quote and a 15-word justification."""
    chance, records = random.Random(seed), []
    for index in range(1, number + 1):
        claim, quote = words(chance, 14), _quote(chance)
        records.append(
            {
                "id": f"R-{index:04}",
                "claim_id": f"C-{index:04}",
                "claim": f"{claim.capitalize()}.",
                "claim_type": "empirical",
                "contestable": True,
                "anchor": {"exact": " ".join(claim.split()[2:9])},
                "key": f"source{index}",
                "doi": f"10.1234/source.{index}",
                "locator": {"page": chance.randint(1, 30)},
                "quote": quote,
                "quote_hash": quote_hash(quote),
                "relation": "supports",
                "justification": f"{words(chance, 15).capitalize()}.",
                "retrieved_via": "pdf",
                "provenance": {"by_type": "agent", "by": "An agent", "model": "m-1", "date": "2026-01-31"},
            }
        )
    return records


def new_project(folder: Path) -> Path:
    """An empty git repository."""
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
    return folder


def git(folder: Path, *arguments: str) -> None:
    settings = (
        "user.name=Benchmark",
        "user.email=benchmark@example.org",
        "commit.gpgsign=false",
        "gc.auto=0",
    )
    options = (word for setting in settings for word in ("-c", setting))
    subprocess.run(["git", *options, *arguments], cwd=folder, check=True, capture_output=True)


def commit(folder: Path) -> None:
    git(folder, "add", "-A")
    git(folder, "commit", "-qnm", "Save")


def write_ledger(file: Path, records: list[Record], header: Record = HEADER) -> Path:
    format = FORMATS[file.suffix]
    value = [{"ledger": header}, *records] if format == "jsonl" else {"ledger": header, "records": records}
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(render.new_text(value, format).encode())
    return file


def program(name: str) -> str:
    return shutil.which(name, path=str(Path(sys.executable).parent)) or name


def lint_command(*arguments: str | Path) -> Command:
    return [program("ledger-lint"), *arguments]


def rival_command(records: list[Record], folder: Path) -> Command:
    """check-jsonschema on the same records, kept in `folder`. It does not read JSON Lines."""
    bundled = schema.load("ledger-0.4.0")
    record = _without_references(bundled, bundled["$defs"])
    whole = {
        "$schema": record.pop("$schema"),
        "properties": {"ledger": record.pop("$defs")["header"], "records": {"items": record}},
    }
    file = write_ledger(folder / "rival.json", records)
    (folder / "schema.json").write_text(json.dumps(whole))
    return [program("check-jsonschema"), "--schemafile", folder / "schema.json", file]


def _without_references(part: Any, definitions: Record) -> Any:
    """Following each `$ref` would slow check-jsonschema down, and so flatter us."""
    if isinstance(part, list):
        return [_without_references(item, definitions) for item in part]
    if not isinstance(part, dict):
        return part
    if "$ref" in part:
        return _without_references(definitions[part["$ref"].removeprefix("#/$defs/")], definitions)
    return {key: _without_references(value, definitions) for key, value in part.items()}


def seconds(
    command: Command, cwd: Path, runs: int = 5, status: int = 0, before: Callable[[], object] | None = None
) -> float:
    """The median time of a whole process, which must exit with `status`. `before` precedes each run."""
    return side_by_side([command], cwd, runs, status, before)[0]


def side_by_side(
    commands: Sequence[Command],
    cwd: Path,
    runs: int = 5,
    status: int = 0,
    before: Callable[[], object] | None = None,
) -> list[float]:
    """Medians for commands that take turns, so that a busy moment slows them all."""
    samples: list[list[float]] = [[] for _ in commands]
    for _ in range(runs):
        for command, times in zip(commands, samples, strict=True):
            if before:
                before()
            start = _clock()
            done = subprocess.run(command, cwd=cwd, capture_output=True, check=False)
            times.append(_clock() - start)
            if done.returncode != status:
                raise SystemExit(
                    f"{command} exited with {done.returncode}:\n{done.stdout[-900:] + done.stderr}"
                )
    return [statistics.median(times) for times in samples]


def peak_megabytes(command: Command, cwd: Path, status: int = 0) -> float:
    """Of the largest process of a command, which must exit with `status`."""
    ended, peak = map(int, subprocess.check_output([sys.executable, "-c", _PEAK, *command], cwd=cwd).split())
    if ended != status:
        raise SystemExit(f"{command} exited with {ended}")
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def _clock() -> float:
    """Wall time, or the children's CPU time under BENCHMARK_CPU_TIME=1, for a busy POSIX machine."""
    if not os.environ.get("BENCHMARK_CPU_TIME"):
        return time.perf_counter()
    import resource

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
