"""Citations in running text, and the sentences that must not be taken for titles."""

import random
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger_lint.registries.written.printed import citations_in_entry, identifiers_in
from ledger_lint.registries.written.prose import read
from tests.fuzzing import briefly

TITLE = "Grazing and the flowering time of marsh orchids"
REFERENCES = [
    f"Okafor. {TITLE}. Nature. 2017. doi:10.1234/a1",
    f"Okafor, N., & van der Berg, P. J. (2017). {TITLE}. *Ecology*, 12(3), 45–67. https://doi.org/10.1234/a1",
    f'[1] N. Okafor, P. Berg, and Q. Li, "{TITLE}," in Proc. ICML, 2017, pp. 1999-2010, doi: 10.1234/a1.',
    f"Okafor, Nia, and Per Berg. 2017. “{TITLE}.” Ecology 12 (3): 1999. https://doi.org/10.1234/a1.",
    f"Okafor, N. & Berg, P. {TITLE}. Nature 512, 1999–2003 (2017). https://doi.org/10.1234/a1",
    f"Okafor, N. and Berg, P. (2017) '{TITLE}', Ecology, 12, pp. 3-4. doi:10.1234/a1",
    f"Okafor N et al. {TITLE}. N Engl J Med. 2017;377:1119-31. doi: 10.1234/a1. Epub 2017 Aug 27. PMID: 12.",
    f"Orchids flower early (Okafor N, et al. {TITLE}. Ecology. 2017. doi:10.1234/a1) in the north.",
    "1. Okafor N. Grazing and the flowering\n   time of marsh orchids. Oikos. 2017. doi:10.1234/\n   a1",
    f"Okafor, Nia. 2017. “{TITLE}.” In Marshes, edited by Per Berg, 27–30. https://doi.org/10.1234/a1.",
    f"[4] N. Okafor, P.J. Berg, {TITLE}, J. Wetl. Ecol. 7 (2017) 1-9. https://doi.org/10.1234/a1.",
    f"- Okafor N et al. [{TITLE}](https://doi.org/10.1234/a1). Oikos. 2017.",
    f"12 van der Berg P, Okafor N. {TITLE}. BMJ 2017;3:1-9. doi:10.1234/a1",
    f"Okafor N, Berg P, for the MARSH-2 Trial Investigators. {TITLE}. JAMA. 2017;3:1. doi:10.1234/a1",
    f"Okafor N, Berg P, et al; MARSH Study Group. {TITLE}. JAMA. 2017;3:1. doi:10.1234/a1",
    f"Centers for Disease Control and Prevention (CDC). {TITLE}. MMWR. 2017;3:1. doi:10.1234/a1",
    f"World Health Organization. {TITLE}. Geneva: WHO; 2017. doi:10.1234/a1",
    f'Okafor, Nia. "{TITLE}." Oikos 78, no. 6 (2017): 1360-80. https://doi.org/10.1234/a1.',
    f"See Nia Okafor, “{TITLE},” Oikos 35, no. 2 (2017): 197–222, https://doi.org/10.1234/a1.",
    f'**Okafor & Berg (2017)** – "{TITLE}" – *Journal of Ecology*. DOI: 10.1234/a1',
    f'"{TITLE}" by Nia Okafor and Per Berg (2017), Journal of Ecology. DOI: 10.1234/a1',
    f"- **Title:** {TITLE}\n  **Authors:** Okafor, N.\n  **Journal:** Oikos (2017)\n  **DOI:** 10.1234/a1",
    f"1. Title: {TITLE}\n   - Authors: Nia Okafor\n   - Year: 2017\n   - DOI: 10.1234/a1",
    f"R Core Team (2017). {TITLE}. Vienna: R Foundation. doi:10.1234/a1",
    f"N. Okafor et al., “{TITLE},” in CVPR, 2017, pp. 1–9. doi: 10.1234/a1.",
    f"Okafor, N. et al., 2017. {TITLE}. Oikos 3, 1–9. https://doi.org/10.1234/a1",
    f"Okafor, N., Yih, W.-tau, & Berg, P. van der. (2017). {TITLE}. Oikos, 3, 1–9. doi:10.1234/a1",
    f"Okafor N, Berg P van der (2017) {TITLE}. Oikos 3:1–9. doi:10.1234/a1",
    f"Nia Okafor and Per Berg. 2017. {TITLE}. In Proceedings of ACL, pages 1–9. doi:10.1234/a1",
    f"Okafor, N., Berg, P.: {TITLE}. In: Lind, P. (ed.) ICML 2017. LNCS, vol. 3. (2017). doi:10.1234/a1",
]


def citations_in(text):
    return read(text).mentions


