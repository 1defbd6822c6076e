"""A long PDF is ranked by its stored text, and only the pages that fit are laid out."""

import pytest

from ledger_lint.sources.pdf.client import PdfReader
from ledger_lint.sources.search import books
from ledger_lint.sources.search.passages import SourceText
from tests.pdfs import column, document
from tests.sources.support import ARTICLE, FILLER, FINDING, framed

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("query", "page", "sentence"),
    [
        ("fences moved", "211", "The fences that the farmers had built were never moved during the study."),
        ("kept out all year", "212", "Sheep were kept out all year."),
        ("delay the flowering", "211", "Grazing did not delay the flowering of the orchids.¹²"),
    ],
)
def test_a_passage_of_a_book_is_a_whole_sentence(folder, monkeypatch, query, page, sentence):
    monkeypatch.setattr(books, "MOST_PAGES_LAID_OUT", 0)
    source = SourceText(folder.write("a.pdf", ARTICLE))
    [found] = source.search(query, 1)
    assert (found.page, found.text) == (page, sentence)
    assert found in source.passages


def test_only_the_pages_near_a_passage_are_laid_out(folder, monkeypatch):
    laid_out, real = set(), PdfReader.sheet
    monkeypatch.setattr(PdfReader, "sheet", lambda *asked: laid_out.add(asked[2]) or real(*asked))
    texts = [f"{FILLER} " * 5 + (FINDING if at == 70 else "") for at in range(100)]
    book = folder.write(
        "a.pdf", document([framed(at + 1, column(text, y=560)) for at, text in enumerate(texts)])
    )
    [found] = SourceText(book).search("orchids flowered earlier", 1)
    assert (found.text, found.page, found.before) == (FINDING, "71", FILLER)
    assert laid_out <= {0, 1, 69, 70, 71}
