"""A thesis with its ledger: a commit that edits one sentence, and a lint at ten times the size."""

import os
import random
import subprocess
from itertools import count
from pathlib import Path
from unittest import mock

from benchmarks import harness
from benchmarks.harness import Record, Row

_WORDS_PER_RECORD = 200
_RECORDS_PER_CHAPTER = 50


def _paragraph(record: Record, chance: random.Random) -> str:
    """Two hundred words with a comment, emphasis, a cross-reference, mathematics and one cited claim."""
    sentences = [f"{harness.words(chance, 20).capitalize()}." for _ in range(_WORDS_PER_RECORD // 20 - 2)]
    sentences.insert(3, f"{record['claim'][:-1]}~\\citep[p.~4]{{{record['key']}}}.")
    sentences.append(
        f"See \\emph{{{harness.words(chance, 3)}}} in Table~\\ref{{tab:{record['id']}}}, "
        f"{harness.words(chance, 18)} at $p < 0.05$. % to do"
    )
    return "\n".join(sentences)


def write_thesis(folder: Path, records: list[Record], suffix: str = ".json") -> Path:
    chance, chapters = random.Random(2), []
    harness.new_project(folder)
    for start in range(0, len(records), _RECORDS_PER_CHAPTER):
        paragraphs = (_paragraph(one, chance) for one in records[start : start + _RECORDS_PER_CHAPTER])
        (folder / f"from{start}.tex").write_text("\\chapter{More}\n" + "\n\n".join(paragraphs) + "\n")
        chapters.append(f"\\include{{from{start}}}\n")
    body = f"{''.join(chapters)}\\bibliography{{refs}}\n"
    (folder / "thesis.tex").write_text(
        f"\\documentclass{{book}}\n\\begin{{document}}\n{body}\\end{{document}}\n"
    )
    (folder / "refs.bib").write_text(
        "".join(
            f"@article{{{one['key']},\n  author = {{Ash, A. and Birch, B.}},\n  year = 2020,\n"
            f"  title = {{{harness.words(chance, 9)}}},\n  doi = {{{one['doi']}}}\n}}\n"
            for one in records
        )
    )
    work = {"title": "An invented thesis", "type": "manuscript", "location": "thesis.tex"}
    harness.write_ledger(folder / f"evidence.ledger{suffix}", records, harness.HEADER | {"work": work})
    # This remembers the sentences, as `add` would have.
    subprocess.run(harness.lint_command("reanchor"), cwd=folder, check=True, capture_output=True)
    return folder


def write_sources(folder: Path, records: list[Record]) -> None:
    """A text of 2,000 words for each record, kept out of git."""
    chance = random.Random(3)
    (folder / "sources").mkdir()
    (folder / ".gitignore").write_text("sources/\n")
    for record in records:
        sentences = [f"{harness.words(chance, 20).capitalize()}." for _ in range(100)]
        sentences.insert(chance.randrange(100), f"{record['quote']}.")
        (folder / "sources" / f"{record['key']}.txt").write_text("\n".join(sentences), "utf-8")


def measure(scratch: Path) -> list[Row]:
    return [_commit(scratch), _tenfold(scratch)]


def _commit(scratch: Path) -> Row:
    """Each run follows a new edit, so the cache has never seen the chapter that changed."""
    records, edits = harness.make_records(500), count()
    thesis = write_thesis(scratch / "edited", records, ".jsonl")
    write_sources(thesis, records)
    harness.commit(thesis)
    bare = harness.new_project(scratch / "bare")
    harness.write_ledger(bare / "evidence.jsonl", harness.make_records(200))
    chapter = (thesis / "from250.tex").read_text()

    def edit() -> None:
        (thesis / "from250.tex").write_text(chapter.replace(". % to do", f", run {next(edits)}. % to do", 1))
        harness.git(thesis, "add", "-A")

    commands = [harness.lint_command("hook"), harness.lint_command(bare)]
    # Git names the index for the hooks of a commit, and the hook goes by that.
    with mock.patch.dict(os.environ, GIT_INDEX_FILE=".git/index"):
        slow, quick = harness.side_by_side(commands, thesis, runs=21, before=edit)
    name = "A commit to a 100,000-word thesis with 500 sources, over a 200-record lint"
    return Row(name, slow / quick, f"{slow:.3f} s against {quick:.3f} s", at_most=3)


def _tenfold(scratch: Path) -> Row:
    theses = (write_thesis(scratch / str(size), harness.make_records(size)) for size in (500, 5000))
    once, tenfold = harness.side_by_side([harness.lint_command("--strict", one) for one in theses], scratch)
    name = "A lint of ten times that thesis, over once, both without sources"
    return Row(name, tenfold / once, f"{tenfold:.2f} s against {once:.2f} s", at_most=12)
