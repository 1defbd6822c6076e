"""What one `add_record` costs an agent: the round trip to a running server, over stdio."""

import asyncio
import os
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from mcp import Client, StdioServerParameters

from benchmarks.harness import Row, lint_command, make_records, new_project, program, seconds, write_ledger

_LINEAR_WITH_NOISE = 12
_RUNS = 7


async def _add_seconds(client: Client, file: Path) -> float:
    """Wall time, since the wait for the disk is part of the cost."""
    record = make_records(1, seed=2)[0]
    draft = {key: value for key, value in record.items() if key not in ("id", "claim_id", "quote_hash")}
    arguments = {"path": str(file), "provenance": draft.pop("provenance"), "record": draft}
    start = time.perf_counter()
    reply = await client.call_tool("add_record", arguments)
    if reply.is_error:
        raise SystemExit(f"add_record failed: {reply.content}")
    return time.perf_counter() - start


async def _medians(small: Path, large: Path) -> list[float]:
    """A lint, a first and a next add, and a first add to the large ledger.

    The server keeps the ledger that it last wrote parsed, which only the next add gains from.
    """
    server = StdioServerParameters(command=program("ledger-lint-mcp"), env=dict(os.environ))
    rounds = []
    async with Client(server) as client:
        for _ in range(_RUNS):
            lint = seconds(lint_command(), small.parent, runs=1)
            first, following = [await _add_seconds(client, small) for _ in range(2)]
            rounds.append((lint, first, following, await _add_seconds(client, large)))
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def measure(scratch: Path) -> Iterator[Row]:
    for suffix in ("jsonl", "json", "yaml"):
        files = [
            write_ledger(new_project(scratch / f"{suffix}{size}") / f"evidence.{suffix}", make_records(size))
            for size in (1_000, 10_000)
        ]
        lint, first, following, large = asyncio.run(_medians(*files))
        for which, add in (("First", first), ("Next", following)):
            name = f"{which} `add_record` over a whole lint, 1,000 records, {suffix}"
            yield Row(name, add / lint, f"{add:.3f} s against {lint:.3f} s", at_most=1)
        name = f"Growth from 1,000 to 10,000 records: first `add_record`, {suffix}"
        yield Row(name, large / first, f"{large:.3f} s against {first:.3f} s", at_most=_LINEAR_WITH_NOISE)
