"""What a passage costs that is not in its source: sought by its hash in a book, and refused by `add`."""

import asyncio
import os
import random
import shutil
import statistics
import sys
import textwrap
import time
from collections.abc import Iterator
from pathlib import Path

from mcp import Client, StdioServerParameters

from benchmarks import harness
from benchmarks.harness import Record, Row
from ledger_lint import cache, quote_hash
from tests import pdfs

BOOK_PAGES, _ARTICLE_PAGES, _LINES = 1000, 30, 52
_EXTRACT = """
import pypdfium2
for page in pypdfium2.PdfDocument("sources/source1.pdf"):
    page.get_textpage().get_text_range()
"""


def measure(scratch: Path) -> Iterator[Row]:
    yield _absent_from_a_book(harness.new_project(scratch / "book"))
    yield _refused(harness.new_project(scratch / "linted"), is_searched=False)
    yield _refused(harness.new_project(scratch / "searched"), is_searched=True)


def write_source(project: Path, pages: int) -> list[str]:
    """Returns the second sentence of each page."""
    chance, contents, chosen = random.Random(4), [], []
    for number in range(1, pages + 1):
        sentences = [f"{harness.words(chance, 24).capitalize()}." for _ in range(32)]
        lines = textwrap.wrap(" ".join(sentences), 100)[:_LINES]
        contents.append(pdfs.column("\n".join(lines), 50, width=100) + pdfs.line(str(number), 300, 40))
        chosen.append(sentences[1])
    (project / "sources").mkdir()
    (project / "sources" / "source1.pdf").write_bytes(pdfs.document(contents))
    return chosen


def _absent_from_a_book(project: Path) -> Row:
    """The book's text is in the cache, and nothing else is."""
    sentences, (record,) = write_source(project, BOOK_PAGES), harness.make_records(1)
    ledger, header = project / "public.ledger.jsonl", harness.HEADER | {"level": "locator", "max_words": None}
    del record["quote"]
    present = record | {"quote_hash": quote_hash(sentences[0]), "locator": {"page": 1}}
    harness.write_ledger(ledger, [present], header)
    harness.seconds(harness.lint_command("--require", "quote-not-found"), project, 1)
    warm = shutil.copytree(cache.folder(), project.parent / "warm")
    harness.write_ledger(ledger, [record | {"locator": {"page": 500}}], header)

    def forget_the_search() -> None:
        shutil.rmtree(cache.folder())
        shutil.copytree(warm, cache.folder())

    commands = [harness.lint_command(), [sys.executable, "-c", _EXTRACT]]
    search, extraction = harness.side_by_side(commands, project, 5, before=forget_the_search)
    name = f"An absent passage of a locator export in {BOOK_PAGES:,} pages, over extracting their text"
    return Row(name, search / extraction, f"{search:.2f} s against {extraction:.2f} s", at_most=1)


def _refused(project: Path, is_searched: bool) -> Row:
    """A search caches the layout of every page, and the first add only the text. No quote is sent twice."""
    sentences = write_source(project, _ARTICLE_PAGES)
    ledger = harness.write_ledger(project / "evidence.ledger.jsonl", [])
    if is_searched:
        harness.seconds(harness.lint_command("source", "search", "source1", sentences[0]), project, 1)
    found, refused = asyncio.run(_medians(ledger, sentences))
    cached = "layout" if is_searched else "text"
    name = f"A quote that `add_record` refuses over one that it finds, with the PDF's {cached} cached"
    return Row(name, refused / found, f"{refused:.3f} s against {found:.3f} s", at_most=2)


async def _medians(ledger: Path, sentences: list[str]) -> list[float]:
    server = StdioServerParameters(command=harness.program("ledger-lint-mcp"), env=dict(os.environ))
    rounds = []
    async with Client(server) as client:
        for record, true in zip(harness.make_records(len(sentences)), sentences, strict=True):
            words = true.split()
            false = " ".join([*words[:12], "not", *words[12:]])
            found = await _add_seconds(client, ledger, record | {"quote": true}, is_refused=False)
            refused = await _add_seconds(client, ledger, record | {"quote": false}, is_refused=True)
            rounds.append((found, refused))
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


async def _add_seconds(client: Client, ledger: Path, record: Record, is_refused: bool) -> float:
    """Wall time, of a round trip to the server."""
    filled_in = ("id", "claim_id", "quote_hash", "locator", "provenance")
    draft = {key: value for key, value in record.items() if key not in filled_in} | {"key": "source1"}
    arguments = {"path": str(ledger), "provenance": record["provenance"], "record": draft}
    start = time.perf_counter()
    reply = await client.call_tool("add_record", arguments)
    seconds = time.perf_counter() - start
    if reply.is_error != is_refused or is_refused != ("[quote-not-found]" in str(reply.content)):
        raise SystemExit(f"add_record gave the wrong answer: {reply.content}")
    return seconds
