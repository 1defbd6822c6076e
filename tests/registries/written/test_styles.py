"""The Chinese and Russian national styles, a dash for the same authors, and arXiv's old ids."""

import pytest

from ledger_lint.registries.written.printed import citations_in_entry
from ledger_lint.registries.written.prose import read

TITLE = "Grazing and the flowering time of marsh orchids"
CHINESE, RUSSIAN = "放牧对沼泽兰花的影响", "Выпас и цветение болотных орхидей"
TWO = ("Okafor", "Vogt")


def cited_in(text):
    return [mention.cited for mention in read(text).mentions]


@pytest.mark.parametrize("doi", ["", " DOI: 10.1234/a1."])
@pytest.mark.parametrize(
    ("text", "title", "authors", "genre"),
    [
        (
            f"OKAFOR N, VOGT U, et al. {TITLE}[J]. Oikos, 2017, 8(2): 4-7.",
            TITLE,
            TWO,
            "article",
        ),
        (f"Okafor N, Vogt U, 2017. {TITLE}[J/OL]. Oikos, 8(2): 4-7.", TITLE, TWO, "article"),
        (f"Okafor N, Vogt U. {TITLE}[C]//Proceedings of ICML. 2017: 4-7.", TITLE, TWO, "conference"),
        (f"Okafor N, Vogt U. {TITLE}[M]. Oslo: Fen, 2017: 4-7.", TITLE, TWO, "book"),
        (f"Okafor N, Vogt U. {TITLE}[D]. Oslo: Fen College, 2017.", TITLE, TWO, "other"),
        (
            f"李雷，韩梅梅，等．{CHINESE}［J］．沼泽学报，2017，8（2）：4-7．",
            CHINESE,
            ("李雷", "韩梅梅"),
            "article",
        ),
        (f"Okafor N., Vogt U. {TITLE} // Oikos. – 2017. – Vol. 8, no. 2. – P. 4–7.", TITLE, TWO, "article"),
        (f"Okafor, N. {TITLE} / N. Okafor, U. Vogt // Oikos. 2017. V. 8. P. 4–7.", TITLE, ("Okafor",), None),
        (f"{TITLE} / N. Okafor [et al.] // Oikos. — 2017. — Vol. 8. — P. 4–7.", TITLE, (), "article"),
        (f"Орлов А. Б., Юдина В. {RUSSIAN} // Болота. 2017. № 2. С. 4–7.", RUSSIAN, ("Орлов", "Юдина"), None),
        (
            f"Орлов, А. Б. {RUSSIAN} [Текст] / А. Б. Орлов. — М. : Луг, 2017. — 90 с.",
            RUSSIAN,
            ("Орлов",),
            "other",
        ),
        (f"Орлов А.Б. и др. {RUSSIAN} // Болота. 2017. Т. 8. С. 4–7.", RUSSIAN, ("Орлов",), None),
    ],
)
def test_national_styles(text, title, authors, genre, doi):
    for (cited,) in (cited_in(f"[3] {text}{doi}"), citations_in_entry(text + doi)):
        assert (cited.title, cited.authors, cited.year) == (title, authors, 2017)
        assert cited.genre == genre or not genre
        assert bool(cited.identifiers) == bool(doi)


@pytest.mark.parametrize(
    "text",
    [
        "Okafor N. Set the rate to 2017 // not more, as the manual says doi:10.1234/a1",
        "Okafor and Vogt wrote total = a // b in 2017, page 4 doi:10.1234/a1",
        "The matrix [M]. It was measured in 2017, 8 times doi:10.1234/a1",
        "Орлов А. Б. показал это в 2017 году. — Так пишут 4 автора. doi:10.1234/a1",
        "— Okafor said so in Oikos 8(2): 4-7, 2017. doi:10.1234/a1",
        "--- Grazing was studied in 2017. Sheep were counted twice. doi:10.1234/a1",
    ],
)
def test_sentences_with_those_signs_have_no_title(text):
    assert [cited.title for cited in cited_in(text)] == [None]


@pytest.mark.parametrize(
    "text",
    [
        f"———. 2017. “{TITLE}.” Oikos 8 (2): 4–7.",
        f"______. {TITLE}. Oikos 8 (2): 4–7, 2017.",
        f'---. "{TITLE}." Oikos, vol. 8, no. 2, 2017, pp. 4-7.',
        f"——, “{TITLE},” Oikos, vol. 8, pp. 4–7, 2017.",
        f"— (2017). “{TITLE}”. In: Oikos 8.2, pp. 4–7.",
        f"⸻, and Uwe Vogt. 2017. “{TITLE}.” Oikos 8: 4–7.",
    ],
)
def test_a_dash_for_the_same_authors(text):
    for (cited,) in (cited_in(text), citations_in_entry(text), cited_in(f"{text} doi:10.1234/a1")):
        assert (cited.title, cited.authors, cited.year) == (TITLE, (), 2017)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("[1] N. Okafor and U. Vogt, Nucl. Phys. B 44, 189 (1998), [hep-th/9711001].", ["hep-th/9711001"]),
        ("[2] U. Vogt, math.AG/0203004v2; cond-mat/0512345.", ["math/0203004", "cond-mat/0512345"]),
        ("Grant physics/2019123, form math/9913001, file notes/9711001 and data/cs/0101001.", []),
    ],
)
def test_old_arxiv_ids_need_no_label(text, found):
    assert [(*cited.identifiers, cited.title) for cited in cited_in(text)] == [
        (f"arxiv:{one}", None) for one in found
    ]


def test_true_references_pass_and_invented_titles_do_not(folder, registries):
    registries.add(doi="10.1234/en", authors=TWO, year=2017, venue="Oikos")
    registries.add(doi="10.1234/zh", title=CHINESE, authors=("李, 雷", "韩, 梅梅"), year=2017)
    registries.add(doi="10.1234/ru", title=RUSSIAN, authors=("Орлов, Антон",), year=2017)
    entries = {
        f"OKAFOR N, VOGT U. {TITLE}[J]. Oikos, 2017, 8(2): 4-7.": "T1",
        f"Okafor N., Vogt U. {TITLE} // Oikos. — 2017. — Vol. 8. — P. 4–7. — DOI: 10.1234/en.": "T1",
        f"李雷，韩梅梅. {CHINESE}[J]. 沼泽学报，2017，8（2）：4-7. DOI:10.1234/zh.": "T1",
        f"Орлов А. Б. {RUSSIAN} // Болота. 2017. № 2. С. 4–7. DOI: 10.1234/ru": "T1",
        "李雷. 基于Transformer的计数[J]. 沼泽学报，2017，8（2）：4-7. DOI:10.1234/en.": "T2",
        "周五. 从未写过的海狸论文[J]. 沼泽学报，2017，8（2）：4-7. DOI:10.1234/zh.": "T4",
        "———. 2017. “Beavers That Nobody Ever Counted.” Oikos 8: 4–7. https://doi.org/10.1234/en.": "T3",
    }
    folder.write("list.txt", "\n\n".join(entries))
    found = folder.run("verify", "list.txt", "--format", "json").json["citations"]
    assert [one["tier"] for one in found] == list(entries.values())
    assert all("title" in one["compared"] for one in found[:4])
