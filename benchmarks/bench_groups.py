"""What a research group has: one large bibliography, and many papers in one repository."""

import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks import harness
from benchmarks.bench_thesis import write_thesis
from benchmarks.harness import HEADER, Row

_ENTRIES = 50_000


def measure(scratch: Path) -> Iterator[Row]:
    yield from _shared_bibliography(scratch)
    yield _many_papers(scratch)


def _entry(number: int, chance: random.Random) -> str:
    authors = " and ".join(harness.words(chance, 2).title().replace(" ", ", ") for _ in range(4))
    return (
        f'@article{{other{number},\n  author = {{M{{\\"u}}ller, A. and {authors}}},\n'
        f"  title = {{{harness.words(chance, 11)}}},\n  journal = {{{harness.words(chance, 3)}}},\n"
        f"  year = {chance.randint(1950, 2025)},\n  volume = 7,\n  pages = {{11--19}},\n"
        f"  doi = {{10.1234/other.{number}}}\n}}\n"
    )


def _shared_bibliography(scratch: Path) -> Iterator[Row]:
    records, chance = harness.make_records(200), random.Random(5)
    own, shared = (write_thesis(scratch / name, records, ".jsonl") for name in ("own", "shared"))
    with open(shared / "refs.bib", "a") as bibliography:
        bibliography.writelines(_entry(number, chance) for number in range(_ENTRIES - len(records)))
    for folder in (own, shared):
        harness.commit(folder)
    first = harness.seconds(harness.lint_command(), shared, runs=1)
    for name, flags in (("A lint", ()), ("The hook", ("check", "--staged", "--since", "HEAD"))):
        commands = [harness.lint_command(*flags, folder) for folder in (shared, own)]
        large, small = harness.side_by_side(commands, scratch, runs=11)
        yield Row(
            f"{name} with an unchanged bibliography of {_ENTRIES:,} entries, over one with the 200 cited",
            large / small,
            f"{large:.3f} s against {small:.3f} s; the first lint {first:.1f} s",
            at_most=1.5,
        )


def write_papers(folder: Path, papers: int) -> Path:
    """Each has a manuscript, a private ledger of ten records, and its export."""
    harness.new_project(folder)
    for number in range(papers):
        records, paper = harness.make_records(10, seed=number), folder / f"paper{number}"
        header = HEADER | {"work": {"title": f"Paper {number}", "type": "manuscript", "location": "paper.md"}}
        public = [{key: value for key, value in one.items() if key != "quote"} for one in records]
        harness.write_ledger(paper / "private.jsonl", records, header)
        harness.write_ledger(paper / "public.jsonl", public, header | {"level": "locator", "max_words": None})
        (paper / "paper.md").write_text("".join(f"{one['claim'][:-1]} [@{one['key']}].\n" for one in records))
    (folder / "ledger-lint.toml").write_text('private = ["private.jsonl"]\npublic = ["public.jsonl"]\n')
    (folder / ".gitignore").write_text("private.jsonl\n")
    harness.commit(folder)
    return folder


def _many_papers(scratch: Path) -> Row:
    commands = [harness.lint_command(write_papers(scratch / str(papers), papers)) for papers in (600, 100)]
    many, few = harness.side_by_side(commands, scratch, runs=3)
    name = "600 papers in one repository, over 100"
    return Row(name, many / few, f"{many:.2f} s against {few:.2f} s", at_most=7)
