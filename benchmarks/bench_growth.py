"""How the slow paths grow: the time for ten times the records, which is 10 or less if linear."""

import json
import random
import subprocess
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness import (
    HEADER,
    Command,
    Row,
    lint_command,
    make_records,
    new_project,
    program,
    side_by_side,
    write_ledger,
)

SIZES = (1_000, 10_000)
LINEAR_WITH_NOISE = 12
CITATIONS = (200, 2_000)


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


def review_table(size: int) -> str:
    """Its cells repeat, so only their neighbours tell the rows apart."""
    pick = random.Random(3).choice
    rows = (f"| [@k{n}] | {pick(['RCT', 'Cohort'])} | {pick(['Yes', 'No'])} | Low |\n" for n in range(size))
    return "| Study | Design | Blinded | Risk |\n|--|--|--|--|\n" + "".join(rows)


def run_on_text(size: int) -> str:
    return ", ".join(
        f"study {n} found that grazing had some effect on flowering [@k{n}]" for n in range(size)
    )


def _back_every_citation(project: Path) -> None:
    def run(*arguments: str, stdin: bytes = b"") -> bytes:
        command = [program("ledger-lint"), *arguments]
        return subprocess.run(command, cwd=project, input=stdin, capture_output=True, check=True).stdout

    run("init", "paper.md")
    rest = {
        "claim": "It is so.",
        "claim_type": "empirical",
        "relation": "background",
        "retrieved_via": "human",
    }
    rest |= {"no_identifier_reason": "It has none.", "contestable_reason": "It is well known."}
    cited = json.loads(run("citations", "paper.md", "--format", "json"))["citations"]
    drafts = [rest | {"contestable": False} | one["draft"] for one in cited]
    run("add", "--by", "Benchmark", stdin=json.dumps(drafts).encode())


def _manuscript_rows(scratch: Path, name: str, text_of: Callable[[int], str], at_most: int) -> Iterator[Row]:
    projects = [new_project(scratch / str(size)) for size in CITATIONS]
    papers = [project / "paper.md" for project in projects]

    def row(job: str, commands: list[Command]) -> Row:
        small, large = side_by_side(commands, scratch, runs=3)
        title = f"Growth from 200 to 2,000 citations in {name}: {job}"
        return Row(title, large / small, f"{small:.2f} s, {large:.2f} s", at_most=at_most)

    for paper, size in zip(papers, CITATIONS, strict=True):
        paper.write_text(text_of(size), "utf-8")
    yield row("`citations`", [lint_command("citations", paper, "--format", "json") for paper in papers])
    for project in projects:
        _back_every_citation(project)
    yield row("a lint, all backed", [lint_command(project) for project in projects])


def measure(scratch: Path) -> Iterator[Row]:
    yield from _manuscript_rows(scratch / "table", "a review table", review_table, at_most=10)
    yield from _manuscript_rows(scratch / "run-on", "a text with no full stop", run_on_text, at_most=11)
    for number, (name, case) in enumerate(CASES.items()):
        small, large = _medians(case, scratch / str(number))
        detail = f"{small:.2f} s, {large:.2f} s"
        yield Row(
            f"Growth from 1,000 to 10,000 records: {name}", large / small, detail, at_most=LINEAR_WITH_NOISE
        )
