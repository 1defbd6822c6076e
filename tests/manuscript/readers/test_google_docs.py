import pytest

from tests.manuscript.readers.test_docx import control
from tests.manuscript.support import docx, field, keys, link, paragraph, read, run, wording

ZOTERO = "https://www.zotero.org/google-docs/?"


def claim(*citation):
    return paragraph(run("Moss spreads "), *citation, run("."))


def references(*lines):
    return "".join(paragraph(link(f"{ZOTERO}List00", line[:12], line[12:])) for line in lines)


@pytest.mark.parametrize(
    ("shown", "cited"),
    [
        ("(Berg, 2019)", "berg2019"),
        ("(Berg et al. 2019; Holm & Ash, 2001, pp. 3–4)", "berg2019 holm2001"),
        ("(Berg 2019, Holm and Ash 2001: 12)", "berg2019 holm2001"),
        ("(see, e.g., van Berg, 2019, 2020)", "vanberg2019 vanberg2020"),
        ("(Berg, 2019a, 2019b; Berg, 2019a)", "berg2019 berg2019-2 berg2019"),
        ("(Berg & Holm, 2019; Berg and Holm 2019; Berg et al., 2019)", "berg2019 berg2019 berg2019-2"),
        ("(A. B. Čapek, n.d.)", "čapek"),
        ("(R Core Team 2021, p. 1999)", "rcoreteam2021"),
        ("Berg (2019)", "berg2019"),
        ("(Berg, 2019a, b)", "berg2019 berg2019-2"),
        ("(Berg, 1867/2019, Table 2)", "berg2019"),
        ("(GUILLOT; MORTIER, 2005; SILVA, 2001)", "guillot2005 silva2001"),
        ("(García y López, 2019; Holm, o. J.)", "garcía2019 holm"),
        ("(for a review, see Berg, 2019; data from de Holm 2001)", "berg2019 deholm2001"),
        ("(R package vegan, Oksanen et al. 2019)", "oksanen2019"),
        ("(See Berg 2019)", "berg2019"),
        ("(Fig. 2; fitted with lme4; Bates et al., 2015)", "bates2015"),
        ("(Ministry of Health, 2020; COVID-19 Team, 2020)", "ministryofhealth2020 covid19team2020"),
        ("(“Moss Report,” 2019)", "mossreport2019"),
    ],
)
def test_a_link_is_read_from_its_authors_and_years(folder, shown, cited):
    manuscript = read(folder, "a.docx", docx(claim(link(f"{ZOTERO}Ab12Cd", shown[:4], shown[4:]))))
    assert (keys(manuscript), wording(manuscript), manuscript.unread_citations) == (
        cited,
        "Moss spreads ^.",
        [],
    )


@pytest.mark.parametrize(
    "rest", ["", "’s", " et al.", " et al.,", " und Holm", ", Ash, and Holm", " and colleagues"]
)
def test_the_sentence_may_name_the_author(folder, rest):
    body = paragraph(run("However, Berg"), run(f"{rest} "), link(f"{ZOTERO}Ab12Cd", "(2019)"), run(" saw."))
    assert keys(read(folder, "a.docx", docx(body))) == "berg2019"


@pytest.mark.parametrize(
    "shown",
    ["Berg et al. 2019; Holm 2001", "[Berg et al., 2019; Holm, 2001, p. 3]", "Berg (2019), Holm (2001)"],
)
def test_a_citation_alone_in_a_table_cell_is_no_reference(folder, shown):
    assert (
        keys(read(folder, "a.docx", docx(paragraph(link(f"{ZOTERO}Ab12Cd", shown))))) == "berg2019 holm2001"
    )


def test_a_link_may_take_in_the_full_stop(folder):
    body = paragraph(run("Moss spreads "), link(f"{ZOTERO}Ab12Cd", "(Berg, 2019). "), run("Ferns do not."))
    assert wording(read(folder, "a.docx", docx(body))) == "Moss spreads ^. Ferns do not."


def test_a_bookmark_does_not_divide_a_link(folder):
    first, second = (link(f"{ZOTERO}Ab12Cd", shown) for shown in ("(Berg ", "2019)"))
    manuscript = read(folder, "a.docx", docx(claim(first, '<w:bookmarkStart w:name="x"/>', second)))
    assert (keys(manuscript), wording(manuscript)) == ("berg2019", "Moss spreads ^.")


@pytest.mark.parametrize(("shown", "cited", "unread"), [("(Berg, 2019)", "berg2019", 0), ("[1]", "", 1)])
def test_a_control_of_refworks_is_read_like_a_link(folder, shown, cited, unread):
    tag = "{&quot;referencesIds&quot;:[&quot;doc:5f3a&quot;]}"
    manuscript = read(folder, "a.docx", docx(claim(control(tag, run(shown)))))
    assert (keys(manuscript), len(manuscript.unread_citations)) == (cited, unread)


