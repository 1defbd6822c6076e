import shutil

import pytest

from benchmarks import embed_accuracy
from benchmarks.sources_accuracy import read_cases
from ledger_lint.manuscript.claims.anchors import Anchor
from ledger_lint.output.embed.printed import Printed
from tests.output.embed.papers import annotations
from tests.support import corpus, need


def marked(text, anchor):
    """The text with the anchor's words in braces."""
    for start, end in reversed(Printed(text).find(anchor)):
        text = f"{text[:start]}{{{text[start:end]}}}{text[end:]}"
    return text


@pytest.mark.parametrize(
    ("expected", "anchor"),
    [
        ("So {it’s “wet” – always}, then.", Anchor('it\'s "wet" - always')),
        ("{The ﬁrst\n  ﬂowers} came.", Anchor("The first flowers")),
        ("{Orchids (Okafor et al. 2020) flower early.} Yes.", Anchor("Orchids flower early.")),
        ("{Orchids [3–5] flower early}.", Anchor("Orchids flower early")),
        ("{As Okafor (2020) shows, it rose}.", Anchor("As … shows, it rose")),
        ("The regrowth and the {growth} stop.", Anchor("growth")),
        ("In spring it rose. In autumn {it rose}.", Anchor("it rose", prefix="autumn ")),
        ("{It rose} in spring. It rose in autumn.", Anchor("It rose")),
        ("It rose in spring. {It rose} in autumn.", Anchor("It rose", suffix=" in autumn")),
        ("Wet Meadows. The {wet meadows} dry.", Anchor("wet meadows")),
        ("我们发现{放牧使花期提前}了。", Anchor("放牧使花期提前")),
    ],
)
def test_an_anchor_is_found_as_it_is_printed(expected, anchor):
    assert marked(expected.replace("{", "").replace("}", ""), anchor) == expected


@pytest.mark.parametrize(
    ("text", "exact"),
    [
        ("Orchids do not flower early.", "Orchids do flower early"),
        ("Orchids rarely flower early.", "Orchids flower early"),
        ("Orchids (though not all) flower early.", "Orchids flower early"),
        ("It rose by 12 days in all plots.", "It rose by 21 days in all plots"),
        ("As they do not show, it rose.", "As … show, it rose"),
        ("Some words.", "…"),
    ],
)
def test_other_words_are_not_marked(text, exact):
    assert marked(text, Anchor(exact)) == text


@pytest.mark.slow
@pytest.mark.parametrize("suffix", [".html", ".docx"])
@pytest.mark.parametrize("paper", ["manubot", "jupyter-quarto"])
def test_the_claims_of_real_papers_are_placed(tmp_path, paper, suffix):
    need(shutil.which("pandoc"), "pandoc")
    done = embed_accuracy.embed_in_rendered(corpus(), paper, suffix, tmp_path)
    assert done.claims >= 25
    assert len(done.not_located) <= 0.05 * done.claims


@pytest.mark.slow
def test_the_sentences_of_a_two_column_pdf_are_placed(tmp_path):
    pdf = corpus("pdfs-wide") / "frontiers-micro.pdf"
    cases = read_cases(pdf.with_name("cases.jsonl"))
    true = [case["quote"] for case in cases if (case["pdf"], case["kind"]) == (pdf.name, "true")]
    done = embed_accuracy.embed_in_pdf(pdf, true, tmp_path)
    assert done.claims >= 25
    assert len(done.not_located) <= 0.05 * done.claims
    assert sum(one["/Subtype"] == "/Highlight" for _, one in annotations(done.path)) >= done.located
