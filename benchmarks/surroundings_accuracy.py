"""Prints how the rules that look around a quote do: `python -m benchmarks.surroundings_accuracy FOLDER`.

The folder holds `pdfs/` with `sentences.jsonl`, and `pdfs-wide/` with `cases.jsonl` and `index.json`.
"""

import json
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

from benchmarks import harness
from benchmarks.sources_accuracy import Case, read_cases
from ledger_lint import quote_hash
from ledger_lint.engine import run
from ledger_lint.project.options import Options
from ledger_lint.sources.library.identity import identify
from ledger_lint.sources.model import CitedWork
from ledger_lint.sources.pdf.client import PdfReader
from ledger_lint.sources.text.read import read_source

DEFAULT_RULES = frozenset(("quote-clipped", "quote-too-short", "quote-in-references"))
_NARROW = {
    "bmc-lions": ("10.1186/1471-2148-14-70", "Revealing the maternal demographic history of Panthera leo"),
    "springer-seals": ("10.1007/s00265-015-1952-7", "Conspecific recognition and aggression reduction"),
    "plos-frog": ("10.1371/journal.pone.0115884", "A Novel Reproductive Mode in Frogs"),
    "mdpi-wheat": ("10.3390/metabo4040932", "Volatile Metabolite Profiling of Durum Wheat Kernels"),
    "peerj-vespa": (
        "10.7717/peerj-cs.118",
        "VESPA: Very large-scale Evolutionary and Selective Pressure Analyses",
    ),
}


def true_sentences(corpus: Path) -> list[Case]:
    wide = [case for case in read_cases(corpus / "pdfs-wide" / "cases.jsonl") if case["kind"] == "true"]
    return read_cases(corpus / "pdfs" / "sentences.jsonl") + wide


def cut(cases: list[Case], keep_end: bool) -> Iterator[Case]:
    """Each sentence cut just after each of its "no" and "not"."""
    for case in cases:
        for word in re.finditer(r"(?<![\w-])[Nn]ot? ", case["quote"]):
            part = case["quote"][word.end() :] if keep_end else case["quote"][: word.end() - 1]
            yield {**case, "quote": part}


def rules_of(cases: list[Case], corpus: Path, scratch: Path, rules: frozenset[str]) -> list[set[str]]:
    records = harness.make_records(len(cases))
    for record, case in zip(records, cases, strict=True):
        record.update(key=Path(case["pdf"]).stem, quote=case["quote"], quote_hash=quote_hash(case["quote"]))
        record["locator"] = {"section": "Text"}
    ledger = harness.write_ledger(scratch / "cases.ledger.jsonl", records, harness.HEADER)
    report = run.lint([ledger], Options(select=rules, sources=(corpus / "pdfs", corpus / "pdfs-wide")))
    return [{one.rule for one in report.findings if one.record == record["id"]} for record in records]


def other_works(corpus: Path) -> tuple[list[bool], list[bool]]:
    """Whether each PDF is called another work: under its own entry, and under every other's."""
    works = {corpus / "pdfs" / f"{name}.pdf": CitedWork(name, *work) for name, work in _NARROW.items()}
    for one in json.loads((corpus / "pdfs-wide" / "index.json").read_bytes()):
        works[corpus / "pdfs-wide" / one["file"]] = CitedWork("key", one["doi"].lower(), one["title"])
    reader = PdfReader()
    try:
        sources = {file: read_source(file, reader) for file in works}
    finally:
        reader.close()
    own = [identify(sources[file], work).is_other_work for file, work in works.items()]
    return own, [
        identify(sources[file], works[other]).is_other_work for file, other in permutations(works, 2)
    ]


def measures(corpus: Path, scratch: Path) -> dict[str, list[bool]]:
    def warned(cases: list[Case], rules: frozenset[str]) -> list[bool]:
        return list(map(bool, rules_of(cases, corpus, scratch, rules)))

    true, clipped = true_sentences(corpus), frozenset(["quote-clipped"])
    own, others = other_works(corpus)
    return {
        "Whole sentences, by a rule that is on by default": warned(true, DEFAULT_RULES),
        "Whole sentences, by `quote-second-hand`": warned(true, frozenset(["quote-second-hand"])),
        "What follows a “no” or “not”, by `quote-clipped`": warned(list(cut(true, True)), clipped),
        "What ends with a “no” or “not”, by `quote-clipped`": warned(list(cut(true, False)), clipped),
        "PDFs under their own entry, by `wrong-source`": own,
        "PDFs under another's entry, by `wrong-source`": others,
    }


def main(corpus: Path, scratch: Path) -> None:
    print("| Cases | Number | Warned | Share |\n|---|---|---|---|")
    for name, results in measures(corpus, scratch).items():
        print(f"| {name} | {len(results):,} | {sum(results):,} | {sum(results) / len(results):.1%} |")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LEDGER_LINT_CACHE_DIR"] = os.path.join(folder, "cache")
        main(Path(sys.argv[1]).resolve(), Path(folder))
