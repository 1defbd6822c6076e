"""A locator's section, table and figure, against sources in every format."""

import json
from contextlib import closing
from textwrap import fill

import pytest

from ledger_lint.sources.locators.named_parts import with_parts
from ledger_lint.sources.pdf.client import PdfReader
from ledger_lint.sources.quotes.examine import examine
from ledger_lint.sources.search.passages import SourceText
from ledger_lint.sources.text.read import read_source
from ledger_lint.sources.verdict import Question
from tests.pdfs import column, document, line
from tests.sources.support import FILLER
from tests.support import QUOTE, corpus, header, record

SAID = f"{QUOTE}."
PAPER = [("Introduction", FILLER), ("Methods", FILLER), ("Results", SAID), ("Discussion", FILLER)]


def as_text(parts):
    return "".join(f"{heading.lstrip('#')}\n\n{text}\n\n" for heading, text in parts)


def as_markdown(parts):
    return "".join(f"##{'#' * one.count('#')} {one.lstrip('#')}\n\n{text}\n\n" for one, text in parts)


def as_html(parts):
    levels = ((2 + heading.count("#"), heading.lstrip("#"), text) for heading, text in parts)
    return "".join(f"<div><h{n}><span>{name}</span></h{n}></div><p>{text}</p>" for n, name, text in levels)


def as_jats(parts):
    body = ""
    for heading, text in parts:
        own = f"<sec><title>{heading.lstrip('#')}</title><p>{text}</p></sec>"
        body = f"{body.removesuffix('</sec>')}{own}</sec>" if "#" in heading else body + own
    return f"<article><body>{body}</body></article>"


def as_pdf(parts):
    page = ""
    for at, (heading, text) in enumerate(parts):
        page += line(heading.lstrip("#"), 72, 700 - 75 * at, 11 if "#" in heading else 13)
        page += column(text, y=680 - 75 * at)
    return document([page])


WRITERS = {"txt": as_text, "md": as_markdown, "html": as_html, "xml": as_jats, "pdf": as_pdf}
every_format = pytest.mark.parametrize("suffix", WRITERS)


def fits(file, cases, part="section"):
    """For each pair of a quote and what its locator says."""
    with closing(PdfReader()) as reader:
        questions = [Question(quote, parts=((part, written),)) for quote, written in cases]
        source = read_source(file, reader)
        verdicts = with_parts(source, questions, lambda asked: examine(source, asked))
        return [one.parts_are[0] for one in verdicts]


def fit_of(folder, suffix, content, *written, part="section"):
    file = folder.write(f"a.{suffix}", WRITERS[suffix](content) if isinstance(content, list) else content)
    return " ".join(fits(file, [(QUOTE, one) for one in written], part))


@every_format
def test_the_section_is_held_against_the_headings(folder, suffix):
    right = "Results", "RESULTS", "Results and discussion", "3. Results", "Results, second paragraph"
    assert fit_of(folder, suffix, PAPER, *right) == " ".join(["right"] * len(right))
    wrong = "Methods", "Introduction", "Discussion", "Materials and methods", "Methods > Plots"
    assert fit_of(folder, suffix, PAPER, *wrong) == " ".join(["wrong"] * len(wrong))
    assert fit_of(folder, suffix, PAPER, "3.2", "Main text", "结果", "Abstract") == " ".join(["unknown"] * 4)


@every_format
def test_subsections_and_numbers(folder, suffix):
    names = (
        "1 Introduction",
        "2 Results and discussion",
        "#2.1 Sward",
        "#2.2 Timing",
        "#2.3 Voles",
        "3 Outlook",
    )
    paper = [(name, SAID if "Timing" in name else FILLER) for name in names]
    right = "Results", "Discussion", "2", "2.2", "§ 2.2", "Section 2.2", "Timing", "2.2 Timing", "2.1, 2.2"
    assert fit_of(folder, suffix, paper, *right) == " ".join(["right"] * len(right))
    assert fit_of(folder, suffix, paper, "1", "2.1", "2.3", "Sward", "3") == " ".join(["wrong"] * 5)
    assert fit_of(folder, suffix, paper, "2.9", "1-3", "2.2.1") == "unknown unknown unknown"