def test_a_link_may_be_a_field_or_stand_in_a_footnote(folder):
    body = claim(field(f'HYPERLINK "{ZOTERO}Ab12Cd" \\h', "(Berg, 2019)"), '<w:footnoteReference w:id="2"/>')
    notes = f'<w:footnote w:id="2">{paragraph(link(f"{ZOTERO}Ef34Gh", "(Holm, 2001)"))}</w:footnote>'
    assert keys(read(folder, "a.docx", docx(body, footnotes=notes))) == "berg2019 holm2001"


def test_the_reference_list_gives_dois_and_cites_nothing(folder):
    body = claim(link(f"{ZOTERO}Ab12Cd", "(Berg, 2019b; Holm & Ash, 2001; Ito, 2020)")) + references(
        "Berg, A. (2019a). Mosses. https://doi.org/10.1234/a",
        "Berg, A. (2019b). Ferns since 1900. https://doi.org/10.1234/b",
        "Holm, B., & Ash, C. (2001). Sedges. https://doi.org/10.1234/c",
        "Holm, B., & Dahl, D. (2001). Rushes. https://doi.org/10.1234/d",
    )
    manuscript = read(folder, "a.docx", docx(body))
    assert [one.doi for one in manuscript.citations] == ["10.1234/b", "10.1234/c", None]
    assert manuscript.unread_citations == []


NUMBERED = (
    "[1] A. Berg and B. Holm, “Mosses,” 2019, doi: 10.1234/a.",
    "2. Holm B, Ash C. Sedges. Flora. 2001;3:1–9.",
    "3. Ito, K. Orchids. Flora 4, 2 (2020).",
)


@pytest.mark.parametrize("shown", ["[1]–[3]", "(1-3)", "¹⁻³", "[1, 2, 3, p. 4]"])
def test_numbers_are_looked_up_in_the_list(folder, shown):
    manuscript = read(folder, "a.docx", docx(claim(link(f"{ZOTERO}Ab12Cd", shown)) + references(*NUMBERED)))
    assert (keys(manuscript), manuscript.citations[0].doi) == ("berg2019 holm2001 ito2020", "10.1234/a")


def test_a_references_number_may_stand_before_its_link(folder):
    listed = paragraph(run("1. "), link(f"{ZOTERO}List00", "Berg A. Mosses of the north. 2019."))
    assert keys(read(folder, "a.docx", docx(claim(link(f"{ZOTERO}Ab12Cd", "[1]")) + listed))) == "berg2019"


def test_paperpile_names_its_references(folder):
    listed = paragraph(
        run("1. "),
        link("http://paperpile.com/b/Doc1/aaaa", "Berg A. Mosses. 2019. doi:"),
        link("http://doi.org/10.1234/a", "10.1234/a"),
    ) + paragraph(run("2. "), link("http://paperpile.com/b/Doc1/bbbb", "———. Sedges. 2001."))
    body = claim(link("https://paperpile.com/c/Doc1/bbbb+aaaa/?locator=,3", "*"))
    manuscript = read(folder, "a.docx", docx(body + listed))
    assert [(one.key, one.doi) for one in manuscript.citations] == [
        ("berg2001", None),
        ("berg2019", "10.1234/a"),
    ]


@pytest.mark.parametrize(
    ("target", "shown"),
    [
        (f"{ZOTERO}Ab12Cd", "[4]"),
        (f"{ZOTERO}Ab12Cd", "(2019)"),
        (f"{ZOTERO}Ab12Cd", "(Berg, 2019; Holm)"),
        (f"{ZOTERO}Ab12Cd", "Berg, “Mosses of the North,” 12."),
        (f"{ZOTERO}Ab12Cd", "Ada Berg, Mosses (Oslo: Press, 2019), 12."),
        (f"{ZOTERO}Ab12Cd", "(Berg, 2019; sampled in 2020)"),
        ("https://paperpile.com/c/Doc1/aaaa+bbbb", "(Berg 2019)"),
        ("https://sciwheel.com/work/citation?ids=1", "(Berg 2019)"),
    ],
)
def test_a_link_that_cannot_be_told_is_counted_once(folder, target, shown):
    body = (
        claim(link(target, shown[:2], shown[2:]))
        + claim(link(f"{ZOTERO}Ef34Gh", "[2]"))
        + references(*NUMBERED)
    )
    manuscript = read(folder, "a.docx", docx(body))
    assert (keys(manuscript), len(manuscript.unread_citations)) == ("holm2001", 1)


def test_other_links_are_text(folder):
    manuscript = read(folder, "a.docx", docx(claim(link("https://www.zotero.org/groups/1", "in 2019"))))
    assert (wording(manuscript), manuscript.unread_citations) == ("Moss spreads in 2019.", [])
