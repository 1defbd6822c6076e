"""A search of a PDF that was read before, and the first search of a book."""

import random
import shutil
import subprocess
import textwrap
from pathlib import Path

from benchmarks import harness
from benchmarks.bench_misquotes import BOOK_PAGES, write_source
from benchmarks.harness import Row
from ledger_lint import cache, quote_hash
from tests import pdfs

_PAGES, _LINES = 30, 52


def measure(scratch: Path) -> list[Row]:
    return [_cached_article(scratch), _new_book(harness.new_project(scratch / "book"))]


def _new_book(project: Path) -> Row:
    """The query is half of a sentence and as many other words, as a claim would be."""
    quote, (record,) = write_source(project, BOOK_PAGES)[499], harness.make_records(1)
    record.update(quote=quote, quote_hash=quote_hash(quote), locator={"page": 500})
    harness.write_ledger(project / "evidence.ledger.jsonl", [record])
    query = " ".join([*quote.split()[:12], harness.words(random.Random(5), 12)])
    search = harness.lint_command("source", "search", "source1", query)
    commands = [harness.lint_command("--require", "quote-not-found"), search]
    check, first = harness.side_by_side(
        commands, project, 3, before=lambda: shutil.rmtree(cache.folder(), True)
    )
    found = subprocess.run(search, cwd=project, capture_output=True, text=True, check=True).stdout
    if quote not in " ".join(found.split()):
        raise SystemExit(f"The search missed its sentence:\n{found}")
    other = harness.lint_command("source", "search", "source1", harness.words(random.Random(6), 24))
    detail = f"{first:.2f} s against {check:.2f} s; another search {harness.seconds(other, project, 1):.2f} s"
    return Row(
        f"First search of a {BOOK_PAGES:,}-page book, over its first check", first / check, detail, at_most=5
    )


def _cached_article(scratch: Path) -> Row:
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
    return Row(
        f"Search of a cached {_PAGES}-page PDF, over a lint of 200 records", again / lint, detail, at_most=1
    )
