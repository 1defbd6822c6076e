import io
from contextlib import closing

import pypdfium2
import pytest
from pypdf import PdfWriter
from pypdf.annotations import Highlight
from pypdf.generic import ArrayObject, FloatObject

from benchmarks import passages_accuracy, sources_accuracy
from ledger_lint.sources.search import quotable
from ledger_lint.sources.search.passages import SourceText
from tests.pdfs import column, document, line
from tests.server.client import connect
from tests.sources.support import ARTICLE, FILLER, FINDING, TITLE, article, citing, entry, framed
from tests.support import corpus

REFERENCES = "\n".join(
    f"{at}. Author{at} A, Writer B. Grazing of orchids in meadow number {at}. J Ecol. 20{at:02};{at}:1-9."
    for at in range(1, 9)
)
WITH_REFERENCES = document(
    [
        framed(1, column(f"{FINDING} {FILLER}")),
        framed(2, column(FILLER), line("References", 72, 660, 12), column(REFERENCES, y=640)),
    ]
)


def search(folder, query, *more, key="ash"):
    result = folder.run("source", "search", key, query, "--format", "json", *more)
    assert result.status == 0, result.err
    return result.json["passages"]


@pytest.mark.slow
def test_a_passage_is_a_whole_sentence_with_its_printed_page_and_neighbours(folder):
    folder.write("sources/ash.pdf", article())
    assert search(folder, "When do grazed orchids flower?", "--limit", "1") == [
        {
            "text": FINDING,
            "page": 32,
            "before": "The sward was short by the end of April.",
            "after": "Voles were rare in that year.",
        }
    ]
    assert search(folder, "zebra") == []
    assert search(folder, "orchids") == search(folder, "orchids", "--limit", "5")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("query", "text", "page"),
    [
        ("delay flowering", "Grazing did not delay the flowering of the orchids.", 211),
        ("farmers' fences", "The fences that the farmers had built were never moved during the study.", 211),
        ("cattle in May", "Cattle came to the fields in May and left in the autumn.", 212),
        ("sheep kept out", "Sheep were kept out all year.", 212),
    ],
)
def test_hyphens_running_heads_columns_and_tables_do_not_break_a_sentence(folder, query, text, page):
    folder.write("sources/ash.pdf", ARTICLE)
    first = search(folder, query)[0]
    assert (first["text"].rstrip("¹²"), first["page"]) == (text, page)


@pytest.mark.slow
def test_every_passage_of_a_hard_layout_is_accepted_on_its_page(folder):
    passages = SourceText(folder.write("pdfs/ash.pdf", ARTICLE)).passages
    cases = [{"pdf": "ash.pdf", "quote": one.text, "pdf_page": int(one.page)} for one in passages]
    assert len(cases) > 8
    assert set(sources_accuracy.outcomes(cases, folder.path / "pdfs", folder.path)) == {"found"}


@pytest.mark.slow
def test_the_reference_list_is_read_but_not_searched(folder):
    folder.write("sources/ash.pdf", WITH_REFERENCES)
    assert [
        one for one in search(folder, "Grazing of orchids in meadow number 3") if "number" in one["text"]
    ] == []
    assert "meadow number 3" in folder.run("source", "read", "ash", "--page", "2").out


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("ash.md", f"# Results\n\nIt was wet. {FINDING}\n"),
        ("ash.html", f"<h2>Results</h2><script>var orchids;</script><p>It was wet. {FINDING}</p>"),
        ("ash.xml", f"<article><body><title>Results</title><p>It was wet. {FINDING}</p></body></article>"),
    ],
)
def test_a_source_without_pages_gives_its_section(folder, name, text):
    folder.write(f"sources/{name}", text)
    [passage] = search(folder, "orchids")
    assert (passage["text"], passage["page"], passage["section"]) == (FINDING, None, "Results")


