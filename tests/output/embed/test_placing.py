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
        ("{Orchids [3] flower early}.", Anchor("Orchids (Okafor 2020) flower early")),
        ("{Okafor et al. [3] saw it}.", Anchor("Okafor and Lind (2020) saw it")),
        ("{Orchids flower¹² early}.", Anchor("Orchids flower early")),
        ("{It rose, as} (Okafor 2020) says.", Anchor("It rose, as")),
        ("{The slope is \ufffc.} Yes.", Anchor("The slope is sin t.")),
        (
            "{It explains the \ufffc part of the variance}.",
            Anchor("It explains the G × E part of the variance"),
        ),
        ("{Mu\u0308ller saw 10000 of them}.", Anchor("Müller saw 10,000 of them")),
        ("{The slope was −0.42 at p ≤ 0.05}.", Anchor("The slope was -0.42 at p <= 0.05")),
        ("The re{growth stops}.", Anchor("growth stops")),
        ("我们发现{放牧[3]使花期提前}了。", Anchor("放牧使花期提前")),
        ("The regrowth and the {growth} stop.", Anchor("growth")),
        ("In spring it rose. In autumn {it rose}.", Anchor("it rose", prefix="autumn ")),
        ("{It rose} in spring. It rose in autumn.", Anchor("It rose")),
        ("It rose in spring. {It rose} in autumn.", Anchor("It rose", suffix=" in autumn")),
        (
            "In spring marsh orchids flower much earlier. In autumn {marsh [3] orchids flower much earlier}.",
            Anchor("marsh orchids flower much earlier", prefix="autumn "),
        ),
        ("Wild{flowering orchids come much earlier}.", Anchor("flowering orchids come much earlier")),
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
        ("It was clear at p > 0.05 in all plots.", "It was clear at p < 0.05 in all plots"),
        ("The slope was −0.42 in all plots.", "The slope was 0.42 in all plots"),
        ("We used A ∪ B in all plots.", "We used A ∩ B in all plots"),
        ("It cost €5 in all plots.", "It cost £5 in all plots"),
        ("Some words.", "…"),
        ("As they don’t show, it rose.", "As … show, it rose"),
        ("As they fail to show, it rose.", "As … show, it rose"),
        ("Levels of CO rose in all plots.", "Levels of CO2 rose in all plots"),
        ("The mean \ufffc rose in all plots.", "The mean x never rose in all plots"),
        ("It is \ufffc.", "It is a claim too long for one formula to stand for"),
    ],
)
def test_other_words_are_not_marked(text, exact):
    assert marked(text, Anchor(exact)) == text


@pytest.mark.parametrize("cut", [4, 17, 27, 44, 55])
def test_a_page_may_end_anywhere_in_the_words(cut):
    sentence = "Winter grazing brings the flowering of marsh orchids forward"
    lines = [f"So. {sentence[:cut]}", "Annals of Meadow Ecology", f"{sentence[cut:]}. Yes."]
    text = "\n".join(lines)
    paper = Printed(text, (), [at + 1 for at, character in enumerate(text) if character == "\n"])
    assert [text[start:end] for start, end in paper.find(Anchor(sentence))] == [
        sentence[:cut],
        sentence[cut:].lstrip(),
    ]
    assert paper.find(Anchor(sentence.replace("brings", "never brings"))) == []


@pytest.mark.slow
def test_a_paper_that_repeats_one_line_is_given_up_on():
    line = "the same line again\n"
    paper = Printed(line * 3000, (), range(0, 3000 * len(line), len(line)))
    assert paper.find(Anchor("the same line again the same line again but not")) == []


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
