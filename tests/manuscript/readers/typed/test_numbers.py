import pytest

from tests.manuscript.readers.typed.papers import (
    ASH,
    BERG,
    WORKS,
    as_text,
    as_word,
    numbered,
    raised,
    typed,
    uncited,
    unread,
)
from tests.manuscript.support import keys, read, run, wording

ALL = "ash2020 berg2019 cole2018 dyer2017"


@pytest.mark.parametrize(
    ("mark", "cited"),
    [
        ("[2]", "berg2019"),
        ("[1,3]", "ash2020 cole2018"),
        ("[1–4]", ALL),
        ("[1]–[4]", ALL),
        ("[1][2]", "ash2020 berg2019"),
        ("[1, 2 and 4]", "ash2020 berg2019 dyer2017"),
        ("[3, p. 2]", "cole2018"),
        ("(1-4)", ALL),
        ("(2, 3)", "berg2019 cole2018"),
        ("¹⁻⁴", ALL),
    ],
)
def test_a_mark_is_tied_and_cut_out(folder, mark, cited):
    paper = typed(folder, f"Orchids flower early {mark}.", numbered())
    assert (keys(paper), wording(paper), unread(paper)) == (cited, "Orchids flower early ^. | References", 0)


@pytest.mark.parametrize(
    "text",
    [
        "Shares lie in [0, 1].",
        "The median was 3 [2–4] days.",
        "We read x[1] and size(a)[2].",
        "We added [1,2]dithiolane.",
        "It was founded [2019].",
    ],
)
def test_other_square_brackets_cite_nothing(folder, text):
    assert keys(typed(folder, f"Voles dig [2]. {text}", numbered())) == "berg2019"


@pytest.mark.parametrize(
    "text",
    [
        "By Eq. (1), it falls.",
        "It has two causes: (1) frost and (2) drought.",
        "y = a + b (4)",
        "Grazed 12 (4) Fenced 9 (1)",
        "We call f(1) first.",
        "Most were old (85).",
    ],
)
def test_other_round_brackets_cite_nothing(folder, text):
    assert keys(typed(folder, f"Voles dig (2, 3).\n\n{text}", numbered())) == "berg2019 cole2018"


@pytest.mark.parametrize(
    "text",
    [
        "Each plot had 4 m² of grass.",
        "We sowed 10⁴ seeds.",
        "It took 3 g l⁻¹ of salt.",
        "The fit gave R² of 0.9.",
        "We traced ³H in leaves.",
        "It needs Ca²⁺ ions.",
        "Ada Ash¹, Per Berg⁴ and Eva Dahl¹",
        "¹ Department of Botany, Oslo",
    ],
)
def test_exponents_and_affiliations_cite_nothing(folder, text):
    paper = typed(folder, f"{text}\n\nVoles dig in the long grass.²,³", numbered())
    assert (keys(paper), unread(paper)) == ("berg2019 cole2018", 0)


def test_a_raised_number_that_may_be_either_is_counted_as_not_read(folder):
    paper = typed(folder, "Voles dig in the grass.²,³ It is best at a pH of 7.5⁴.", numbered())
    assert (keys(paper), unread(paper), uncited(paper)) == ("berg2019 cole2018", 1, ["ash2020"])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "paper.docx",
            as_word(
                run("Voles dig holes.") + raised("2,") + raised("3") + run(", 4 or more."), works=numbered()
            ),
        ),
        ("paper.md", as_text("Voles dig holes.^2,3^, 4 or more.", numbered(form="{}. "), "# References")),
        ("paper.md", as_text("Voles dig holes.<sup>2,3</sup>, 4 or more.", numbered(), "**References**")),
        (
            "paper.html",
            "<p>Voles dig holes.<sup><a href='#b'>2</a>,3</sup>, 4 or more.<h2>References</h2><ol><li>"
            + "<li>".join(WORKS).replace("&", "&amp;"),
        ),
    ],
    ids=["Word", "Pandoc", "tags in Markdown", "HTML"],
)
def test_each_format_raises_numbers_in_its_own_way(folder, name, content):
    paper = read(folder, name, content)
    assert (keys(paper), wording(paper)) == (
        "berg2019 cole2018",
        "Voles dig holes.^, 4 or more. | References",
    )


def test_code_cites_nothing(folder):
    paper = read(folder, "paper.md", as_text("Voles dig [2]. Type `see [1]` here.", numbered()))
    assert keys(paper) == "berg2019"


def test_entries_need_no_blank_line_between_them(folder):
    paper = read(folder, "paper.txt", "Voles dig [1-4].\n\nReferences\n" + "\n".join(numbered(form="{}. ")))
    assert keys(paper) == ALL


def test_a_list_needs_no_heading(folder):
    assert keys(read(folder, "paper.docx", as_word("Voles dig [1–4].", works=numbered(), heading=""))) == ALL


def test_numbered_steps_are_no_list(folder):
    steps = "1. In 2018 we fenced the plots.\n\n2. In 2019 we grazed them.\n\n3. In 2020 we counted."
    paper = read(folder, "paper.txt", f"See step [2].\n\n{steps}\n")
    assert (keys(paper), paper.entries) == ("", [])


def test_each_chapter_may_have_its_own_list(folder):
    chapters = (
        as_text("Orchids flower [1].", numbered([ASH])) + "\n" + as_text("Voles dig [1].", numbered([BERG]))
    )
    assert keys(read(folder, "thesis.txt", chapters)) == "ash2020 berg2019"


def test_labels_may_be_letters(folder):
    paper = typed(folder, "Voles dig [BH19, Ash20].", [f"[Ash20] {ASH}", f"[BH19] {BERG}"])
    assert keys(paper) == "berg2019 ash2020"


def test_keys_come_from_the_work_and_not_from_its_number(folder):
    assert keys(typed(folder, "Voles dig [3].", numbered(WORKS[::-1]))) == "berg2019"


def test_a_number_beyond_the_list_has_no_entry(folder):
    paper = typed(folder, "Voles dig [1–3]. Moles do too [7].", numbered())
    assert (keys(paper), uncited(paper)) == ("ash2020 berg2019 cole2018 [7]", ["dyer2017"])


def test_many_numbers_beyond_the_list_mean_that_we_lost_its_end(folder):
    paper = typed(folder, "Voles dig [1]. So do moles [5], mice [6], rats [7] and hares [8].", numbered())
    assert (keys(paper), unread(paper), uncited(paper)) == ("ash2020", 4, [])


def test_a_list_that_no_mark_points_into_is_only_text(folder):
    paper = typed(folder, "Voles dig.", numbered())
    assert (paper.entries, paper.marks_citations, "marsh orchids" in paper.prose) == ([], False, True)


@pytest.mark.parametrize(
    "text", ["Dyer et al[4] agree.", "So it seems［4］.", "In the UK, NICE says so.⁴", "ASPREE⁴"]
)
def test_marks_in_less_usual_places(folder, text):
    others = "[1–3]" if "⁴" not in text else "¹⁻³"
    assert keys(typed(folder, f"Voles dig in the grass{others}.\n\n{text}", numbered())) == ALL


@pytest.mark.parametrize(
    "text",
    ["We found 3 trials [1-4].", "They lack vitamin D³ there.", "We added Age² to it.", "See IL-6² too."],
)
def test_what_may_be_a_value_or_a_power_is_counted_as_not_read(folder, text):
    others = "[1–3]" if "[" in text else "¹⁻³"
    paper = typed(folder, f"Voles dig in the grass{others}. {text}", numbered())
    assert (len(paper.citations), unread(paper)) == (3, 1)
