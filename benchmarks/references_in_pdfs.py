"""Prints how `verify` reads reference lists in PDFs: `python -m benchmarks.references_in_pdfs FOLDER`.

The folder is that of `references_accuracy`. Typst, which must be on the PATH, sets its real and its wrong
references in many styles, in two columns, and the stand-in on loopback knows the true records.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.references_accuracy import (
    VALID,
    Row,
    as_bibliography,
    kind_of,
    labelled_citations,
    read_rows,
    standings,
    verified,
)
from ledger_lint.registries.model import Standing
from tests.registries.stand_in import Paper

STYLES = (
    "apa",
    "american-medical-association",
    "association-for-computing-machinery",
    "chicago-author-date",
    "elsevier-harvard",
    "elsevier-with-titles",
    "harvard-cite-them-right",
    "ieee",
    "mla",
    "nature",
    "public-library-of-science",
    "springer-basic-author-date",
    "springer-lecture-notes-in-computer-science",
)
_PAPER = """\
#set page(columns: 2, numbering: "1", header: [Annals of Examples 12 (2026)])
#set text(size: 9pt)
#set par(justify: true)
#lorem(300)
#bibliography("cited.bib", full: true, title: "References", style: "{style}")
"""


def real_pairs(folder: Path) -> Iterator[tuple[Row, Paper]]:
    """As their authors cited them, with the registry's numbers. Every second one has its DOI."""
    for number, pair in enumerate(read_rows(folder / "true-pairs.jsonl")):
        cited, record = pair["cited_as"], pair["crossref"]
        is_article = record.get("type") != "proceedings-article"
        names = [name.rstrip(" 0123456789") for name in cited["authors"]]
        year = cited["year"]
        fields = {
            "title": cited["title"].removesuffix("."),
            "author": " and ".join(names),
            "journal" if is_article else "booktitle": cited.get("venue"),
            "year": year,
            "volume": record.get("volume"),
            "pages": record.get("page"),
            "doi": number % 2 and record["DOI"],
        }
        row = {
            "bibtex_type": "article" if is_article else "inproceedings",
            "fields": {name: str(value) for name, value in fields.items() if value},
        }
        yield row, Paper(record["title"][0], tuple(names), year, doi=record["DOI"], crossref=record)


def typeset(rows: Sequence[Row], style: str, scratch: Path) -> Path:
    (scratch / "cited.bib").write_text(as_bibliography(rows), "utf-8")
    (scratch / f"{style}.typ").write_text(_PAPER.format(style=style), "utf-8")
    subprocess.run(["typst", "compile", f"{style}.typ"], cwd=scratch, check=True, capture_output=True)
    return scratch / f"{style}.pdf"


def is_flagged(standing: Standing) -> bool:
    return standing.tier in ("T3", "T4") or standing.not_found


def cases(folder: Path) -> tuple[list[Row], list[Row], list[Paper]]:
    """The real ones that pass as BibTeX and the wrong ones that fail, so only the reading is measured."""
    labelled, papers = labelled_citations(folder)
    pairs = list(real_pairs(folder))
    papers += [paper for _, paper in pairs]
    real = [row for row, _ in pairs] + [row for row in labelled if kind_of(row) == VALID][::5]
    wrong = [row for row in labelled if kind_of(row) != VALID][::5]
    return (
        [row for row, one in zip(real, standings(real, papers), strict=True) if one.tier == "T1"],
        [row for row, one in zip(wrong, standings(wrong, papers), strict=True) if is_flagged(one)],
        papers,
    )


def main(folder: Path, scratch: Path) -> None:
    real, wrong, papers = cases(folder)
    print(f"| Style | Of {len(real)} real: T1 with title | Flagged | Of {len(wrong)} wrong: flagged |")
    print("|---|---|---|---|")
    totals = [0, 0, 0]
    for style in STYLES:
        of_real = [one.standing for one in verified(typeset(real, style, scratch), papers)]
        of_wrong = [one.standing for one in verified(typeset(wrong, style, scratch), papers)]
        confirmed = sum(one.tier == "T1" and "title" in one.compared for one in of_real)
        counts = (confirmed, sum(map(is_flagged, of_real)), sum(map(is_flagged, of_wrong)))
        totals = [total + more for total, more in zip(totals, counts, strict=True)]
        print(f"| {style} | {' | '.join(map(str, counts))} |")
    sizes = (len(real), len(real), len(wrong))
    shares = (f"{total / size / len(STYLES):.1%}" for total, size in zip(totals, sizes, strict=True))
    print(f"| all | {' | '.join(shares)} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        os.environ["LEDGER_LINT_CACHE_DIR"] = os.path.join(temporary, "cache")
        main(Path(sys.argv[1]), Path(temporary))
