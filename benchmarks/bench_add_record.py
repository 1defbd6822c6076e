"""What one `add_record` costs an agent: the round trip to a running server, over stdio."""

import asyncio
import os
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from mcp import Client, StdioServerParameters

from benchmarks.harness import Row, lint_command, make_records, new_project, program, seconds, write_ledger

_SIZES = (1_000, 10_000)
_LINEAR_WITH_NOISE = 12
_RUNS = 7


async def _add_seconds(files: list[Path]) -> list[float]:
    """Wall time, since the wait for the disk is part of the cost."""
    record = make_records(1, seed=2)[0]
    provenance = record.pop("provenance")
    draft = {key: value for key, value in record.items() if key not in ("id", "claim_id", "quote_hash")}
    samples: dict[Path, list[float]] = {file: [] for file in files}
    async with Client(
        StdioServerParameters(command=program("ledger-lint"), args=["mcp"], env=dict(os.environ))
    ) as client:
        for file in files * _RUNS:
            start = time.perf_counter()
            reply = await client.call_tool(
                "add_record", {"path": str(file), "record": draft, "provenance": provenance}
            )
            samples[file].append(time.perf_counter() - start)
            if reply.is_error:
                raise SystemExit(f"add_record failed: {reply.content}")
    return [statistics.median(times) for times in samples.values()]


def measure(scratch: Path) -> Iterator[Row]:
    for suffix in ("jsonl", "json", "yaml"):
        files = [
            write_ledger(new_project(scratch / f"{suffix}{size}") / f"evidence.{suffix}", make_records(size))
            for size in _SIZES
        ]
        lint = seconds(lint_command(), files[0].parent, _RUNS)
        small, large = asyncio.run(_add_seconds(files))
        name = f"`add_record` over a whole lint, 1,000 records, {suffix}"
        yield Row(name, small / lint, f"{small:.3f} s against {lint:.3f} s", at_most=1)
        name = f"`add_record` on 10,000 records over 1,000, {suffix}"
        yield Row(name, large / small, f"{large:.3f} s against {small:.3f} s", at_most=_LINEAR_WITH_NOISE)
