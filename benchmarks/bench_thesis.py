"""A thesis with its ledger: against check-jsonschema on the ledger alone, and at ten times the size."""

import random
import subprocess
from pathlib import Path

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
    records = harness.make_records(500)
    commands = [
        harness.lint_command("--strict", write_thesis(scratch / "thesis", records)),
        harness.rival_command(records, scratch / "rival"),
        harness.lint_command("--strict", write_thesis(scratch / "tenfold", harness.make_records(5000))),
    ]
    ours, rival, tenfold = harness.side_by_side(commands, scratch)
    return [
        Row(
            "100,000-word thesis with 500 records: times faster than check-jsonschema on its ledger",
            rival / ours,
            f"{ours:.2f} s against {rival:.2f} s",
            at_least=1,
        ),
        Row("Ten times that thesis: times as long", tenfold / ours, f"{tenfold:.2f} s", at_most=12),
    ]
