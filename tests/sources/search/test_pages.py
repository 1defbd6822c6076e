from collections import Counter
from contextlib import closing

import pytest

from ledger_lint.sources.pdf.client import PdfReader
from ledger_lint.sources.search.passages import SourceText
from ledger_lint.sources.text.read import read_source
from ledger_lint.text.folding import fold
from tests.pdfs import column, document, line
from tests.sources.support import ARTICLE, FILLER, framed
from tests.support import corpus

ROWS = ["0 mm 22 mm 18 mm 12 mm", "0 mm 20 mm 16 mm 12 mm", "0 mm 17 mm 12 mm 10 mm"]


@pytest.mark.slow
def test_a_sentence_over_a_page_break_is_read_in_halves_and_offered_whole(folder):
    source = SourceText(folder.write("a.pdf", ARTICLE))
    first, second, *_ = source.pages()
    assert "had built were never" in first.text and "moved during" not in first.text
    assert second.text.startswith("moved during the study.")
    assert source.search("farmers' fences", 1)[0].text.endswith("were never moved during the study.")


def test_a_text_files_pages_keep_their_own_words(folder):
    source = SourceText(folder.write("a.txt", "The fences were never\fmoved during the study.\f\fIt rained."))
    assert [(one.name, one.text) for one in source.pages()] == [
        ("1", "The fences were never"),
        ("2", "moved during the study."),
        ("4", "It rained."),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("is_on_next_page", [True, False])
def test_a_tables_row_is_not_taken_for_the_rest_of_a_note(folder, is_on_next_page):
    note = column(
        "Letters about this work may be sent by post to the first author or to ada@example.org",
        y=300,
        width=45,
        size=8,
    )
    table = line("Table 1: Zones", 320, 700) + "".join(
        line(row, 320, 670 - 25 * at, 8) for at, row in enumerate(ROWS)
    )
    text = column(FILLER, width=45)
    pages = (
        [framed(99, text, note), framed(100, table)] if is_on_next_page else [framed(99, text, note, table)]
    )
    read = SourceText(folder.write("a.pdf", document(pages))).pages()
    assert read[-1].text.split("\n")[-3:] == ROWS


@pytest.mark.slow
@pytest.mark.parametrize(
    "front",
    ["Ada Okafor, Per Lind, Mei Tanaka and Jo Berg", "Keywords: winter grazing; marsh orchids; flowering"],
)
def test_front_matter_does_not_take_the_end_of_a_sentence_from_the_next_page(folder, front):
    first = framed(
        1,
        line(front, 72, 700),
        line("^1| Field Station", 72, 680, 8),
        column(f"{FILLER} The fences that the farmers had built were never", y=640),
    )
    source = SourceText(
        folder.write("a.pdf", document([first, framed(2, column(f"moved at all. {FILLER}"))]))
    )
    assert (
        source.search("fences", 1)[0].text == "The fences that the farmers had built were never moved at all."
    )


@pytest.mark.slow
def test_a_real_tables_first_row_stays_on_its_page():
    pages = {one.name: one.text for one in SourceText(corpus("pdfs-wide/jaypee.pdf")).pages()}
    assert "22 mm" not in pages["99"] and "mutans\n0 mm 22 mm" in pages["100"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["pdfs", "pdfs-wide"])
def test_no_real_page_has_letters_that_are_not_printed_on_it(name):
    for file in corpus(name).glob("*.pdf"):
        read: dict[str, str] = {}
        for page in SourceText(file).pages():
            read[page.name] = read.get(page.name, "") + page.text
        with closing(PdfReader()) as reader:
            source = read_source(file, reader)
            for index in range(len(source.pages)):
                printed = "".join(one.text for one in source.sheet(index).lines)
                assert Counter(fold(read.get(source.numbering.name(index), ""))) <= Counter(fold(printed))
