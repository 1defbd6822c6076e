"""Prints how the rules that look around a quote do: `python -m benchmarks.surroundings_accuracy FOLDER`.

The folder holds `pdfs/` with `sentences.jsonl`, and `pdfs-wide/` with `cases.jsonl` and `index.json`.
"""

import json
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from itertools import permutations
from pathlib import Path

from benchmarks import harness
from benchmarks.sources_accuracy import Case, read_cases
from ledger_lint import quote_hash
from ledger_lint.engine import run
from ledger_lint.project.options import Options
from ledger_lint.sources.library.identity import identify
from ledger_lint.sources.model import CitedWork, Identity
from ledger_lint.sources.pdf.client import PdfReader
from ledger_lint.sources.quotes.negation import has_negation
from ledger_lint.sources.text.read import read_source

DEFAULT_RULES = frozenset(
    ("quote-not-found", "quote-unconfirmed", "quote-clipped", "quote-too-short", "quote-in-references")
)
OUTCOMES = ("Error", "Unconfirmed", "Warning", "Silent")
_BETWEEN_CLAUSES = r"[;:] |, (?=(?:and|but|which|although|while|whereas|because|so|as|\w+ing) )"
_NARROW = {
    "bmc-lions": (
        "10.1186/1471-2148-14-70",
        "Revealing the maternal demographic history of Panthera leo using ancient DNA and a spatially "
        "explicit genealogical analysis",
    ),
    "springer-seals": (
        "10.1007/s00265-015-1952-7",
        "Conspecific recognition and aggression reduction to familiars in newly weaned, socially plastic "
        "mammals",
    ),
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


def with_negation_hidden(cases: list[Case]) -> Iterator[Case]:
    """Each sentence with an ellipsis for one "no" or "not"."""
    for case in cases:
        for word in re.finditer(r"(?<=\w )not? (?=\w)", case["quote"]):
            yield {**case, "quote": f"{case['quote'][: word.start()]}… {case['quote'][word.end() :]}"}


def clauses(cases: list[Case]) -> Iterator[Case]:
    """Each clause of the sentences that have a negation. It keeps any of its own, so it is a fair quote."""
    for case in (one for one in cases if has_negation(one["quote"])):
        parts = re.split(_BETWEEN_CLAUSES, case["quote"])
        yield from ({**case, "quote": one} for one in parts if len(parts) > 1 and len(one.split()) > 3)


def with_aside_hidden(cases: list[Case]) -> Iterator[Case]:
    """Each sentence with an ellipsis for its first remark in round brackets."""
    for case in cases:
        if aside := re.search(r"(?<=\w )\([^()]{4,}\)(?= \w)", case["quote"]):
            yield {**case, "quote": f"{case['quote'][: aside.start()]}…{case['quote'][aside.end() :]}"}


def outcomes_of(cases: list[Case], corpus: Path, scratch: Path, rules: frozenset[str]) -> list[str]:
    """For each case, one of `OUTCOMES`."""
    records = harness.make_records(len(cases))
    for record, case in zip(records, cases, strict=True):
        record.update(key=Path(case["pdf"]).stem, quote=case["quote"], quote_hash=quote_hash(case["quote"]))
        record["locator"] = {"section": "Text"}
    ledger = harness.write_ledger(scratch / "cases.ledger.jsonl", records, harness.HEADER)
    report = run.lint([ledger], Options(select=rules, sources=(corpus / "pdfs", corpus / "pdfs-wide")))
    found = {
        (one.record, "Unconfirmed" if one.rule == "quote-unconfirmed" else one.severity.capitalize())
        for one in report.findings
    }
    return [next((one for one in OUTCOMES if (record["id"], one) in found), "Silent") for record in records]


def identities(corpus: Path) -> tuple[list[Identity], list[Identity]]:
    """What each PDF is taken for: under its own entry, and under every other's."""
    works = {corpus / "pdfs" / f"{name}.pdf": CitedWork(name, *work) for name, work in _NARROW.items()}
    for one in json.loads((corpus / "pdfs-wide" / "index.json").read_bytes()):
        works[corpus / "pdfs-wide" / one["file"]] = CitedWork("key", one["doi"].lower(), one["title"])
    with closing(PdfReader()) as reader:
        sources = {file: read_source(file, reader) for file in works}
        own = [identify(sources[file], work) for file, work in works.items()]
        return own, [identify(sources[file], works[other]) for file, other in permutations(works, 2)]


def measures(corpus: Path, scratch: Path) -> dict[str, list[str]]:
    true = true_sentences(corpus)
    english = [case for case in true if "-pt." not in case["pdf"]]
    portuguese = [case for case in true if "-pt." in case["pdf"]]
    clipped = DEFAULT_RULES - {"quote-too-short", "quote-in-references"}
    kinds = {
        "Fair: whole sentences": (true, DEFAULT_RULES),
        "Fair: clauses of sentences that have a negation": (clauses(true), clipped),
        "Fair: an ellipsis for a remark in brackets": (with_aside_hidden(true), clipped),
        "Fair: what follows a Portuguese “no” (“in the”)": (cut(portuguese, True), clipped),
        "Unfair: what follows a “no” or “not”": (cut(english, True), clipped),
        "Unfair: an ellipsis for a “no” or “not”": (with_negation_hidden(english), clipped),
        "Unfair: what ends with a “no” or “not”": (cut(english, False), clipped),
        "Whole sentences, by `quote-second-hand`": (true, frozenset(["quote-second-hand"])),
    }
    return {name: outcomes_of(list(cases), corpus, scratch, rules) for name, (cases, rules) in kinds.items()}


def main(corpus: Path, scratch: Path) -> None:
    print(f"| Quotes | Number | {' | '.join(OUTCOMES)} |\n|---|---|{'---|' * len(OUTCOMES)}")
    for name, results in measures(corpus, scratch).items():
        print(f"| {name} | {len(results):,} | {' | '.join(f'{results.count(one):,}' for one in OUTCOMES)} |")
    print("\n| PDFs | Number | Taken for the cited text | `wrong-source` |\n|---|---|---|---|")
    for name, found in zip(("their own entry", "another's entry"), identities(corpus), strict=True):
        sure, other = sum(one.is_the_text for one in found), sum(one.is_other_work for one in found)
        print(f"| Under {name} | {len(found)} | {sure} | {other} |")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LEDGER_LINT_CACHE_DIR"] = os.path.join(folder, "cache")
        main(Path(sys.argv[1]).resolve(), Path(folder))