@pytest.mark.parametrize("text", REFERENCES)
def test_common_reference_styles(text):
    ((cited, _),) = citations_in(text)
    assert (cited.identifiers[0], cited.title, cited.year) == ("doi:10.1234/a1", TITLE, 2017)


@pytest.mark.parametrize(
    "text",
    [
        "Okafor et al. (2017) showed that grazing matters a lot",
        "Okafor et al. (2017). Found that statins reduce mortality.",
        'Okafor et al. (2017): "Statins are a wonder drug for everyone."',
        "Background. Statins reduce mortality in adults. See the 2017 trial,",
        "Note: Statins reduce mortality in older adults. NEJM, 2017.",
        "Take it daily. Vitamin D. Fractures fell by half in older adults. Smith 2017,",
        "Okafor N, Berg P. J Am Chem Soc. 2017;12:3.",
        "Okafor N et al. New England Journal of Medicine. Nov 2017.",
        "N. Okafor and P. Berg, Phys. Rev. Lett. 116, 061102 (2016),",
        "Okafor, N.; Berg, P. J. Am. Chem. Soc. 2017, 139, 1–5.",
        "N. Okafor, P. Berg, Journal of Ecology, Series B 12 (2017) 3.",
        "The Steering Committee. Members met twice and agreed on nothing. It was published in 2017 as",
        "Okafor N, Berg P. Physical Review Letters. Vol. 116, 2016.",
        "N. Okafor, J.- ichiro Inoue, T. Saito, Antibodies against human TMPRSS2, Iscience (2025).",
    ],
)
def test_prose_and_journal_names_are_not_titles(text):
    ((cited, _),) = citations_in(f"{text} doi:10.1234/a1")
    assert cited.title is None


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (
            "[it](https://doi.org/10.1234/a(1)2), <https://dx.doi.org/10.1234%2FB2>",
            "doi:10.1234/a(1)2 doi:10.1234/b2",
        ),
        (
            r"**10.1234/c1**; \doi{10.1234/d\_1} [@doi:10.1234/f1]",
            "doi:10.1234/c1 doi:10.1234/d_1 doi:10.1234/f1",
        ),
        (
            r'"see 10.1234/j1\n", {10.1234/k1}\newblock (10.1234/l1),so',
            "doi:10.1234/j1 doi:10.1234/k1 doi:10.1234/l1",
        ),
        ("\x1b[1m10.1234/n1\x1b[0m 10.1234/o1\u200e", "doi:10.1234/n1 doi:10.1234/o1"),
        (
            "10.1234/p1[PubMed] 10.1234/q1[3,4]. 10.1234/r1.Epub 2017",
            "doi:10.1234/p1 doi:10.1234/q1 doi:10.1234/r1",
        ),
        ("doi:10.1234/s1.PMID:1234567\nPMID- 2345678", "doi:10.1234/s1 pmid:1234567 pmid:2345678"),
        ("doi:10.1234/ t1 and doi:10.1234/u- 2017-1", "doi:10.1234/t1 doi:10.1234/u-2017-1"),
        ("10.1234/v1&#46; 10.1234/w1&amp;x", "doi:10.1234/v1 doi:10.1234/w1"),
        ("doi:10.1234/journal.pone.\n0115884", "doi:10.1234/journal.pone.0115884"),
        ("10.1234/m1を参照", "doi:10.1234/m1"),
        ("10.1234/h1,10.1234/i1。次に", "doi:10.1234/h1 doi:10.1234/i1"),
        ("PMIDs: 1234567, 2345678 and 3456789", "pmid:1234567 pmid:2345678 pmid:3456789"),
        ("**PMID:** 1234567, 2019", "pmid:1234567"),
        ("https://pubmed.ncbi.nlm.nih.gov/123/\n2nd line", "pmid:123"),
        ("https://arxiv.org/pdf/1706.03762v5.pdf", "arxiv:1706.03762"),
        ("https://clinicaltrials.gov/ct2/show/NCT01234567?tab=1", "nct:nct01234567"),
        (
            "https://www.biorxiv.org/content/10.1101/2020.01.01.123456v2.full.pdf",
            "doi:10.1101/2020.01.01.123456",
        ),
        ("We searched PubMed 2019 to 2020, gave 10.5/day, and saw 2003.01234 of NCT00000000.", ""),
    ],
)
def test_identifiers_in_markup(text, found):
    assert [one for cited, _ in citations_in(text) for one in cited.identifiers] == found.split()


