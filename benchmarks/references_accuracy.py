"""Prints which wrong references `verify` flags: `python -m benchmarks.references_accuracy FOLDER`.

The folder holds `works.jsonl`, which the tests' stand-in serves on loopback, the labelled `citations.jsonl`,
and `true-pairs.jsonl`. This measures the comparison, and not what the live services know.
"""

import json
import os
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ledger_lint.manuscript.bibliography.entries import bibtex
from ledger_lint.project.options import Options
from ledger_lint.registries import tiers
from ledger_lint.registries.model import Standing
from ledger_lint.registries.results import Result
from ledger_lint.workflows.verify.verifying import verify
from tests.registries.stand_in import Paper, serving

Row = dict[str, Any]
VALID = "valid"


class Tally(NamedTuple):
    cases: int
    mismatched: int
    """As T3 or T4."""
    not_found: int
    failing: int
    """They make the command exit with 1, for whatever reason."""
    remarked: int
    """They pass, but are not said to match."""


def read_rows(file: Path) -> list[Row]:
    return [json.loads(line) for line in file.read_text("utf-8").splitlines()]


def as_bibtex(number: int, row: Row) -> str:
    """A few of the data's values are cut off inside braces."""
    closed = {
        name: value + "}" * (value.count("{") - value.count("}")) for name, value in row["fields"].items()
    }
    fields = "".join(f"  {name} = {{{value}}},\n" for name, value in closed.items())
    return f"@{row['bibtex_type']}{{e{number},\n{fields}}}\n"


def as_paper(row: Row) -> Paper:
    """DBLP's numbers for namesakes are taken off, since no registry has them."""
    fields = row["fields"] | {"author": re.sub(r" [0-9]{4}\b", "", row["fields"]["author"])}
    (entry,) = bibtex.parse(as_bibtex(0, row | {"fields": fields}), Path("works.bib")).entries
    arxiv = re.match(r"(?i)10\.48550/arxiv\.([0-9.]+)", entry.doi or "")
    return Paper(
        entry.title,
        entry.authors,
        entry.year,
        doi=entry.doi,
        arxiv=arxiv and arxiv[1],
        agency="DataCite" if arxiv else "Crossref",
        venue=entry.venue or None,
    )


def as_bibliography(rows: Sequence[Row]) -> str:
    return "".join(as_bibtex(number, row) for number, row in enumerate(rows))


def verified(file: Path, papers: Sequence[Paper]) -> Sequence[Result]:
    with serving() as registries:
        registries.papers += papers
        return verify([file], Options(), afresh=True).results


def standings(rows: Sequence[Row], papers: Sequence[Paper]) -> list[Standing]:
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "cited.bib")
        file.write_text(as_bibliography(rows), "utf-8")
        results = verified(file, papers)
    by_key: dict[str | None, list[Standing]] = {}
    for result in results:
        by_key.setdefault(result.key, []).append(result.standing)
    return [tiers.overall(by_key[f"e{number}"]) for number in range(len(rows))]


def labelled_citations(folder: Path) -> tuple[list[Row], list[Paper]]:
    """A DOI that the data has no record of is kept only where its label says that it is invented."""
    papers = list(map(as_paper, read_rows(folder / "works.jsonl")))
    known = {paper.doi.lower() for paper in papers if paper.doi}
    rows = [
        row
        for row in read_rows(folder / "citations.jsonl")
        if row["fields"].get("doi", "").lower() in ("", *known) or kind_of(row) == "fabricated_doi"
    ]
    return rows, papers


def judged_citations(folder: Path) -> list[tuple[Row, Standing]]:
    rows, papers = labelled_citations(folder)
    return list(zip(rows, standings(rows, papers), strict=True))


def kind_of(row: Row) -> str:
    return VALID if row["label"] == "VALID" else row["hallucination_type"]


def tallies(judged: Sequence[tuple[Row, Standing]]) -> dict[str, Tally]:
    cases = Counter(kind_of(row) for row, _ in judged)
    mismatched = Counter(kind_of(row) for row, one in judged if one.tier in ("T3", "T4"))
    not_found = Counter(kind_of(row) for row, one in judged if one.not_found)
    failing = Counter(kind_of(row) for row, one in judged if one.faults)
    remarked = Counter(kind_of(row) for row, one in judged if one.tier == "T2" and not one.faults)
    wrong = {
        kind: Tally(*(one[kind] for one in (cases, mismatched, not_found, failing, remarked)))
        for kind in sorted(cases)
    }
    valid = wrong.pop(VALID)
    return wrong | {"all wrong": Tally(*map(sum, zip(*wrong.values(), strict=True))), VALID: valid}


def judged_pairs(folder: Path) -> Iterator[tuple[Row, Standing]]:
    """Each real citation against Crossref's record. Years are left out: the data lacks print dates."""
    pairs = read_rows(folder / "true-pairs.jsonl")
    papers = [
        Paper(doi=pair["crossref"]["DOI"], crossref=pair["crossref"], title="", authors=()) for pair in pairs
    ]
    rows = []
    for cited, doi in ((pair["cited_as"], pair["crossref"]["DOI"]) for pair in pairs):
        names = re.sub(r" [0-9]{4}\b", "", " and ".join(cited["authors"]))
        fields = {"title": cited["title"], "author": names, "journal": cited.get("venue") or "", "doi": doi}
        rows.append({"bibtex_type": "article", "fields": fields})
    return zip(rows, standings(rows, papers), strict=True)


def main(folder: Path) -> None:
    print("| Kind | Cases | T3 or T4 | Not found, or not as cited | Exit status 1 | Exit status 0, as T2 |")
    print("|---" * 6 + "|")
    for kind, (cases, *counts) in tallies(judged_citations(folder)).items():
        shares = " | ".join(f"{number} ({number / cases:.1%})" for number in counts)
        print(f"| {kind.replace('_', ' ')} | {cases} | {shares} |")
    pairs = [standing for _, standing in judged_pairs(folder)]
    venues = sum("venue" in one.compared for one in pairs)
    print(
        f"\n{len(pairs)} real pairs: {dict(Counter(one.tier for one in pairs))}; venue compared in {venues}"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        os.environ["LEDGER_LINT_CACHE_DIR"] = cache
        main(Path(sys.argv[1]))
