"""What the hook costs beside a plain lint, and what its search for private quotes grows with."""

import os
import random
import subprocess
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from benchmarks import harness
from benchmarks.bench_thesis import write_thesis
from benchmarks.harness import Row

_LEDGER, _EXPORT = "evidence.ledger.jsonl", "evidence.public.jsonl"
_RULE = "private-text-tracked"


def measure(scratch: Path) -> Iterator[Row]:
    # Git names the index for the hooks of a commit, and the hook goes by that.
    os.environ["GIT_INDEX_FILE"] = ".git/index"
    try:
        for is_private in (False, True):
            yield from _hook(scratch / f"hook-{is_private}", is_private)
        yield from _leak_check(scratch)
    finally:
        del os.environ["GIT_INDEX_FILE"]


def _stage(folder: Path, records: int, is_private: bool) -> None:
    write_thesis(folder, harness.make_records(records), ".jsonl")
    if is_private:
        (folder / ".gitignore").write_text(f"{_LEDGER}\n")
        (folder / "ledger-lint.toml").write_text(f'private = ["{_LEDGER}"]\n')
        export = harness.lint_command("export", _LEDGER, _EXPORT, "--level", "locator", "--force")
        subprocess.run(export, cwd=folder, check=True, capture_output=True)
    harness.git(folder, "add", "-A")


def _hook(folder: Path, is_private: bool) -> Iterator[Row]:
    kind = "private ledger" if is_private else "tracked ledger"
    _stage(folder, 199, is_private)
    harness.git(folder, "commit", "-qm", "Start")
    _stage(folder, 200, is_private)
    yield _over_a_lint(f"a sentence and its record added, {kind}", folder)
    harness.git(folder, "commit", "-qm", "Add a record")
    with open(folder / "from0.tex", "a") as chapter:
        chapter.write("\nOne more sentence.\n")
    harness.git(folder, "add", "-A")
    yield _over_a_lint(f"a sentence added, {kind}", folder)


def _over_a_lint(change: str, folder: Path) -> Row:
    commands = [harness.lint_command("hook"), harness.lint_command()]
    hook, plain = harness.side_by_side(commands, folder, runs=21)
    return Row(
        f"The hook over a plain lint, 200 records: {change}",
        hook / plain,
        f"{hook:.3f} s against {plain:.3f} s",
        at_most=1.3,
    )


def _leak_check(scratch: Path) -> Iterator[Row]:
    chance, numbers = random.Random(3), count()

    def write_notes(folder: Path, files: int, words: int) -> None:
        for number in (next(numbers) for _ in range(files)):
            file = folder / "notes" / str(number // 100) / f"{number}.txt"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(harness.words(chance, words))
        harness.git(folder, "add", "-A")

    def added_time(name: str, other_files: int, changed_files: int) -> float:
        _stage(folder := scratch / name, 200, is_private=True)
        write_notes(folder, other_files, 1500)
        harness.git(folder, "commit", "-qm", "Start")
        write_notes(folder, changed_files, 15_000)
        hook = harness.lint_command("hook", "--ignore", "wrong-page")
        on, off = harness.side_by_side([hook, [*hook, "--ignore", _RULE]], folder, runs=11)
        return on - off

    small, in_large, large = (
        added_time("small", 0, 50),
        added_time("crowded", 10_000, 50),
        added_time("large", 0, 500),
    )
    detail = "{:.3f} s against {:.3f} s".format
    yield Row(
        "Search of a 5 MB change for private quotes: beside 100 MB in 10,000 other files, over alone",
        in_large / small,
        detail(in_large, small),
        at_most=1.5,
    )
    yield Row("The same search: ten times the change", large / small, detail(large, small), at_most=12)