@pytest.mark.parametrize("marker", ["", "(2) ", "2 ", "2\t", "2.", "[2] "])
def test_each_entry_of_a_list_is_read_on_its_own(marker):
    ends = ("doi:10.1234/a1", "", "https://doi.org/10.1234/b1", "")
    found = citations_in("\n".join(f"{marker}Okafor N. {TITLE}. Oikos. 2017. {end}" for end in ends))
    assert [(line, cited.title, len(cited.identifiers), cited.guessed) for cited, line in found] == [
        (line, TITLE, line % 2, frozenset()) for line in (1, 2, 3, 4)
    ]


@pytest.mark.parametrize(
    "rest",
    [
        " [published correction appears in Oikos. 2018;4:2. doi: 10.1234/n1.]. "
        "Oikos. 2017;3:1. doi:10.1234/a1",
        ". Oikos. 2017;3:1. doi: 10.1234/a1. Erratum in: Oikos. 2018;4:2. doi: 10.1234/n1.",
        ". Oikos. 2017;3:1. Retraction in: Oikos. 2018;4:2. doi: 10.1234/n1.",
    ],
)
def test_a_notice_does_not_take_the_title_of_its_paper(rest):
    for cited, _ in (found := citations_in(f"Okafor N, Berg P. {TITLE}{rest}")):
        assert (cited.title, cited.year) == (
            (TITLE, 2017) if "doi:10.1234/a1" in cited.identifiers else (None, None)
        )
    assert len(found) == rest.count("doi:")


@pytest.mark.parametrize(
    ("authors", "names", "are_all"),
    [
        ("Okafor N, Berg P.", ("Okafor", "Berg"), True),
        ("Nia Okafor, Per Berg, and Qi Li.", ("Nia Okafor", "Per Berg", "Qi Li"), True),
        ("Okafor N, Berg P, et al.", ("Okafor", "Berg"), False),
        ("Okafor, N., Berg, P., … Li, Q.", ("Okafor", "Berg", "Li"), False),
        ("Okafor, N. y Berg, P.", ("Okafor", "Berg"), True),
        ("Okafor N und Berg P.", ("Okafor", "Berg"), True),
        ("Okafor, Nia, and Per Berg.", ("Okafor, Nia", "Per Berg"), True),
        ("Okafor N.", ("Okafor",), False),
        ("Nia Okafor.", ("Nia Okafor",), False),
        ("Okafor et al.", ("Okafor",), False),
    ],
)
@pytest.mark.parametrize(
    "identifier",
    [
        "arXiv:1701.01234",
        "arXiv preprint arXiv:1701.01234v2 [cs.CL]",
        "https://arxiv.org/abs/1701.01234",
        "doi:10.48550/arXiv.1701.01234",
    ],
)
def test_a_preprint_needs_no_year(authors, names, are_all, identifier):
    ((cited, _),) = citations_in(f"{authors} {TITLE}. {identifier}")
    assert (cited.title, cited.authors, cited.has_all_authors) == (TITLE, names, are_all)
    assert cited.genre == "preprint"


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Okafor. Grazing Is All You Need.", "Grazing Is All You Need"),
        ("Transformers. Attention replaces recurrence entirely.", None),
        ("Background. Grazing Is All You Need.", None),
        ("Large Models. Scaling helps on many tasks. See", None),
        ("Okafor et al. showed that grazing suffices.", None),
    ],
)
def test_a_heading_and_a_remark_are_no_author_and_title(text, title):
    ((cited, _),) = citations_in(f"{text} arXiv:1701.01234")
    assert cited.title == title


@pytest.mark.parametrize(
    ("rest", "venue", "genre"),
    [
        ("Journal of Ecology, 12(3), 45-67.", "Journal of Ecology", "article"),
        ("J. Wetl. Ecol. 12, 45-67.", "J. Wetl. Ecol", "article"),
        (
            "In Proceedings of the Marsh Conference, pages 1-9.",
            "Proceedings of the Marsh Conference",
            "conference",
        ),
        ("cell, 100(1), 57-70.", "cell", "article"),
        ("In ITCS, 2020.", "ITCS", "conference"),
        ("bioRxiv.", "bioRxiv", "preprint"),
        ("Oxford University Press.", None, "book"),
        ("Journal of Ecology, in press.", None, "other"),
        ("PhD thesis, University of Oslo.", None, "other"),
        ("Technical Report 12, Marsh Institute.", None, "other"),
        ("Retrieved from https://example.org/orchids", None, "other"),
    ],
)
def test_what_follows_the_title_tells_the_kind_of_work(rest, venue, genre):
    ((cited, _),) = citations_in(f"Okafor, N., & Berg, P. (2020). {TITLE}. {rest}")
    assert (cited.title, cited.venue, cited.genre) == (TITLE, venue, genre)


