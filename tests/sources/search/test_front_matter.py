import re

import pytest

from benchmarks import sources_accuracy
from ledger_lint.sources.search.passages import SourceText
from ledger_lint.text.folding import fold
from tests.pdfs import column, document, line
from tests.sources.support import FILLER, FINDING, framed
from tests.support import corpus

TITLE = "Winter grazing brings forward the flowering of marsh orchids in the wet meadows of the north"
ABSTRACT = (
    "Orchids flowered earlier wherever the cattle had grazed in winter, and later wherever a fence had kept "
    "them out, in each of the five years for which the two observers walked the plots."
)
FRONT_MATTER = [
    "Ada Okafor, Per van der Lind and Mei Tanaka.",
    "Department of Meadow Ecology, University of the North, Umeå, Sweden.",
    "Keywords: winter grazing, marsh orchids, flowering time.",
    "Key words Grazing. Marsh orchids in meadows. Flowering Time.",
    "Palavras-chave: pastoreio de inverno, orquídeas, floração.",
    "How to cite this article: Okafor A, Lind P. Cattle and the orchids of the north. Ann Ecol 2020;3:1-9.",
    "Citation: Okafor A (2020) Cattle and the orchids of the north. Annals of Meadow Ecology.",
    "Okafor A, Lind P, Tanaka M. Cattle and the orchids of the north. Ann Ecol. 2020;3(1):1-9.",
    f"Okafor A. {TITLE}. Annals of Meadow Ecology, 2020.",
    "Received 3 May 2019; accepted 9 January 2020.",
    "Last updated on March 4, 2021.",
    "© 2020 The Authors. Reuse is permitted if the source is named.",
    "This is an open access article under the CC BY licence.",
    "Text is available under the Creative Commons Attribution licence.",
    "Correspondence should be addressed to Ada Okafor, ada@example.org.",
    "Funding: This study was paid for by the Meadow Trust. The trust saw no draft.",
    "Competing interests: The authors declare that they have none.",
    "About the authors\n\nAda Okafor teaches botany. Mei Tanaka draws maps for a living.",
    "Keywords\n\nwinter grazing, marsh orchids, flowering time",
]
NEAR_MISSES = [
    "Keywords were chosen by two librarians before the search.",
    "Funding: the scheme paid farmers 40 pounds for each hectare.",
    "Funding for meadows fell by half between 2010 and 2020.",
    "Conflicts of interest: 40% of the authors declared none in these trials.",
    "The authors declared no conflicts in 12 of the 30 trials.",
    "Copyright lasts for 70 years after the death of the author.",
    "Open access articles were cited 18% more often.",
    "Open Access Journals were counted in this study.",
    "Citation.js was used in this study.",
    "The program is distributed under the GNU General Public License.",
    "Published 3 May 2020, the report found that orchids had declined.",
    "Received wisdom holds that grazing harms orchids.",
    "Each shark was given a Hallprint© dart tag.",
    "Seeds were sent to the Department of Botany, University of the North, Umeå, Sweden.",
    "Harvard University, Yale University, Stanford University and Imperial College London declined.",
    "Vitamin A, Vitamin C, and iron were given in 2019 at a ratio of 1:2-3.",
    "She received her PhD in 1903 and a Nobel prize in the same year.",
    "The forged letters all came from the address bank@example.org that winter.",
    "Berlin ist Hauptstadt der Bundesrepublik Deutschland.",
    f"We show here that {TITLE.lower()}.",
    "Abstract: (1) Orchids flowered earlier on the grazed plots.",
]


def offered(folder, name, content):
    return [one.text for one in SourceText(folder.write(name, content)).passages]


def paper(suffix, *paragraphs):
    paragraphs = [one for given in paragraphs for one in given.split("\n\n")]
    if suffix == "html":
        return "".join(f"<p>{one}</p>" for one in paragraphs)
    return "\n\n".join(paragraphs)


@pytest.mark.parametrize("suffix", ["txt", "md", "html"])
@pytest.mark.parametrize("front", FRONT_MATTER)
def test_front_matter_is_read_but_not_offered(folder, front, suffix):
    source = SourceText(
        folder.write(f"a.{suffix}", paper(suffix, TITLE, ABSTRACT, "Notes", front, "Results", FINDING))
    )
    assert [one.text for one in source.passages] == [ABSTRACT, FINDING]
    assert fold(front) in fold(source.pages()[0].text)


@pytest.mark.parametrize("sentence", NEAR_MISSES)
def test_a_sentence_on_such_a_subject_is_offered(folder, sentence):
    assert offered(folder, "a.txt", paper("txt", TITLE, sentence, FINDING)) == [sentence, FINDING]


@pytest.mark.parametrize("heading", ["Funding", "Copyright", "Keywords", "Acknowledgements", "Open access"])
def test_a_section_on_such_a_subject_is_offered(folder, heading):
    assert offered(folder, "a.md", f"{FILLER}\n\n## {heading}\n\n{FINDING}") == [FILLER, FINDING]


