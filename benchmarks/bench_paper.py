"""The first reading of a 30-page PDF as a manuscript, against two ways of extracting its text."""

import os
import random
import shutil
import sys
from pathlib import Path
from unittest import mock

from benchmarks import harness
from benchmarks.harness import Row
from tests import pdfs

_PAGES, _ENTRIES_A_PAGE, _PAGES_OF_ENTRIES = 30, 25, 3
_BARE = """
import pypdfium2
for page in pypdfium2.PdfDocument("paper.pdf"):
    page.get_textpage().get_text_range()
"""
_LAID_OUT = """
import pypdfium2
from ledger_lint.sources.pdf.worker.lines import read_sheet
for page in pypdfium2.PdfDocument("paper.pdf"):
    read_sheet(page)
"""


def measure(scratch: Path) -> list[Row]:
    cache = scratch / "paper-cache"
    (scratch / "paper.pdf").write_bytes(_paper(random.Random(3)))
    commands = [[sys.executable, "-c", _BARE], [sys.executable, "-c", _LAID_OUT]]
    with mock.patch.dict(os.environ, LEDGER_LINT_CACHE_DIR=str(cache)):
        *extractions, first = harness.side_by_side(
            [*commands, harness.lint_command("citations", "paper.pdf")],
            scratch,
            5,
            before=lambda: shutil.rmtree(cache, True),
        )
    names = ("bare extraction", "extraction with layout and checked glyphs")
    return [
        Row(
            f"First reading of a {_PAGES}-page paper, against {name}",
            first / extraction,
            f"{first:.2f} s against {extraction:.2f} s",
            at_most=2,
        )
        for name, extraction in zip(names, extractions, strict=True)
    ]


def _paper(chance: random.Random) -> bytes:
    def sentence() -> str:
        number = chance.randint(1, _ENTRIES_A_PAGE * _PAGES_OF_ENTRIES)
        return f"{harness.words(chance, 22).capitalize()}{f' [{number}]' * (chance.random() < 0.2)}."

    def entry(number: int) -> str:
        author, title = harness.words(chance, 1).capitalize(), harness.words(chance, 9).capitalize()
        return f"[{number}] {author}son, A. ({1950 + number}). {title}. Meadow Ecology, 3, 1-9."

    body = [" ".join(sentence() for _ in range(30)) for _ in range(_PAGES - _PAGES_OF_ENTRIES)]
    lists = [
        "\n".join(entry(page * _ENTRIES_A_PAGE + at + 1) for at in range(_ENTRIES_A_PAGE))
        for page in range(_PAGES_OF_ENTRIES)
    ]
    return pdfs.document(list(map(pdfs.column, [*body, f"References\n{lists[0]}", *lists[1:]])))