def test_accents_stored_apart_from_their_letters():
    ((cited, _),) = citations_in(normalize("NFD", "Müller J. Über die Größe eines Cafés. Oikos. 2020;3:1-9."))
    assert (cited.authors, cited.title) == (("Müller",), "Über die Größe eines Cafés")


def test_a_reference_that_cannot_be_read_is_counted(folder, registries):
    lines = [
        "Okafor et al. (2017) found that it matters. Vitamin D. It was 2017.",
        "",
        "References",
        f"Okafor, N. (2017). {TITLE}. Oikos, 3(1), 1-9.",
        "———. (2018). Oikos, 4(1), 1-9.",
        "N. Okafor and P. Berg, Phys. Rev. Lett. 116, 061102 (2016).",
    ]
    report = folder.run("verify", "-", "--format", "json", stdin="\n".join(lines)).json
    assert [one["line"] for one in report["citations"]] == [4]
    assert report["notes"] == ["-: 2 references could not be read and went unchecked (lines 5, 6)."]


READABLE = f"Okafor N. {TITLE}. Oikos. 2017;3:1-9."
ODD = "Walruses as pollinators of arctic meadows (Ghost, 2021) Meadow Ecology"


@pytest.mark.parametrize(
    ("text", "unread"),
    [
        (f"References\n\n1. {ODD}\n2. Ghost G et al., Meadow Ecol. 12, 345 (2021).", [3, 4]),
        (f"## References\n\n- {READABLE}\n- {ODD}", [4]),
        (f"**Bibliography**\n\n{ODD}\n\n{READABLE}", [3]),
        (f"[1] {READABLE}\n[2] {ODD}", [2]),
        (f"References\n\n1. {READABLE}\n   - It reports the census of 2015.", []),
        (f"References\n\n{READABLE}\n\n## The census of 2015\n\nWe counted in 2015.", []),
        (f"References\n\n{READABLE}\n\nAppendix\n\nWe counted in 2015.", []),
        ("1. We fenced the plots in 2015.\n2. We counted in 2016.", []),
        (f"{READABLE}\n\nWe counted in 2016.", []),
    ],
)
def test_an_entry_of_a_list_is_unread_however_it_starts(text, unread):
    assert read(text).unread == unread


def test_names_that_cannot_be_followed_accuse_nobody():
    ((cited, _),) = citations_in(f"Okafor, N. ja Berg, P. (2017). {TITLE}. Oikos, 3(1), 1-9. doi:10.1234/a1")
    assert cited.authors == ()


@pytest.mark.parametrize(("rest", "year"), [("1529, 1623 (2000).", 2000), ("12, 3-9 (1665).", 1665)])
def test_a_volume_or_a_page_is_no_year(rest, year):
    ((cited, _),) = citations_in(f"Okafor, N. & Berg, P. {TITLE}. Oikos {rest}")
    assert cited.year == year


def test_a_year_after_the_identifier():
    ((cited, _),) = citations_in(f"Okafor N. {TITLE}. arXiv:1701.01234, 2017.")
    assert (cited.title, cited.year) == (TITLE, 2017)


@pytest.mark.parametrize(
    ("rest", "is_guess"),
    [
        ("pone.0033693", True),
        ("2017.03.004", True),
        ("2017.", False),
        ("Epub 2017", False),
        ("PMC123456", False),
    ],
)
def test_a_doi_pasted_with_a_space_in_it_has_no_sure_end(rest, is_guess):
    ((cited, _),) = citations_in(f"doi:10.1234/journal. {rest}")
    assert bool(cited.guessed) == is_guess


@pytest.mark.parametrize("piece", ["A. B. ", "Ab. ", "A. Bc, "])
def test_a_long_run_of_abbreviations_is_no_reference(piece):
    ((cited, _),) = citations_in(f"{piece * 200} arXiv:1701.01234, 2020")
    assert cited.title is None


def check_any_text(text):
    printed = [(cited, 1) for cited in (*citations_in_entry(text), *identifiers_in(text))]
    for cited, line in (*citations_in(text), *printed):
        assert line >= 1 and (cited.identifiers or cited.title)
        assert all(one == one.lower() and " " not in one for one in cited.identifiers)


@pytest.mark.slow
def test_mutated_references():
    chance = random.Random(5)
    for text in REFERENCES * 40:
        at = chance.randrange(len(text))
        check_any_text(text[:at] + chance.choice("\n\0()[.\\“\ud800") + text[at + chance.randrange(9) :])


@pytest.mark.fuzz
@briefly
@given(st.lists(st.text(max_size=4) | st.sampled_from(" ".join(REFERENCES).split()), max_size=40))
def test_any_text(pieces):
    check_any_text(" ".join(pieces))
