import io

import pypdfium2
import pytest

from benchmarks import typed_accuracy
from tests import pdfs
from tests.manuscript.readers.typed.papers import WORKS, as_pdf, list_page, numbered, uncited, unread
from tests.manuscript.support import keys, place, read, reasons, wording
from tests.support import corpus

FILLER = (
    "The plots lie on a wet meadow by the river, and have been grazed for many years by sheep and cattle."
)


@pytest.mark.slow
def test_a_sentence_is_whole_across_pages_and_a_citation_has_its_page(folder):
    first = f"{FILLER} Orchids flower early [1]. In the long grass of the fenced plots we found more of the"
    paper = read(folder, "paper.pdf", as_pdf(first, f"voles than anywhere else [2–4]. {FILLER}"))
    assert "more of the voles than anywhere else ^." in wording(paper)
    assert [one.position.line for one in paper.citations] == [1, 2, 2, 2]
    assert (paper.entries[0].line, "Meadow Ecology" in paper.prose) == (3, False)


@pytest.mark.slow
def test_raised_numbers_are_told_from_exponents_and_affiliations(folder):
    page = pdfs.line("Ada Ash^1| and Per Berg^4|", 72, 750) + pdfs.column(
        f"{FILLER} Each has 4 m^2| and 10^4| seeds.^2,3| {FILLER}"
    )
    paper = read(folder, "paper.pdf", as_pdf(page))
    assert (keys(paper), "4 m² and 10⁴ seeds.^" in wording(paper)) == ("berg2019 cole2018", True)


@pytest.mark.slow
def test_the_title_is_the_longest_text_in_large_type_on_the_first_page(folder):
    head = pdfs.line("MIRES", 72, 770, size=30) + pdfs.column("Voles in the long grass^1|", y=745, size=16)
    assert (
        read(folder, "paper.pdf", as_pdf(head + pdfs.column(FILLER * 4))).title == "Voles in the long grass"
    )
    assert read(folder, "paper.pdf", as_pdf(FILLER * 4)).title == ""


@pytest.mark.slow
def test_line_numbers_are_no_part_of_a_sentence(folder):
    rows = [
        FILLER[:70],
        "and in all of them the orchids flower earlier than they do behind",
        "fences [1].",
    ] * 2
    numbers = "".join(pdfs.line(str(at + 1), 40, 720 - 12 * at) for at in range(len(rows)))
    paper = read(folder, "paper.pdf", as_pdf(pdfs.column("\n".join(rows)) + numbers))
    assert "than they do behind fences ^." in wording(paper)


@pytest.mark.slow
def test_a_double_spaced_list_keeps_its_lines_at_the_edges_of_pages(folder):
    entries = [
        f"{at}. Ash A. Voles of kind {'abcdefghijklm'[at - 1] * 3} in the grass." for at in range(1, 14)
    ]
    rows = [row for at, entry in enumerate(entries) for row in (entry, f"Ecology. {2000 + at};3:1-9.")]
    pages = [
        "".join(pdfs.line(row, 72, 720 - 24 * at) for at, row in enumerate(some))
        for some in (["References", *rows[:9]], rows[9:18], rows[18:])
    ]
    paper = read(folder, "paper.pdf", pdfs.document([pdfs.column(f"{FILLER} Voles dig [1-13]."), *pages]))
    assert [one.year for one in paper.entries] == list(range(2000, 2013))


@pytest.mark.slow
def test_text_that_is_clipped_away_cites_nothing(folder):
    hidden = f"q 0 0 50 50 re W n {pdfs.column('An old draft said otherwise [3].', y=400)} Q"
    assert (
        keys(read(folder, "paper.pdf", as_pdf(pdfs.column(f"{FILLER} Voles dig [2].") + hidden)))
        == "berg2019"
    )


def linked(data, box, top):
    """With a link from this box on the first page to this height on the second."""
    link = f"/Annots[<</Subtype/Link/Rect[{box}]/Dest[9 0 R/XYZ 72 {top} 0]>>]/Contents"
    # PDFium rebuilds the index of objects, which this edit spoils.
    pypdfium2.PdfDocument(data.replace(b"/Contents", link.encode(), 1)).save(copy := io.BytesIO())
    return copy.getvalue()


@pytest.mark.slow
def test_a_link_decides_what_the_words_leave_open(folder):
    works = [WORKS[0], WORKS[2], WORKS[2].replace("Frost heave", "Late snow")]
    plain = as_pdf("Bogs heave (Cole et al. 2018).\nOrchids flower (Ash 2020).", works=works)
    assert (keys(paper := read(folder, "plain.pdf", plain)), unread(paper)) == ("ash2020", 1)
    paper = read(folder, "linked.pdf", linked(plain, "125 718 215 730", 690 - 72 + 10))
    assert (keys(paper), "Late snow" in paper.entries[2].title) == (f"{paper.entries[2].key} ash2020", True)


@pytest.mark.slow
def test_a_list_with_a_gap_accuses_nobody(folder):
    works = [one for one in numbered([*WORKS, WORKS[0].replace("Ash", "Eng")]) if not one.startswith("[3]")]
    paper = read(folder, "paper.pdf", as_pdf(f"{FILLER} Voles dig [1, 2]. Bogs heave [3].", works=works))
    assert (keys(paper), unread(paper), uncited(paper)) == ("ash2020 berg2019", 1, [])


def test_without_a_list_no_citation_can_be_told(folder):
    paper = read(folder, "paper.pdf", pdfs.document([pdfs.column(f"{FILLER} Voles dig [2].")]))
    assert (keys(paper), paper.marks_citations, paper.unread) == ("", False, [])


@pytest.mark.slow
def test_a_list_alone_is_still_the_bibliography(folder):
    assert len(read(folder, "paper.pdf", pdfs.document([list_page(numbered())])).entries) == 4


@pytest.mark.parametrize("content", [b"", b"version https://git-lfs", as_pdf("Voles dig [2].")[:300]])
def test_a_damaged_file_is_named(folder, content):
    paper = read(folder, "paper.pdf", content)
    assert reasons(paper.unread) == ["cannot read paper.pdf: it is damaged or not a PDF"]
    assert place(paper.unread[0].position) == "paper.pdf:1:1"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["pmc4558530.pdf", "pmc4575751.pdf", "f1000research-5879-2.pdf"])
def test_a_published_paper_in_each_style(name):
    paper = next(one for one in typed_accuracy.papers_in(corpus("typed")) if one["file"] == name)
    counts = typed_accuracy.score(paper, corpus("typed")).counts
    assert counts["wrong"] <= 1 and counts["missed"] == 0 and counts["found"] > 60
