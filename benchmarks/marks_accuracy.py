"""Prints how well the workbench marks true sentences: `python -m benchmarks.marks_accuracy FOLDER`.

The folder is that of `sources_accuracy`. Poppler's `pdftotext`, which shares no code with our reader, says
which words lie under the marks.
"""

import html
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import pypdfium2
from rapidfuzz.distance import LCSseq
from rapidfuzz.fuzz import partial_ratio

from benchmarks.sources_accuracy import read_cases
from ledger_lint.sources.pdf.client import PdfReader
from ledger_lint.sources.view.pages import Pages, pages_in
from ledger_lint.text.folding import bare_letters

_MISREAD = 2
"""So many letters of a sentence may differ between two readers of a font."""


class _Printed(NamedTuple):
    """A word, with its centre in percent of the page."""

    letters: str
    x: float
    y: float


Lines = list[list[_Printed]]


def true_sentences(corpus: Path) -> dict[Path, list[str]]:
    found: dict[Path, list[str]] = {}
    for file in (corpus / "pdfs" / "sentences.jsonl", corpus / "pdfs-wide" / "cases.jsonl"):
        for case in (one for one in read_cases(file) if one.get("kind", "true") == "true"):
            found.setdefault(file.parent / case["pdf"], []).append(case["quote"])
    return found


def turned_and_cropped(file: Path, copy: Path) -> Path:
    """Each page is turned a quarter further than the last, and loses an uneven strip at each edge."""
    with closing(pypdfium2.PdfDocument(file)) as document:
        for index, page in enumerate(document):
            left, bottom, right, top = page.get_bbox()
            page.set_cropbox(left + 19, bottom + 7, right - 5, top - 13)
            page.set_rotation((page.get_rotation() + 90 * (index + 1)) % 360)
        document.save(copy)
    return copy


def _poppler_pages(file: Path) -> Iterator[Lines]:
    command = ["pdftotext", "-cropbox", "-bbox-layout", "-enc", "UTF-8", str(file), "-"]
    printed = subprocess.run(command, capture_output=True, check=True).stdout.decode("utf-8", "replace")
    with closing(pypdfium2.PdfDocument(file)) as document:
        sizes = [page.get_size() for page in document]
    for (width, height), page in zip(sizes, printed.split("<page ")[1:], strict=True):
        words = r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</word>'
        yield [
            [
                _Printed(
                    bare_letters(html.unescape(text)),
                    50 * (float(left) + float(right)) / width,
                    50 * (float(top) + float(bottom)) / height,
                )
                for left, top, right, bottom, text in re.findall(words, line)
            ]
            for line in page.split("<line ")[1:]
        ]


def _marked_lines(pages: Pages, printed: list[Lines], quote: str) -> Iterator[str]:
    spots = set(pages.spots(quote))
    for page in sorted({spot.page for spot in spots}):
        boxes = [pages.words(page)[spot.word].box for spot in spots if spot.page == page]
        for line in printed[page]:
            under = (
                word.letters
                for word in line
                if any(x <= word.x <= x + wide and y <= word.y <= y + high for x, y, wide, high in boxes)
            )
            if letters := "".join(under):
                yield letters


def outcomes(file: Path, quotes: list[str]) -> Iterator[str]:
    printed = list(_poppler_pages(file))
    with closing(PdfReader()) as reader:
        pages = pages_in(file, reader)
        for quote in quotes:
            lines, wanted = list(_marked_lines(pages, printed, quote)), bare_letters(quote)
            strays = (line for line in lines if len(line) - LCSseq.similarity(line, wanted) > _MISREAD)
            if not lines:
                yield "not marked"
            elif (Counter(wanted) - Counter("".join(lines))).total() > _MISREAD:
                yield "a word left out"
            elif any(partial_ratio(line, wanted) < 70 for line in lines if len(line) > 8) or any(
                len(line) <= 8 for line in strays
            ):
                yield "another line marked"
            else:
                yield "right"


def main(corpus: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["LEDGER_LINT_CACHE_DIR"] = scratch
        tallies = {"As published": Counter[str](), "Turned and cropped": Counter[str]()}
        for file, quotes in true_sentences(corpus).items():
            copies = file, turned_and_cropped(file, Path(scratch, file.name))
            for tally, copy in zip(tallies.values(), copies, strict=True):
                tally.update(outcomes(copy, quotes))
    for name, tally in tallies.items():
        print(f"{name}: {tally['right'] / tally.total():.1%} of {tally.total():,} right; {dict(tally)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