@pytest.mark.parametrize(
    "front", ["Keywords: grazing, orchids.", "© 2020 The Authors.", "Received 3 May 2019."]
)
def test_the_text_may_go_on_in_the_paragraph_of_a_notice(folder, front):
    assert offered(folder, "a.txt", f"{ABSTRACT} {front} {FINDING}") == [ABSTRACT, FINDING]


def test_a_closing_declaration_is_offered_only_to_a_search_for_it(folder):
    patent = "PL holds a patent on a fence for orchids."
    text = paper("md", FILLER, FINDING, "## Competing interests", f"{patent} The others declare none.")
    source = SourceText(folder.write("a.md", text))
    assert [one.text for one in source.search("Orchids flower later behind a fence", 5)] == [FINDING]
    assert source.search("One of them holds a patent on a fence", 5)[0].text == patent


def test_the_text_may_follow_keywords_without_a_heading(folder):
    assert offered(folder, "a.md", paper("md", ABSTRACT, FRONT_MATTER[-1], FINDING)) == [ABSTRACT, FINDING]


def test_a_title_with_a_full_stop_is_known_by_the_authors_below_it(folder):
    text = paper(
        "txt",
        "1. Ann Ecol. 2020;3:1-9. doi: 10.1234/ash.",
        f"{TITLE}.",
        "Okafor A(1), Lind P(2), Mei Tanaka, Jo Berg.",
        ABSTRACT,
    )
    assert offered(folder, "a.txt", text) == [ABSTRACT]


def test_notes_without_stops_are_all_offered(folder):
    notes = [FINDING.rstrip("."), FILLER.rstrip(".")]
    assert offered(folder, "a.md", paper("md", *notes)) == notes


@pytest.mark.slow
def test_a_pdfs_front_matter_is_accepted_as_a_quote_but_not_offered(folder):
    front = [f"{TITLE}.", FRONT_MATTER[1].replace("å", "a"), FRONT_MATTER[2], FRONT_MATTER[5]]
    first = framed(
        1,
        column(front[0], width=55, size=16),
        column(front[1], y=660, size=8),
        column(ABSTRACT, y=645, size=12),
        column(front[2], y=600),
        column(front[3], y=570),
        column(FILLER, y=520),
    )
    source = SourceText(folder.write("pdfs/a.pdf", document([first, framed(2, line(FINDING, 72, 700))])))
    assert [one.text for one in source.passages] == [ABSTRACT, FILLER, FINDING]
    assert not any(one.before in front or one.after in front for one in source.passages)
    assert all(one in source.pages()[0].text for one in front)
    cases = [{"pdf": "a.pdf", "quote": one, "pdf_page": 1} for one in front]
    assert set(sources_accuracy.outcomes(cases, folder.path / "pdfs", folder.path)) == {"found"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.html",
            "<title>Cattle help the orchids. Meadow News</title>"
            "<nav><p>Read more of our stories here.</p></nav>"
            "<h1>Cattle help the orchids, a study finds.</h1>"
            "<p class='post-byline'>Written by our own staff.</p>"
            f"<p>{ABSTRACT}</p><footer class=footnotes><p>{FINDING}</p></footer>"
            "<footer><p>The trust is a registered charity.</p></footer>",
        ),
        (
            "a.xml",
            "<article><front><article-title>Cattle help the orchids of the north.</article-title>"
            f"<aff>The field station at the lake.</aff><abstract><p>{ABSTRACT}</p></abstract>"
            f"<kwd>flowering time of marsh orchids</kwd></front><body><p>{FINDING}</p></body></article>",
        ),
        ("a.md", f"---\ntitle: {TITLE}\nauthor: Ada Okafor\n---\n\n{ABSTRACT}\n\n{FINDING}\n"),
        ("a.html", f"<nav><p>{ABSTRACT}</p><p>{FINDING}</p>"),
        ("a.html", f"<div class='has-byline'><p>{ABSTRACT}</p><p>{FINDING}</p></div>"),
        ("a.html", f"<nav><p>{ABSTRACT}</p></nav><p>{FINDING}</p><p>{ABSTRACT}</p>"),
    ],
)
def test_markup_tells_its_front_matter_from_its_text(folder, name, text):
    assert set(offered(folder, name, text)) == {ABSTRACT, FINDING}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["pdfs", "pdfs-wide"])
def test_real_articles_offer_no_front_matter(name):
    signs = re.compile(
        r"(?i)^key ?words|how to cite|^citation:|^cite as|creative commons"
        r"|© ?20|^received|@\w+\.|^\W*Department of"
    )
    passages = [one.text for file in corpus(name).glob("*.pdf") for one in SourceText(file).passages]
    assert len(passages) > 500
    assert list(filter(signs.search, passages)) == []
