import json
from collections import Counter

import pytest

from ledger_lint.manuscript.bibliography import read_bibliography
from ledger_lint.manuscript.read import read_manuscript
from ledger_lint.tree import Tree
from tests.support import corpus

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


@pytest.mark.parametrize("paper", MAIN_FILES)
def test_a_published_paper(paper):
    folder = corpus("manuscripts") / paper
    manuscript = read_manuscript(Tree(), folder / MAIN_FILES[paper], [folder])
    expected = Counter(json.loads((folder / "expected-citations.json").read_bytes()))
    cited = Counter(citation.key for citation in manuscript.citations)
    assert cited == expected - Counter(COUNTED_IN_ALT_TEXT.get(paper, ()))

    listed = [
        entry for file in manuscript.bibliographies for entry in read_bibliography(Tree(), file).entries
    ]
    known = {entry.key for entry in (*listed, *manuscript.entries)} | manuscript.unchecked_keys
    assert [each.key for each in manuscript.citations if not each.identifier and each.key not in known] == []

    lines = {file: file.read_text("utf-8").split("\n") for file in manuscript.files}
    for citation in manuscript.citations:
        file, line, column = citation.position
        assert lines[file][line - 1][column - 1 :].lstrip("@").startswith(citation.key)
