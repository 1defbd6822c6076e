"""A search of a PDF that was read before, against a lint of 200 records."""

import random
import textwrap
from pathlib import Path

from benchmarks import harness
from benchmarks.harness import Row
from tests import pdfs

_PAGES, _LINES = 30, 52


def measure(scratch: Path) -> list[Row]:
    chance = random.Random(3)
    sentences = [f"{harness.words(chance, 24).capitalize()}." for _ in range(1500)]
    lines = textwrap.wrap(" ".join(sentences), 100)
    pages = [pdfs.column("\n".join(lines[_LINES * at :][:_LINES]), 50, width=100) for at in range(_PAGES)]
    searched, linted = harness.new_project(scratch / "searched"), harness.new_project(scratch / "linted")
    (searched / "sources").mkdir()
    (searched / "sources" / "source1.pdf").write_bytes(pdfs.document(pages))
    for project in (searched, linted):
        harness.write_ledger(project / "evidence.ledger.jsonl", harness.make_records(200))
    query = " ".join([*sentences[400].split()[:10], harness.words(chance, 15)])
    search = harness.lint_command("source", "search", "source1", query)
    first = harness.seconds(search, searched, 1)
    again, lint = harness.side_by_side([search, harness.lint_command(linted)], searched, 15)
    detail = f"{again:.3f} s against {lint:.3f} s; the first search {first:.2f} s"
    return [
        Row(
            f"Search of a cached {_PAGES}-page PDF, over a lint of 200 records", again / lint, detail, None, 1
        )
    ]
