"""Prints how the Sources rules do on a corpus: `python -m benchmarks.sources_accuracy FOLDER`.

The folder holds `pdfs/`, with PDFs, `quotes.jsonl` (`pdf`, `quote`, `kind`, `printed_page`) and
`sentences.jsonl` (`pdf`, `quote`, `pdf_page`), and `pdfs-wide/`, with PDFs and `cases.jsonl` (`pdf`, `quote`,
`kind`). Every figure comes from a whole lint of a ledger made from them.
"""

import json
import os
import random
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks import harness
from ledger_lint import quote_hash
from ledger_lint.engine import run
from ledger_lint.project.options import Options

Case = dict[str, Any]
_OUTCOMES = ("found", "not checked", "error")
_RULES = frozenset(("quote-not-found", "quote-altered", "wrong-page"))


def read_cases(file: Path) -> list[Case]:
    return [json.loads(line) for line in file.read_text("utf-8").split("\n") if line]


def outcomes(cases: list[Case], pdfs: Path, scratch: Path, level: str | None = None) -> list[str]:
    """For each case: `found`, `wrong-page`, `not checked`, `quote-not-found` or `quote-altered`."""
    records = harness.make_records(len(cases))
    for record, case in zip(records, cases, strict=True):
        record.update(key=Path(case["pdf"]).stem, quote=case["quote"], quote_hash=quote_hash(case["quote"]))
        page = case.get("printed_page", case.get("pdf_page"))
        record["locator"] = {"section": "Text"} if page is None else {"page": page}
        if level:
            del record["quote"]
    header = {**harness.HEADER, "level": level, "max_words": None} if level else harness.HEADER
    ledger = harness.write_ledger(scratch / "cases.ledger.jsonl", records, header)
    report = run.lint([ledger], Options(select=_RULES, sources=(pdfs,)))
    skipped = (entry.records for entry in report.not_checked if entry.rule == "quote-not-found")
    by_id = {id: "not checked" for ids in skipped for id in ids}
    by_id |= {str(finding.record): finding.rule for finding in report.findings}
    return [by_id.get(record["id"], "found") for record in records]


def falsified(cases: list[Case], seed: int = 1) -> Iterator[Case]:
    """Each true sentence with one change of every kind that fits it."""
    chance = random.Random(seed)
    changes = {
        "a word dropped": (r"(?<=\w )[a-z]{2,} (?=\w)", lambda text: ""),
        "a “not” added": (r"\b(?:is|are|was|were) ", lambda text: f"{text}not "),
        "a digit changed": (r"[0-9]", lambda text: str((int(text) + 1) % 10)),
        "a decimal point moved": (r"[0-9]\.[0-9](?=[0-9])", lambda text: f"{text[0]}{text[2]}."),
        "a minus added": (r"(?<=[a-z] )[0-9]", lambda text: f"-{text}"),
        "a comparison turned": (r"[<>≤≥]", lambda text: text.translate(str.maketrans("<>≤≥", "><≥≤"))),
    }
    for case in cases:
        quote = case["quote"]
        for kind, (pattern, change) in changes.items():
            if matches := list(re.finditer(pattern, quote)):
                match = chance.choice(matches)
                changed = quote[: match.start()] + change(match[0]) + quote[match.end() :]
                yield {**case, "kind": kind, "quote": changed}


def _row(name: str, results: list[str]) -> str:
    tally = Counter("error" if one.startswith("quote-") else one for one in results)
    tally["found"] += tally["wrong-page"]
    numbers = [len(results), *(tally[outcome] for outcome in _OUTCOMES), tally["wrong-page"]]
    return f"| {name} | {' | '.join(f'{number:,}' for number in numbers)} |"


def true_and_false(cases: list[Case]) -> tuple[list[Case], list[Case]]:
    return [one for one in cases if one["kind"] == "true"], [one for one in cases if one["kind"] != "true"]


def main(corpus: Path, scratch: Path) -> None:
    five, wide = corpus / "pdfs", corpus / "pdfs-wide"
    true_quotes, false_quotes = true_and_false(read_cases(five / "quotes.jsonl"))
    true_wide, false_wide = true_and_false(read_cases(wide / "cases.jsonl"))
    sentences = read_cases(five / "sentences.jsonl")
    groups = [
        ("Five articles: true quotes", true_quotes, five, None),
        ("Five articles: falsified quotes", false_quotes, five, None),
        ("Five articles: sentences", sentences, five, None),
        ("Five articles: sentences, from a locator export", sentences, five, "locator"),
        ("Five articles: falsified sentences", list(falsified(sentences)), five, None),
        ("Nineteen articles: sentences", true_wide, wide, None),
        ("Nineteen articles: falsified sentences", false_wide, wide, None),
    ]
    print("| Cases | Number | Found | Not checked | Error | `wrong-page` |\n|---|---|---|---|---|---|")
    for name, cases, pdfs, level in groups:
        print(_row(name, outcomes(cases, pdfs, scratch, level)), flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LEDGER_LINT_CACHE_DIR"] = os.path.join(folder, "cache")
        main(Path(sys.argv[1]).resolve(), Path(folder))
