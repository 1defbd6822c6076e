import pytest

from tests.manuscript.readers.typed.papers import ASH, BERG, WORKS, as_word, typed, uncited, unread
from tests.manuscript.support import keys, read, run, wording, zotero


@pytest.mark.parametrize(
    ("text", "cited", "left"),
    [
        ("It is so (Ash 2020).", "ash2020", "It is so ^."),
        ("It is so (Ash, 2020, p. 3; Cole et al., 2018).", "ash2020 cole2018", "It is so ^."),
        ("It is so [Berg & Holm 2019: 14].", "berg2019", "It is so ^."),
        ("It is so (BERG; HOLM, 2019).", "berg2019", "It is so ^."),
        ("It is so (p < 0.05; see Ash 2020 for more).", "ash2020", "It is so (p < 0.05; see ^ for more)."),
        ("Berg and Holm (2019) say so.", "berg2019", "Berg and Holm ^ say so."),
        ("Cole, Dahl and Eng (2018) say so.", "cole2018", "Cole, Dahl and Eng ^ say so."),
        ("Cole and colleagues (2018) say so.", "cole2018", "Cole and colleagues ^ say so."),
        ("Ash’s (2020) plots show it.", "ash2020", "Ash’s ^ plots show it."),
        ("Ash’s study of bogs (2020) shows it.", "ash2020", "Ash’s study of bogs ^ shows it."),
    ],
)
def test_both_forms_are_tied(folder, text, cited, left):
    paper = typed(folder, text)
    assert (keys(paper), wording(paper), unread(paper)) == (cited, f"{left} | References", 0)


@pytest.mark.parametrize(
    ("entry", "mark"),
    [
        ("van der Berg, P. (2011). Dykes and debts. Polder Review, 1, 2–3.", "(Van der Berg 2011)"),
        ("Du, Y., & Li, I. (2011). Dykes and debts. Polder Review, 1, 2–3.", "(Du & Li, 2011)"),
        ("Müller-Örs AB III (2011) Dykes and debts. Polder Review 1:2–3", "(Muller-Ors 2011)"),
        ("Per Lund and Ada Holm. 2011. Dykes and debts. Polder Review, 1:2–3.", "(Lund and Holm, 2011)"),
        ("World Dyke Organization. (2011). Dykes and debts. Geneva.", "(WDO 2011)"),
        ("R Core Team (2011). R: a language. Vienna.", "(R Core Team, 2011)"),
        ("Lund, P. (n.d.). Dykes and debts. https://example.org/dykes", "(Lund, n.d.)"),
        ("张三, 李四, 王五. 2011. 冬季放牧与花期. 草业学报, 3: 1-9.", "（张三等，2011）"),
    ],
)
def test_names_of_every_shape(folder, entry, mark):
    paper = typed(folder, f"Dykes fail {mark}.", [ASH, entry])
    assert ([one.key for one in paper.citations], wording(paper)) == (
        [paper.entries[1].key],
        "Dykes fail ^. | References",
    )


TWO_OF_A_YEAR = [
    "Berg, P. (2019a). Voles in long grass. Meadow Ecology, 2, 4–8.",
    "Berg, P. (2019b). Moles in short grass. Meadow Ecology, 2, 9–12.",
    "———. (2021). Hares in no grass. Meadow Ecology, 4, 1–2.",
]


def titles(paper):
    by_key = {entry.key: entry.typed.text for entry in paper.entries}
    return " ".join(by_key[one.key].partition("). ")[2].split()[0] for one in paper.citations)


@pytest.mark.parametrize(
    ("mark", "cited"),
    [("(Berg 2019a, b)", "Voles Moles"), ("(Berg, 2019b, 2021)", "Moles Hares"), ("Berg (2021)", "Hares")],
)
def test_letters_and_further_years(folder, mark, cited):
    assert titles(typed(folder, f"They dig {mark}.", TWO_OF_A_YEAR)) == cited


