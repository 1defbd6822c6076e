"""The manuscript's sentence beside the source's passage, wherever someone judges."""

import pytest

from ledger_lint.sources.quotes.context import context_of
from ledger_lint.sources.quotes.locate import locate
from ledger_lint.sources.text.layout import sheet_of_text
from ledger_lint.sources.text.source import Source
from ledger_lint.text.folding import Folded
from tests.review.reviewing import HEAD, LEDGER
from tests.server.client import connect
from tests.support import record

BEFORE, AFTER = "Plots were mown by zebras. Even so, no ", " Walruses were absent."
PASSAGE = "orchids flowered <11 days earlier on the grazed plots."
SENTENCE = "It is false that grazing brings flowering forward"
MARK = "The quote is cut off from a negation"


@pytest.fixture
def paper(repo):
    repo.write("paper.md", f"# Orchids\n\nThey are rare. {SENTENCE} [@orchids2020].\n")
    repo.write("sources/orchids2020.txt", f"Far away. {BEFORE}{PASSAGE}{AFTER} Farther still.\n")
    repo.ledger(LEDGER, [record(quote=PASSAGE[:-1], anchor={"exact": "flowering forward"})], HEAD)
    return repo


@pytest.fixture
def journal(paper):
    """What a journal's reviewer has: the paper, a locator export, and their own folder of sources."""
    assert paper.run("export", LEDGER, "public.jsonl", "--level", "locator").status == 0
    (paper.path / LEDGER).unlink()
    (paper.path / "sources").rename(paper.path.parent / "mine")
    return paper


def test_the_packet_has_the_sentence_and_the_context(paper):
    [shown] = paper.run("review", LEDGER, "--records", "--packet").json["data"]["records"]
    assert (shown["sentence"], shown["sentence_at"]) == (f"{SENTENCE} [orchids2020].", "paper.md:3")
    assert shown["context"] == {"before": BEFORE, "passage": PASSAGE, "after": AFTER}
    assert shown["marks"][0].startswith(MARK) and shown["quote_check"] == "Found in source."


def test_the_form_has_them_too_and_the_bare_quote_without_a_source(paper):
    def form():
        return " ".join(paper.run("review", LEDGER, "--records", "--form").out.replace("#", "").split())

    for text in (SENTENCE, f"{BEFORE}>>> {PASSAGE} <<<{AFTER}", MARK, "Keep it private"):
        assert text in form()
    (paper.path / "sources/orchids2020.txt").unlink()
    assert f">>> {PASSAGE[:-1]} <<<" in form() and "Not checked; no source file" in form()


@pytest.mark.parametrize("level", ["full", "masked", "locator"])
def test_only_a_full_summary_has_the_context(paper, level):
    assert paper.run("summary", LEDGER, "s.html", "--level", level).status == 0
    page = paper.read("s.html")
    assert SENTENCE in page and MARK in page and "Quote is cut short" in page
    assert ("zebras" in page) == ("Walruses" in page) == (level == "full")


@pytest.mark.slow
def test_what_a_full_summary_leaves_in_the_cache_serves_the_lint_without_the_context(paper):
    assert paper.run("summary", LEDGER, "full.html", "--level", "full").status == 0
    assert "quote-clipped" in paper.rules(LEDGER)
    assert paper.run("summary", LEDGER, "s.html", "--level", "masked").status == 0
    assert MARK in paper.read("s.html") and "zebras" not in paper.read("s.html")


@pytest.mark.slow
def test_a_sentence_that_repeats_the_quote_stays_out_of_a_shared_summary(paper):
    paper.write("paper.md", f"With flowering forward, {PASSAGE}\n")
    assert paper.run("summary", LEDGER, "s.html", "--level", "locator").status == 0
    assert "days earlier" not in paper.read("s.html")


def test_find_reads_a_passage_by_its_hash(journal):
    assert "passage:" not in journal.run("find", "public.jsonl").out
    assert (
        f"passage: {BEFORE}>>> {PASSAGE} <<<"
        in journal.run("find", "public.jsonl", "--sources", "../mine").out
    )
    found = journal.run("find", "public.jsonl", "--sources", "../mine", "--format", "json").json
    assert found["passages"]["R-0001"]["passage"] == PASSAGE and found["records"] == journal.records(
        "public.jsonl"
    )
    journal.write("../mine/orchids2020.txt", "Something else altogether.")
    assert "passage: not found" in journal.run("find", "public.jsonl", "--sources", "../mine").out


@pytest.mark.slow
def test_an_agent_reads_it_only_on_asking(journal):
    (journal.path.parent / "mine").rename(journal.path / "sources")
    with connect(journal.path) as agent:
        assert "passage" not in agent.call("find_records", path="public.jsonl")[0]
        [found] = agent.call("find_records", path="public.jsonl", with_passages=True)
    assert found["passage"]["passage"] == PASSAGE


@pytest.mark.slow
def test_a_private_summary_from_an_export_stays_out_of_git(journal):
    def summary(out, *flags):
        return journal.run("summary", "public.jsonl", out, *flags)

    assert "lacks the whole quotes" in summary("../s.html", "--level", "full").err
    assert "git does not ignore it" in summary("s.html", "--level", "full", "--sources", "../mine").err
    assert summary("../s.html", "--level", "full", "--sources", "../mine").status == 0
    assert all(text in journal.read("../s.html") for text in ("Private.", "zebras", "&lt;11 days earlier"))
    assert summary("s.html", "--sources", "../mine").status == 0
    assert "zebras" not in journal.read("s.html") and "days earlier" not in journal.read("s.html")


@pytest.mark.parametrize(
    ("quote", "laid_out", "expected"),
    [
        (
            "Voles dug on the third plot",
            [1],
            "Sheep ran on the second plot. Voles dug on the third plot. Hares",
        ),
        ("Sheep ran on the second plot", [0, 1], "Geese fed on the first plot. Sheep ran"),
        (
            "Hares sat on the fourth plot",
            [1, 2],
            "Hares sat on the fourth plot. Owls flew over the last plot.",
        ),
    ],
)
def test_a_neighbouring_page_is_laid_out_only_if_the_context_leads_there(quote, laid_out, expected):
    middle = "first plot. Sheep ran on the second plot. Voles dug on the third plot.\nHares sat on the"
    pages = [
        "It was spring, and the grass\nwas long. Geese fed on the",
        f"{middle} fourth plot. Owls flew over the",
        "last plot.",
    ]
    asked = set()
    source = Source(pages, read_sheet=lambda index: asked.add(index) or sheet_of_text(pages[index]))
    [sighting] = locate(source, Folded(quote), [1])
    asked.clear()
    assert expected in "".join(context_of(source, sighting)) and sorted(asked) == laid_out