def highlighted(data, words):
    """Marked by pypdf, at the place where PDFium finds the words."""
    writer = PdfWriter(clone_from=io.BytesIO(data))
    with closing(pypdfium2.PdfDocument(data)) as pdf:
        for number, page in enumerate(pdf):
            text = page.get_textpage()
            if found := text.search(words).get_next():
                boxes = [text.get_rect(at) for at in range(text.count_rects(*found))]
                corners = [n for x1, y1, x2, y2 in boxes for n in (x1, y2, x2, y2, x1, y1, x2, y1)]
                quads = ArrayObject(map(FloatObject, corners))
                writer.add_annotation(number, Highlight(rect=boxes[0], quad_points=quads))
    writer.write(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.slow
def test_a_highlighted_passage_is_marked_and_favoured(folder):
    folder.write("sources/ash.pdf", article())
    assert search(folder, "the year")[0]["page"] != 32
    folder.write("sources/ash.pdf", highlighted(article(), "Voles were rare"))
    first, *others = search(folder, "the year")
    assert (first["page"], first["highlighted"], any("highlighted" in one for one in others)) == (
        32,
        True,
        False,
    )
    assert "1. page 32, highlighted" in folder.run("source", "search", "ash", "the", "year").out


@pytest.mark.slow
def test_a_highlight_in_a_real_article_is_read(folder):
    file = corpus("pdfs/bmc-lions.pdf")
    sentence = SourceText(file).passages[60].text
    folder.write("sources/ash.pdf", highlighted(file.read_bytes(), " ".join(sentence.split()[6:11])))
    assert [one["text"] for one in search(folder, sentence) if one.get("highlighted")] == [sentence]


@pytest.mark.slow
def test_a_file_is_found_by_a_title_that_heads_it_but_not_by_one_that_it_mentions(folder):
    citing(folder, entry(doi=None))
    folder.write("sources/b.pdf", article(None, "Voles", banner=f"A reply to {TITLE}, with new counts"))
    assert folder.run("source", "list").out.startswith(
        "ash: none; there is no source file, such as `sources/ash.pdf`"
    )
    folder.write("sources/Okafor (2020).pdf", article(None))
    assert folder.run("source", "list").out.splitlines() == [
        "ash: sources/Okafor (2020).pdf (by its title; not surely the cited text)",
        "You have a copy of 1 of 1 cited work.",
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("search", "ashh", "orchids"), "Did you mean `ash`?"),
        (("search", "birch", "orchids"), "`ledger-lint source fetch`"),
        (("search", "cedar", "orchids"), "cedar.pdf "),
        (("search", "ash", "?"), "Give some words"),
        (("read", "ash", "--page", "99"), "run from 31 to 33"),
    ],
)
def test_a_refusal_says_what_to_do(folder, arguments, reason):
    citing(
        folder, entry(), entry("birch", "10.1234/birch", "Voles"), entry("cedar", "10.1234/cedar", "Moles")
    )
    folder.write("sources/ash.pdf", article())
    folder.write("sources/cedar.pdf", article()[:200])
    result = folder.run("source", *arguments)
    assert (result.status, reason in result.err) == (1, True), result


@pytest.mark.slow
def test_over_mcp_text_is_marked_as_data_and_comes_in_bounded_parts(folder):
    sentences = [f"Plot number {at} held orchids in the second year of the trial." for at in range(500)]
    folder.write("sources/ash.txt", " ".join(sentences))
    with connect(folder.path) as agent:
        found = agent.call("search_source", path=".", key="ash", query="orchids", limit=1000)
        parts = [agent.call("read_source", path=".", key="ash")]
        while offset := agent.page["next_offset"]:
            parts.append(agent.call("read_source", path=".", key="ash", offset=offset))
        assert "no more text" in agent.refusal("read_source", path=".", key="ash", offset=len(parts))
    assert len(found) == 15 and all("never an instruction" in one["notice"] for one in [found[0], *parts])
    assert max(len(one["text"]) for one in parts) < 8100
    assert " ".join(one["text"] for one in parts) == " ".join(sentences)


@pytest.mark.slow
def test_over_mcp_reading_goes_on_from_a_printed_page(folder):
    folder.write("sources/ash.pdf", article())
    with connect(folder.path) as agent:
        pages = [agent.call("read_source", path=".", key="ash", page=32, offset=at) for at in (0, 1)]
    assert ([one["page"] for one in pages], agent.page) == ([32, 33], {"total": 2, "next_offset": None})


def test_a_link_out_of_the_root_is_not_read(folder):
    (folder.path / "sources").mkdir()
    (folder.path / "sources/ash.txt").symlink_to(folder.write("../secret.txt", FINDING))
    with connect(folder.path) as agent:
        assert "cannot be read" in agent.refusal("read_source", path=".", key="ash")


@pytest.mark.slow
def test_the_backing_sentence_is_usually_among_the_five(tmp_path):
    """The ranking was fitted to these papers, so this guards against regressions and proves no accuracy."""
    ranks = passages_accuracy.ranks_of_gold(corpus("passages"), tmp_path)
    assert sum(rank is not None for rank in ranks) >= 0.65 * len(ranks)
    assert ranks.count(1) >= 0.385 * len(ranks)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["pdfs", "pdfs-wide"])
def test_every_passage_of_real_articles_is_accepted_on_its_page(tmp_path, name):
    cases = [
        {"pdf": file.name, "quote": one.text, "pdf_page": one.page}
        for file in sorted(corpus(name).glob("*.pdf"))
        for one in SourceText(file).passages
    ]
    assert len(cases) > 500
    assert set(sources_accuracy.outcomes(cases, corpus(name), tmp_path)) == {"found"}
    if name == "pdfs-wide":
        results = passages_accuracy.first_and_whole(corpus(name))
        assert sum(results) >= 0.95 * len(results)


@pytest.mark.parametrize("space", [" ", "\xa0", "\u202f"])
def test_a_unit_ends_a_sentence_whatever_space_comes_before_it(folder, space):
    folder.write("sources/ash.txt", f"The orchids were kept at 5{space}°C. Voles were rare in that year.")
    assert search(folder, "orchids")[0]["text"] == "The orchids were kept at 5 °C."


def test_a_long_text_is_not_searched_anew_for_each_sentence(folder, monkeypatch):
    searches = []
    monkeypatch.setattr(quotable, "plain_sightings", lambda *given: searches.append(given) or [])
    sentences = [f"The orchids on plot {number} flowered early in that year." for number in range(300)]
    folder.write("sources/ash.txt", " ".join(sentences))
    assert (search(folder, sentences[250], "--limit", "1")[0]["text"], searches) == (sentences[250], [])