@every_format
@pytest.mark.parametrize(
    ("parts", "cited"),
    [
        ([("Methods", FILLER), ("Participants", SAID), ("Results", FILLER)], "Methods"),
        ([("Results", FILLER), ("Discussion", FILLER), ("#Conclusions", SAID)], "Discussion"),
        ([("Results", FILLER), ("Summary", SAID), ("Discussion", FILLER)], "Results"),
        ([("Einleitung", FILLER), ("Ergebnisse", SAID), ("Diskussion", FILLER)], "Results"),
        ([("Experiment 1", FILLER), ("#Method", FILLER), ("#Results", SAID)], "Experiment 1"),
        ([("Abstract", f"Aim: to see. Results: {SAID}"), *PAPER[:2], ("Results", FILLER)], "Results"),
        (
            [("Abstract", "In short."), ("#Methods", "We counted."), ("#Results", SAID), *PAPER[:2]],
            "Abstract",
        ),
        ([("Abstract", "In short."), ("Methods", "We counted."), ("Results", SAID)], "Abstract"),
        ([("Methods", FILLER), ("Results", FILLER), ("Discussion", f"So. Methods. {SAID}")], "Methods"),
        ([("Methods", FILLER), ("Results", FILLER), ("Supplementary methods", SAID)], "Methods"),
        ([("A title", SAID), ("Background", FILLER), ("Methods", FILLER)], "Introduction"),
        ([*PAPER[:2], ("Results", FILLER), ("Discussion", SAID), ("Methods", SAID)], "Methods"),
    ],
)
def test_near_misses_are_not_accused(folder, suffix, parts, cited):
    assert fit_of(folder, suffix, parts, cited) != "wrong"


@pytest.mark.parametrize(
    ("suffix", "content", "cited"),
    [
        ("txt", as_text([*PAPER[:2], ("Results", f"Method\n\n{SAID}"), ("Method", FILLER)]), "Results"),
        ("txt", f"Methods\nResults\n\n{SAID}\n\n{as_text([PAPER[1], ('Results', FILLER)])}", "Methods"),
        (
            "txt",
            as_text([("1 Introduction", FILLER), ("2 Results", f"1 Mow\n2 Rake\n3 Count\n\n{SAID}")]),
            "2",
        ),
        ("txt", f"1 Department of Botany\n2 Institute of Soils\n\n{SAID}", "1"),
        ("txt", as_text([("Methods", fill(FILLER, 50)), ("Results", f"Figure 1. {SAID}")]), "Methods"),
        ("html", f"<h2>Setup</h2><p>a</p><aside><h2>Note</h2></aside><p>{SAID}</p>", "Setup"),
        ("html", f"<h2>Setup</h2><p>a</p><h2>Use</h2><figure>{SAID}</figure>", "Setup"),
        ("md", f"## Design\n\n## Plots\n\n{SAID}", "Design"),
    ],
)
def test_what_only_looks_like_a_heading_accuses_nobody(folder, suffix, content, cited):
    assert fit_of(folder, suffix, content, cited) != "wrong"


def test_a_page_that_is_stored_out_of_order_accuses_nobody(folder):
    headings = line("Methods", 72, 700, 13) + line("Results", 72, 600, 13)
    page = headings + column(f"{FILLER} {SAID}", y=680) + column(FILLER, y=580)
    assert fit_of(folder, "pdf", document([page]), "Methods") == "unknown"


@pytest.mark.parametrize("suffix", ["md", "html", "xml"])
def test_markup_shows_its_headings_in_any_language(folder, suffix):
    assert (
        fit_of(folder, suffix, [("研究方法", FILLER), ("研究结果", SAID)], "研究结果", "研究方法")
        == "right wrong"
    )


@pytest.mark.parametrize("suffix", ["txt", "md", "html", "xml"])
def test_the_section_that_a_search_offers_always_passes(folder, suffix):
    parts = [
        *PAPER[:2],
        ("What did we find?", SAID),
        ("结果", "The voles left the short sward in the spring."),
    ]
    file = folder.write(f"a.{suffix}", WRITERS[suffix]([*parts, PAPER[3]]))
    offered = [(one.text, one.section) for one in SourceText(file).passages if one.section]
    assert len(offered) >= 4 and set(fits(file, offered)) == {"right"}


