"""Prints how the citations of real papers are read: `python -m benchmarks.manuscripts_accuracy FOLDER`.

The folder holds one folder for each paper, with the counts of its keys in `expected-citations.json`.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from ledger_lint.manuscript.readers.read import read_manuscript
from ledger_lint.manuscript.readers.unread.reasons import reasons_of
from ledger_lint.tree import Tree

MAIN_FILES = {
    "jupyter-quarto": "index.ipynb",
    "latex-biblatex-multicite": "chapters/04.elsweilerhuber.tex",
    "latex-custom-macro": "paper.tex",
    "latex-french": "main.tex",
    "manubot": "content",
    "myst": "myst.yml",
    "quarto-includes": "paper/preprint/paper/paper.qmd",
    "typst": "paper.typ",
}
# The expected counts come from Pandoc, which repeats a figure's caption as its alternative text, and in
# the notebook reads a `fig-alt` attribute as prose. Each of these is counted once more than it is cited.
COUNTED_IN_ALT_TEXT = {
    "jupyter-quarto": ["Rijal2025"],
    "manubot": ["doi:10.1098/rsif.2017.0387", "doi:10.1101/142760", "doi:10.25080/Majora-4af1f417-011"],
    "quarto-includes": ["altmeyer2024faithful"],
}


def expected_in(folder: Path) -> Counter[str]:
    counted = Counter[str](json.loads((folder / "expected-citations.json").read_bytes()))
    return counted - Counter(COUNTED_IN_ALT_TEXT.get(folder.name, ()))


def main(corpus: Path) -> None:
    totals: Counter[str] = Counter()
    for paper, main_file in MAIN_FILES.items():
        folder = corpus / paper
        manuscript = read_manuscript(Tree(), folder / main_file, [folder])
        expected, cited = expected_in(folder), Counter(one.key for one in manuscript.citations)
        counts = {
            "expected": expected.total(),
            "found": (cited & expected).total(),
            "surplus": (cited - expected).total(),
            "apparent": len(manuscript.unread_citations),
        }
        totals.update(counts)
        print(_line(paper, counts))
        for reason in reasons_of(manuscript):
            print(f"  {reason.file.name}: {reason.clause}")
    print(_line("all", totals))


def _line(name: str, counts: dict[str, int]) -> str:
    return f"{name}: {', '.join(f'{number} {what}' for what, number in counts.items())}"


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