def test_the_number_of_authors_tells_works_apart(folder):
    works = [
        "Berg, P. (2019). Moles in short grass. Meadow Ecology, 2, 9–12.",
        BERG,
        "Berg, P., Cole, T., & Eng, F. (2019). Hares in no grass. Meadow Ecology, 4, 1–2.",
    ]
    text = "They dig (Berg et al. 2019; Berg 2019; Berg and Holm 2019)."
    assert titles(typed(folder, text, works)) == "Hares Moles Voles"


@pytest.mark.parametrize("mark", ["(Berg 2019)", "(Holm & Berg 2021)", "(Burg et al. 2021)"])
def test_what_could_be_another_work_is_not_guessed(folder, mark):
    paper = typed(folder, f"They dig (Berg 2019a). So do others {mark}.", TWO_OF_A_YEAR)
    assert (titles(paper), unread(paper)) == ("Voles", 1)
    assert mark[-5:-1] not in " ".join(uncited(paper))


@pytest.mark.parametrize(
    "text",
    ["We counted (Spring 2019).", "Ash fell in 2020.", "n = 2020"],
)
def test_other_years_cite_nothing(folder, text):
    paper = typed(folder, f"Voles dig (Berg and Holm 2019). {text}")
    assert (keys(paper), unread(paper)) == ("berg2019", 0)


def test_a_work_that_the_list_lacks_and_an_entry_that_nothing_cites(folder):
    paper = typed(
        folder, "Voles dig (Ash 2020; Berg & Holm 2019; Frey et al. 2001). Cole et al. (2018) agree."
    )
    assert (keys(paper), uncited(paper)) == ("ash2020 berg2019 frey2001 cole2018", ["dyer2017"])


def test_a_wrong_year_is_one_mistake(folder):
    paper = typed(
        folder, "Voles dig (Ash 2020; Berg & Holm 2019; Cole et al. 2018). So do moles (Dyer 2016)."
    )
    assert (keys(paper).split()[-1], uncited(paper)) == ("dyer2016", [])


def test_what_follows_the_list_is_read_again(folder):
    paper = typed(folder, "Voles dig.", [*WORKS, "Figure 1. A map of the plots, after Ash (2020)."])
    assert (keys(paper), len(paper.entries)) == ("ash2020", 4)


def test_a_word_file_may_mix_fields_and_typed_citations(folder):
    title = "Grazing and the flowering of marsh orchids"
    field = zotero({"title": title, "author": [{"family": "Ash"}], "issued": {"date-parts": [[2020]]}})
    text = run("Orchids flower ") + field + run(". Voles dig (Berg & Holm 2019), as Ash (2020) saw.")
    paper = read(folder, "paper.docx", as_word(text, works=[ASH, BERG]))
    assert (keys(paper), len(paper.entries)) == ("ash2020 berg2019 ash2020", 2)
    without_list = read(folder, "paper.docx", as_word(text, works=[], heading=""))
    assert (keys(without_list), unread(without_list)) == ("ash2020 ash2020", 1)


@pytest.mark.parametrize(
    ("text", "cited", "not_read"),
    [
        ("Moles do too (ibid., p. 7).", "ash2020", 0),
        ("So says Dyer’s 2017 review.", "dyer2017", 0),
        ("So did they (Frey, 1900, as cited in Dyer, 2017).", "dyer2017", 1),
        ("Frey (2001) agrees.", "", 1),
        ("It ran on a laptop (Windows 2000).", "", 1),
        ("We met in Oslo, as we had before (Oslo, 2001).", "", 1),
        ("She said so (Interview, 2001).", "", 0),
    ],
)
def test_less_usual_forms_are_tied_or_counted_and_never_accused(folder, text, cited, not_read):
    paper = typed(folder, f"Voles dig (Ash 2020). {text}")
    assert (keys(paper), unread(paper)) == (f"ash2020 {cited}".strip(), not_read)


def test_an_entry_is_spared_if_its_year_stands_in_a_citation_that_was_not_read(folder):
    paper = typed(folder, "Voles dig (Ash 2020; Berg & Holm 2019; Cole et al. 2018). So do moles (MSO 2017).")
    assert (unread(paper), uncited(paper)) == (1, [])
