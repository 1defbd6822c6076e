"""How the slow paths grow: the time for ten times the records, which is 10 or less if linear."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness import (
    HEADER,
    Row,
    lint_command,
    make_records,
    new_project,
    side_by_side,
    write_ledger,
)

SIZES = (1_000, 10_000)
LINEAR_WITH_NOISE = 12


class Case(NamedTuple):
    write: Callable[[Path, int], None]
    flags: tuple[str, ...] = ()
    status: int = 0


def _export(project: Path, size: int) -> None:
    public = [{key: value for key, value in one.items() if key != "quote"} for one in make_records(size)]
    write_ledger(project / "public.jsonl", public, {**HEADER, "level": "locator", "max_words": None})


def _export_and_original(project: Path, size: int) -> None:
    write_ledger(project / "private.jsonl", make_records(size))
    _export(project, size)


def _broken(project: Path, size: int) -> None:
    write_ledger(project / "evidence.jsonl", [one | {"relation": "suports"} for one in make_records(size)])


def _wrong_hashes(suffix: str, project: Path, size: int) -> None:
    records = [record | {"quote_hash": f"sha256-n2:{'0' * 64}"} for record in make_records(size)]
    write_ledger(project / f"evidence{suffix}", records)


CASES = {
    "publication check with the original": Case(_export_and_original),
    "publication check without it": Case(_export),
    "every record broken": Case(_broken, status=1),
    **{
        f"`--fix-hashes` on every record, `{suffix}`": Case(partial(_wrong_hashes, suffix), ("--fix-hashes",))
        for suffix in (".jsonl", ".json", ".yaml")
    },
}


def _medians(case: Case, folder: Path) -> list[float]:
    projects = [new_project(folder / str(size)) for size in SIZES]
    for project, size in zip(projects, SIZES, strict=True):
        case.write(project, size)
    saved = {file: file.read_bytes() for file in folder.glob("*/evidence.*")}

    def restore() -> None:
        for file, data in saved.items():
            file.write_bytes(data)

    commands = [lint_command(*case.flags, project) for project in projects]
    return side_by_side(commands, folder, runs=5, status=case.status, before=restore)


def measure(scratch: Path) -> Iterator[Row]:
    for number, (name, case) in enumerate(CASES.items()):
        small, large = _medians(case, scratch / str(number))
        detail = f"{small:.2f} s, {large:.2f} s"
        yield Row(
            f"Growth from 1,000 to 10,000 records: {name}", large / small, detail, at_most=LINEAR_WITH_NOISE
        )
