"""Prints how well `source search` does on a corpus: `python -m benchmarks.passages_accuracy FOLDER`.

The folder holds `passages/papers.jsonl` (`paper`, `sentences`), `passages/queries.jsonl` (`paper`, `query`,
`gold`), and `pdfs-wide/` with PDFs and `cases.jsonl` (`pdf`, `kind`, `quote`).
"""

import math
import os
import sys
import tempfile
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import compress
from operator import add, mul
from pathlib import Path
from typing import NamedTuple

from benchmarks.sources_accuracy import read_cases
from ledger_lint.sources.search.passages import SourceText
from ledger_lint.sources.search.ranking import WEIGHTS, in_order
from ledger_lint.text.folding import fold

_STEPS, _STEP_SIZE, _MOMENTUM, _PENALTY = 60, 1.0, 0.85, 0.003


class Query(NamedTuple):
    paper: str
    source: SourceText
    text: str
    gold: set[str]

    def rank_in(self, passages: Iterable[str]) -> int | None:
        """The rank of the first passage that backs it, among the first five."""
        first = list(dict.fromkeys(passages))[:5]
        return next((rank for rank, one in enumerate(first, 1) if fold(one) in self.gold), None)


def queries_in(passages: Path, scratch: Path) -> list[Query]:
    papers = {one["paper"]: one["sentences"] for one in read_cases(passages / "papers.jsonl")}
    texts = {}
    for name, sentences in papers.items():
        (file := scratch / f"{name}.txt").write_text("\n\n".join(sentences), "utf-8")
        texts[name] = SourceText(file)
    return [
        Query(name, texts[name], one["query"], {fold(papers[name][at]) for at in one["gold"]})
        for one in read_cases(passages / "queries.jsonl")
        for name in [one["paper"]]
    ]


def ranks_of_gold(passages: Path, scratch: Path) -> list[int | None]:
    return [
        query.rank_in(one.text for one in query.source.search(query.text, 5))
        for query in queries_in(passages, scratch)
    ]


def fitted(queries: Iterable[Query]) -> list[float]:
    """The weights that make a backing sentence likeliest, by gradient ascent on a softmax of the scores."""
    examples = []
    for query in queries:
        found = query.source.candidates(query.text)
        if any(is_gold := [fold(text) in query.gold for text, _ in found]):
            signs = [one.signs for _, one in found]
            examples.append((signs, list(zip(*signs, strict=True)), is_gold))
    weights, speed = [0.0] * len(WEIGHTS), [0.0] * len(WEIGHTS)
    for _ in range(_STEPS):
        slopes = [-_PENALTY * weight for weight in weights]
        for rows, columns, is_gold in examples:
            odds = [math.exp(sum(map(mul, weights, row))) for row in rows]
            total, of_gold = sum(odds), sum(compress(odds, is_gold))
            pulls = [one * (gold / of_gold - 1 / total) for one, gold in zip(odds, is_gold, strict=True)]
            for at, column in enumerate(columns):
                slopes[at] += sum(map(mul, pulls, column)) / len(examples)
        speed = [_MOMENTUM * old + _STEP_SIZE * slope for old, slope in zip(speed, slopes, strict=True)]
        weights = list(map(add, weights, speed))
    return weights


def held_out_ranks(queries: list[Query]) -> Iterator[int | None]:
    """The ranks in each paper, by weights that were fitted to the other papers."""
    for paper in dict.fromkeys(query.paper for query in queries):
        weights = fitted(query for query in queries if query.paper != paper)
        for query in (one for one in queries if one.paper == paper):
            texts = {one: text for text, one in query.source.candidates(query.text)}
            yield query.rank_in(texts[one] for one in in_order(texts, weights))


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
    queries = queries_in(corpus / "passages", scratch)
    held_out = list(held_out_ranks(queries))
    rows = {
        "A backing sentence comes first": [rank == 1 for rank in ranks],
        "First, with weights fitted to the other papers": [rank == 1 for rank in held_out],
        "A backing sentence is among the five": [rank is not None for rank in ranks],
        "Among the five, with weights fitted to the other papers": [rank is not None for rank in held_out],
        "A sentence of a PDF comes back first and whole": first_and_whole(corpus / "pdfs-wide"),
    }
    print("| Measure | Searches | Share |\n|---|---|---|")
    for name, results in rows.items():
        print(f"| {name} | {len(results):,} | {sum(results) / len(results):.1%} |")
    weights = zip(WEIGHTS, fitted(queries), strict=True)
    print("\nWeights fitted to all papers:", ", ".join(f"{name} {weight:.1f}" for name, weight in weights))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LEDGER_LINT_CACHE_DIR"] = os.path.join(folder, "cache")
        main(Path(sys.argv[1]), Path(folder))
