"""Prints how well `source search` does on a corpus: `python -m benchmarks.passages_accuracy FOLDER`.

The folder holds `passages/papers.jsonl` (`paper`, `sentences`), `passages/queries.jsonl` (`paper`, `query`,
`gold`), and `pdfs-wide/` with PDFs and `cases.jsonl` (`pdf`, `kind`, `quote`).
"""

import os
import sys
import tempfile
from functools import cache
from pathlib import Path

from benchmarks.sources_accuracy import read_cases
from ledger_lint.sources.search.passages import SourceText
from ledger_lint.text.folding import fold


def ranks_of_gold(passages: Path, scratch: Path) -> list[int | None]:
    """For each citing sentence, the rank of the first passage that backs it, among the first five."""
    papers = {one["paper"]: one["sentences"] for one in read_cases(passages / "papers.jsonl")}
    texts = {}
    for name, sentences in papers.items():
        (file := scratch / f"{name}.txt").write_text("\n\n".join(sentences), "utf-8")
        texts[name] = SourceText(file)
    ranks = []
    for query in read_cases(passages / "queries.jsonl"):
        gold = [fold(papers[query["paper"]][at]) for at in query["gold"]]
        found = (fold(one.text) for one in texts[query["paper"]].search(query["query"], 5))
        ranks.append(next((rank for rank, one in enumerate(found, 1) if one in gold), None))
    return ranks


def first_and_whole(pdfs: Path) -> list[bool]:
    """For each true sentence, whether a search for it gives it first, with every letter and digit."""
    text_of = cache(lambda name: SourceText(pdfs / name))
    return [
        [fold(one.text) for one in text_of(case["pdf"]).search(case["quote"], 1)] == [fold(case["quote"])]
        for case in read_cases(pdfs / "cases.jsonl")
        if case["kind"] == "true"
    ]


def main(corpus: Path, scratch: Path) -> None:
    ranks = ranks_of_gold(corpus / "passages", scratch)
    rows = {
        "A backing sentence comes first": [rank == 1 for rank in ranks],
        "One is among the five passages": [rank is not None for rank in ranks],
        "A sentence of a PDF comes back first and whole": first_and_whole(corpus / "pdfs-wide"),
    }
    print("| Measure | Searches | Share |\n|---|---|---|")
    for name, results in rows.items():
        print(f"| {name} | {len(results):,} | {sum(results) / len(results):.1%} |")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LEDGER_LINT_CACHE_DIR"] = os.path.join(folder, "cache")
        main(Path(sys.argv[1]), Path(folder))
