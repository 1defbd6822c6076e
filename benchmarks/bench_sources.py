"""A first run over 100 PDFs against bare text extraction, and a second run against a lint with no sources."""

import os
import random
import shutil
import sys
import textwrap
from pathlib import Path
from unittest import mock

from benchmarks import harness
from benchmarks.harness import Record, Row
from ledger_lint import quote_hash
from tests import pdfs

_SOURCES, _PAGES, _LINES = 100, 12, 52
_EXTRACT = """
import pathlib, pypdfium2
for file in pathlib.Path("sources").glob("*.pdf"):
    for page in pypdfium2.PdfDocument(file):
        page.get_textpage().get_text_range()
"""


def measure(scratch: Path) -> list[Row]:
    cited, bare, cache = harness.new_project(scratch / "cited"), scratch / "bare", scratch / "source-cache"
    records = cite_articles(cited / "sources")
    for project in (cited, harness.new_project(bare)):
        harness.write_ledger(project / "evidence.ledger.jsonl", records)
    lint = harness.lint_command("--require", "quote-not-found")
    with mock.patch.dict(os.environ, LEDGER_LINT_CACHE_DIR=str(cache)):
        extraction, first = harness.side_by_side(
            [[sys.executable, "-c", _EXTRACT], lint], cited, 3, before=lambda: shutil.rmtree(cache, True)
        )
        plain = [harness.lint_command(project) for project in (cited, bare)]
        second, without = harness.side_by_side(plain, scratch, 15)
    return [
        Row(
            f"First check of {_SOURCES} PDFs, over extracting their text on one core",
            first / extraction,
            f"{first:.2f} s against {extraction:.2f} s",
            at_most=1.2,
        ),
        Row(
            f"Second run with {_SOURCES} sources, against none",
            second / without,
            f"{second:.3f} s against {without:.3f} s",
            at_most=2,
        ),
    ]


def cite_articles(folder: Path) -> list[Record]:
    """Two quotes from each two-column article. One quote in twenty crosses a page break."""
    folder.mkdir()
    chance, records = random.Random(2), harness.make_records(2 * _SOURCES)
    for number in range(_SOURCES):
        lines = textwrap.wrap(harness.words(chance, 11_000), 52)[: 2 * _LINES * _PAGES]
        (folder / f"article{number}.pdf").write_bytes(
            pdfs.document([_page(lines, at) for at in range(_PAGES)])
        )
        for index in (2 * number, 2 * number + 1):
            page = chance.randrange(_PAGES - 1)
            start = 2 * _LINES * page + (2 * _LINES - 1 if index % 20 == 0 else chance.randrange(100))
            quote = " ".join(lines[start : start + 3])
            records[index].update(key=f"article{number}", doi=f"10.1234/article.{number}")
            records[index].update(quote=quote, quote_hash=quote_hash(quote), locator={"page": 101 + page})
    return records


def _page(lines: list[str], index: int) -> str:
    own = lines[2 * _LINES * index :]
    left, right = "\n".join(own[:_LINES]), "\n".join(own[_LINES : 2 * _LINES])
    head = pdfs.line(f"Journal of Invented Results 7 (2026) {101 + index}", 50, 760, 8)
    return head + pdfs.column(left, 50, font=1) + pdfs.column(right, 320, font=1)
