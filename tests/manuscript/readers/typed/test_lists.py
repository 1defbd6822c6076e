"""Where a typed list starts and ends, and which number each entry has."""

import pytest

from tests.manuscript.readers.typed.papers import (
    ASH,
    BERG,
    COLE,
    DYER,
    NUMBERING,
    WORKS,
    as_text,
    as_word,
    item,
    numbered,
    typed,
    uncited,
    unread,
)
from tests.manuscript.support import keys, read, run

ALL = "ash2020 berg2019 cole2018 dyer2017"


def in_word(folder, *paragraphs, works=WORKS, **parts):
    return read(folder, "paper.docx", as_word(*paragraphs, works=works, numbering=NUMBERING, **parts))


def test_words_own_numbers_are_counted_whatever_an_entry_says(folder):
    works = [item(ASH), "Available from: https://example.org/ash", item("Mire Software"), item(COLE)]
    paper = in_word(folder, "Voles dig [1], moles too [3]. We used a program [2].", works=works)
    assert (keys(paper), paper.entries[0].url) == ("ash2020 cole2018 miresoftware", "https://example.org/ash")


def test_a_style_may_number_the_entries(folder):
    style = '<w:style w:styleId="Refs"><w:pPr><w:numPr><w:numId w:val="2"/></w:numPr></w:pPr></w:style>'
    works = [f'<w:pPr><w:pStyle w:val="Refs"/></w:pPr>{run(work)}' for work in WORKS]
    assert keys(in_word(folder, "Voles dig [1–4].", works=works, styles=style)) == ALL


@pytest.mark.parametrize("works", [WORKS, [item(work, list=3) for work in WORKS]], ids=["plain", "bullets"])
def test_no_number_points_into_a_list_that_has_none(folder, works):
    paper = in_word(folder, "Ash (2020) asked: never (1), rarely (2) or often (3)?", works=works)
    assert (keys(paper), unread(paper)) == ("ash2020", 0)


@pytest.mark.parametrize("suffix", ["docx", "md", "html"])
def test_automatic_numbers_start_again_in_each_chapter(folder, suffix):
    first, second = "Orchids flower [2].", "Lichens grow [2]."
    page = "<p>{}<h2>References</h2><ol><li>{}<li>{}</ol>"
    content = {
        "docx": as_word(
            *(first, "References", item(ASH), item(BERG), second),
            works=[item(COLE, 2), item(DYER, 2)],
            numbering=NUMBERING,
        ),
        "md": "\n".join(
            [as_text(first, [f"1. {ASH}", f"1. {BERG}"]), as_text(second, [f"1. {COLE}", f"2. {DYER}"])]
        ),
        "html": page.format(first, ASH, BERG) + page.format(second, COLE, DYER),
    }
    assert keys(read(folder, f"thesis.{suffix}", content[suffix])) == "berg2019 dyer2017"


@pytest.mark.parametrize(
    "after",
    [
        ["Study 2 Materials", "Following Ash (2020), we asked again. However, it failed."],
        ["Footnotes", "1 However, Ash (2020) found otherwise."],
        ["Funding: This work was paid for in 2019.", "Ash (2020)", "120"],
    ],
)
def test_what_follows_the_list_is_no_entry(folder, after):
    paper = in_word(folder, "Voles dig (Berg & Holm 2019).", works=[*WORKS, *after])
    assert (keys(paper), len(paper.entries)) == ("berg2019 ash2020", 4)


def test_each_line_of_an_entry_may_end_with_enter(folder):
    lines = [part for work in WORKS for part in work.replace(". M", ".\nM").split("\n")]
    paper = in_word(
        folder, "Voles dig (Ash 2020; Berg & Holm 2019; Cole et al. 2018; Dyer 2017).", works=lines
    )
    assert ([one.typed.text for one in paper.entries], uncited(paper)) == (list(WORKS), [])


def test_entries_may_be_parted_by_line_breaks(folder):
    listed = "<w:r><w:br/></w:r>".join(map(run, numbered(form="{}. ")))
    assert keys(in_word(folder, "Voles dig [1–4].", works=[listed])) == ALL


def test_numbers_may_stand_in_cells_of_their_own(folder):
    cells = [cell for number, work in enumerate(WORKS, 1) for cell in (f"[{number}]", work)]
    assert keys(in_word(folder, "Voles dig [2].", works=cells)) == "berg2019"


def test_beside_real_citations_in_markdown_a_bare_number_is_none(folder):
    text = "Voles dig [@ash]. They have three stages: young (1), grown (2) and old (3)."
    assert keys(typed(folder, text, numbered(form="{}. "), "paper.md")) == "ash"


def test_an_accent_may_be_saved_apart_from_its_letter(folder):
    works = [ASH, DYER.replace("Dyer", "Mu\u0308ller")]
    assert keys(typed(folder, "Lichens grow (Müller 2017; Ash 2020).", works)) == "müller2017 ash2020"
