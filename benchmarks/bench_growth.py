"""How the slow paths grow: the time for ten times the records, which is 10 or less if linear."""

from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.harness import HEADER, Row, lint_command, make_records, new_project, seconds, write_ledger

SIZES = (1_000, 10_000)
LINEAR_WITH_NOISE = 12


def _publication(project: Path, size: int, with_original: bool) -> float:
    records = make_records(size)
    if with_original:
        write_ledger(project / "private.jsonl", records)
    public = [{key: value for key, value in record.items() if key != "quote"} for record in records]
    write_ledger(project / "public.jsonl", public, {**HEADER, "level": "locator", "max_words": None})
    return seconds(lint_command(), project, runs=3)


def _broken(project: Path, size: int) -> float:
    write_ledger(
        project / "evidence.jsonl", [record | {"relation": "suports"} for record in make_records(size)]
    )
    return seconds(lint_command(), project, runs=1, status=1)


def _fixing(project: Path, size: int, suffix: str) -> float:
    records = [record | {"quote_hash": f"sha256-n2:{'0' * 64}"} for record in make_records(size)]
    write_ledger(project / f"evidence{suffix}", records)
    return seconds(lint_command("--fix-hashes"), project, runs=1)


CASES: dict[str, Callable[[Path, int], float]] = {
    "publication check with the original": lambda project, size: _publication(project, size, True),
    "publication check without it": lambda project, size: _publication(project, size, False),
    "every record broken": _broken,
    "`--fix-hashes` on every record, `.jsonl`": lambda project, size: _fixing(project, size, ".jsonl"),
    "`--fix-hashes` on every record, `.json`": lambda project, size: _fixing(project, size, ".json"),
    "`--fix-hashes` on every record, `.yaml`": lambda project, size: _fixing(project, size, ".yaml"),
}


def measure(scratch: Path) -> Iterator[Row]:
    for number, (name, case) in enumerate(CASES.items()):
        small, large = (case(new_project(scratch / f"{number}-{size}"), size) for size in SIZES)
        detail = f"{small:.2f} s, {large:.2f} s"
        yield Row(
            f"Growth from 1,000 to 10,000 records: {name}", large / small, detail, at_most=LINEAR_WITH_NOISE
        )
