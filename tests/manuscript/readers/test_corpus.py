from collections import Counter

import pytest

from benchmarks.manuscripts_accuracy import MAIN_FILES, expected_in
from ledger_lint.manuscript.bibliography.read import read_bibliography
from ledger_lint.manuscript.readers.read import read_manuscript
from ledger_lint.tree import Tree
from tests.support import corpus

# One citation is typed by hand, and three are in captions that Julia code writes.
UNREAD = {"latex-biblatex-multicite": 1, "quarto-includes": 3}


@pytest.mark.parametrize("paper", MAIN_FILES)
def test_a_published_paper(paper):
    folder = corpus("manuscripts") / paper
    manuscript = read_manuscript(Tree(), folder / MAIN_FILES[paper], [folder])
    cited = Counter(citation.key for citation in manuscript.citations)
    assert cited == expected_in(folder)
    assert len(manuscript.unread_citations) == UNREAD.get(paper, 0)

    listed = [
        entry for file in manuscript.bibliographies for entry in read_bibliography(Tree(), file).entries
    ]
    known = {entry.key for entry in (*listed, *manuscript.entries)} | manuscript.unchecked_keys
    assert [each.key for each in manuscript.citations if not each.identifier and each.key not in known] == []

    lines = {file: file.read_text("utf-8").split("\n") for file in manuscript.files}
    for citation in manuscript.citations:
        file, line, column = citation.position
        assert lines[file][line - 1][column - 1 :].lstrip("@").startswith(citation.key)