@pytest.mark.parametrize(
    ("text", "cited", "fit"),
    [
        ("No tables.", "7", "wrong"),
        ("Table 1. Counts\n\nFigure 7. Plots", "Table 7", "wrong"),
        ("See Tables 1 and 7.", "7", "right"),
        ("TABLE VII\nCounts", "7", "right"),
        ("Tab. 2b: Counts", "Table 2(b)", "right"),
        ("Table S2. Counts", "S2", "right"),
        ("See Tables 1-9.", "7", "unknown"),
        ("Table 1. Counts", "S2", "unknown"),
        ("Table 1. Counts", "3.2", "unknown"),
        ("Table 1. Counts", "the second", "unknown"),
        ("Cuadro 7. Recuentos", "7", "unknown"),
        ("表7 计数", "7", "unknown"),
        ("7. táblázat: Adatok", "7", "unknown"),
        ("| a |\n|---|\n| 1 |", "1", "unknown"),
    ],
)
def test_a_table_must_exist(folder, text, cited, fit):
    assert fit_of(folder, "md", f"{SAID}\n\n{text}\n", cited, part="table") == fit


@pytest.mark.slow
def test_a_figure_must_exist(folder):
    paper = [("Results", f"{SAID} See Figs. 1 and 2a, and Table 3.")]
    assert fit_of(folder, "pdf", paper, "Fig. 2", "1", "3", part="figure") == "right right wrong"


@pytest.mark.parametrize("level", [None, "locator"])
def test_a_lint_warns_without_naming_a_heading(folder, level):
    folder.write("sources/orchids2020.md", as_markdown(PAPER))
    locators = {"section": "Methods"}, {"table": "7"}, {"section": "Results"}, {"section": "Main text"}
    records = [record(at, locator=one) for at, one in enumerate(locators, 1)]
    records = [{key: one[key] for key in one if not (level and key == "quote")} for one in records]
    folder.ledger("a.ledger.jsonl", records, header(level=level, max_words=None) if level else None)
    report = folder.lint("--select", "wrong-page")
    found = [(one["record"], one["field"], one["severity"]) for one in report["findings"]]
    assert found == [("R-0001", "locator.section", "warning"), ("R-0002", "locator.table", "warning")]
    assert "Results" not in json.dumps(report)
    assert [one["records"] for one in report["not_checked"] if one["rule"] == "wrong-page"] == [["R-0004"]]


def test_a_confirmed_quote_passes_quietly_without_its_source(folder):
    source = folder.write("sources/orchids2020.md", as_markdown(PAPER))
    folder.ledger("a.ledger.jsonl", [record(locator={"section": "Results"})])
    assert folder.run("source", "confirm").status == 0
    source.unlink()
    rules = "--select", "wrong-page,quote-not-found,quote-unconfirmed", "--require", "wrong-page"
    result = folder.run(*rules)
    assert result.status == 0 and "not checked" not in result.out
    assert "the cited section cannot be told without the source" in folder.run(*rules, "-v").out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "ends"),
    [
        ("plos-frog", {"Introduction": 6, "Methods": 12, "Results": 62, "Discussion": 84}),
        ("springer-seals", {"Introduction": 23, "Methods": 103, "Results": 121, "Discussion": 175}),
        ("mdpi-wheat", {"Introduction": 15, "Results": 61, "Experimental section": 86}),
    ],
)
def test_published_papers(name, ends):
    """The sentences are in the order of the publisher's XML. Where each section ends is model-labelled."""
    cases = map(json.loads, corpus("pdfs/sentences.jsonl").read_text("utf-8").splitlines())
    quotes, file = [one["quote"] for one in cases if one["pdf"] == f"{name}.pdf"], corpus(f"pdfs/{name}.pdf")
    own = [next(one for one, end in ends.items() if at < end) for at in range(max(ends.values()))]
    assert "wrong" not in fits(file, zip(quotes, own, strict=False))
    others = fits(
        file, ((quote, one) for quote, its in zip(quotes, own, strict=False) for one in ends if one != its)
    )
    assert others.count("wrong") > 0.5 * len(others)
