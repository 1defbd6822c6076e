"""The pages and copies that are passed on: against a first check of the same project, and as claims grow."""

import os
import random
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

from benchmarks import harness
from benchmarks.bench_sources import cite_articles
from benchmarks.harness import Record, Row, lint_command
from tests import pdfs

_CLAIMS_A_PAGE = 4
_CLAIMS = (400, 4000)


def write_paper(folder: Path, records: list[Record]) -> None:
    """A manuscript with a paragraph of a hundred words for each record, also as a web page and as a PDF."""
    chance = random.Random(4)
    paragraphs = [f"{harness.words(chance, 86).capitalize()}. {one['claim'][:-1]}" for one in records]
    cited = (f"{text} [@{one['key']}]." for text, one in zip(paragraphs, records, strict=True))
    (folder / "paper.md").write_text("\n\n".join(cited))
    printed = [f"{text} [{number}]." for number, text in enumerate(paragraphs, 1)]
    (folder / "paper.html").write_text("<body>" + "".join(f"<p>{text}</p>" for text in printed))
    pages = ("\n".join(printed[at : at + _CLAIMS_A_PAGE]) for at in range(0, len(printed), _CLAIMS_A_PAGE))
    (folder / "paper.pdf").write_bytes(pdfs.document(list(map(pdfs.column, pages))))
    work = {"title": "An invented paper", "type": "manuscript", "location": "paper.md"}
    harness.write_ledger(folder / "evidence.ledger.jsonl", records, harness.HEADER | {"work": work})
    # This remembers the sentences, as `add` would have.
    subprocess.run(lint_command("reanchor"), cwd=folder, check=True, capture_output=True)


def _against_a_check(folder: Path, cache: Path) -> Iterator[Row]:
    write_paper(folder, cite_articles(folder / "sources"))
    subprocess.run(lint_command("summary", "shared.html"), cwd=folder, check=True, capture_output=True)
    commands = {
        "`summary --level full`": lint_command("summary", "full.html", "--level", "full", "--force"),
        "`relink` of a page with shortened quotes": lint_command("relink", "shared.html", "sources"),
        "`embed` into a PDF of 50 pages": lint_command("embed", "paper.pdf", "copy.pdf"),
    }

    def start_afresh() -> None:
        shutil.rmtree(cache, ignore_errors=True)
        (folder / "copy.pdf").unlink(missing_ok=True)

    with mock.patch.dict(os.environ, LEDGER_LINT_CACHE_DIR=str(cache)):
        check, *others = harness.side_by_side(
            [lint_command(), *commands.values()], folder, 3, 0, start_afresh
        )
    for name, taken in zip(commands, others, strict=True):
        detail = f"{taken:.2f} s against {check:.2f} s"
        yield Row(f"{name}, against a first check of its 100 PDFs", taken / check, detail, at_most=1.5)


def _growth(scratch: Path) -> Iterator[Row]:
    folders = [harness.new_project(scratch / str(size)) for size in _CLAIMS]
    for folder, size in zip(folders, _CLAIMS, strict=True):
        write_paper(folder, harness.make_records(size))

    def remove_copies() -> None:
        for copy in scratch.glob("*/copy.*"):
            copy.unlink()

    for suffix in (".html", ".pdf"):
        names = ("evidence.ledger.jsonl", f"paper{suffix}", f"copy{suffix}")
        commands = [lint_command("embed", *(folder / name for name in names)) for folder in folders]
        small, large = harness.side_by_side(commands, scratch, 3, before=remove_copies)
        name = f"`embed` into `{suffix}`: growth from 400 to 4,000 claims"
        yield Row(name, large / small, f"{small:.2f} s, {large:.2f} s", at_most=11)


def measure(scratch: Path) -> Iterator[Row]:
    yield from _against_a_check(harness.new_project(scratch / "cited"), scratch / "source-cache")
    yield from _growth(scratch / "growth")
