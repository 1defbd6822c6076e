import html
import re

import pytest

from ledger_lint.ledger.hashes import normal_form
from tests.review.reviewing import HARM, HEAD, LEDGER, LOG, PAPER, ready, submit
from tests.server.client import connect
from tests.support import AGENT, QUOTE, SUFFIXES, header, record


def page(folder, *arguments, ledger=LEDGER):
    result = folder.run("summary", ledger, "out.html", "--force", *arguments)
    assert result.status == 0, result.err
    return folder.read("out.html")


def words(markup, section="overview"):
    part = markup.partition(f'id="{section}"')[2].partition("</section>")[0]
    return " ".join(html.unescape(re.sub("<[^>]*>", "", part)).split())


@pytest.mark.slow
@pytest.mark.parametrize("suffix", SUFFIXES)
def test_the_overview_counts_live_records(folder, suffix):
    records = [
        record(provenance={**AGENT, "date": "2026-01-31"}),
        record(2, claim_id="C-0001", key="other", relation="contrasts"),
        record(3, quote=None, retrieved_via="memory"),
        record(4, key="gone", withdrawn="Misread."),
    ]
    name = folder.ledger(f"e.{suffix}", records).name
    shown = page(folder, ledger=name)
    for fact in (
        "3 records: 3 open. They were not checked against the citations of a manuscript.",
        "2 claims, 2 sources and 3 evidence records. An AI agent recorded or changed 1 of 3.",
        "No record is backed.",
        "2 Reference not verified yet",
        "2 Quote not checked",
        "Not reviewed.",
        "1 withdrawn record",
        "No quote recorded Claim 2 Cited from memory Claim 2 Contrary evidence Claim 1",
    ):
        assert fact in words(shown)
    with_withdrawn = page(folder, "--include-withdrawn", ledger=name)
    assert "Misread." in with_withdrawn and "Misread." not in shown
    assert words(with_withdrawn) == words(shown)


@pytest.mark.slow
def test_it_shows_tiers_retractions_and_the_verdict(folder):
    records = [record(), record(2, key="b", doi="10.1234/b"), record(3, key="c", doi="10.1234/c")]
    submit(ready(folder, records, denied=["10.1234/b"], retracted=["10.1234/c"]))
    shown = page(folder)
    assert "2 Cited work exists 1 Cited work not found" in words(shown)
    assert "KILL, grade F" in words(shown) and "Source retracted Claim 3" in words(shown)
    assert "The source is fabricated (R-0002)" in words(shown, "review")


@pytest.mark.slow
def test_an_old_pass_is_not_shown_as_current(folder):
    submit(ready(folder))
    assert "Reviewed as faithful" in page(folder)
    folder.write("paper.md", f"{PAPER}\nAnd it cures gout.\n")
    shown = page(folder)
    assert "Out of date: the manuscript changed" in words(shown) and "Reviewed as faithful" in shown
    folder.ledger(LEDGER, [record(relation="background")], HEAD)
    assert "Reviewed as faithful" not in page(folder)


@pytest.mark.slow
def test_an_outdated_export_does_not_borrow_the_pass_of_its_original(folder):
    ready(folder).run("export", LEDGER, "public.jsonl", "--level", "masked")
    submit(folder)
    assert "PASS, grade A No fault" in words(page(folder, ledger="public.jsonl"))
    folder.ledger(LEDGER, [record(relation="partially_supports")], HEAD)
    submit(folder)
    assert "Out of date" in words(page(folder, ledger="public.jsonl"))


@pytest.mark.parametrize("level", ["full", "locator"])
def test_it_says_whether_each_quote_is_in_its_source(folder, level):
    invented = "Nothing like this sentence was ever written by anybody at all"
    folder.ledger(LEDGER, [record(), record(2, quote=invented), record(3, key="absent", doi="10.1234/x")])
    folder.write(
        "sources/orchids2020.txt", f"{'We walked the meadows in spring. ' * 40}{QUOTE}. That is all."
    )
    shown = page(folder, "--level", level, "--sources", "sources")
    assert "Quote found in source" in words(shown, "claim-1")
    assert "Quote not found in source" in words(shown, "claim-2")
    assert "Quote not checked" in words(shown, "claim-3")


@pytest.mark.parametrize("level", ["masked", "locator"])
def test_no_part_of_the_page_holds_more_than_its_level(folder, level):
    context = {"quote_prefix": "Beforehand", "quote_suffix": "Afterwards", "quote_focus": "eleven days"}
    chunk = {"index": 3, "sha256": "ab" * 32, "attachment": "Scanned.pdf"}
    ready(folder, [record(**context, locator={"page": 4, "chunk": chunk})])
    folder.write("refs.bib", f"@misc{{orchids2020, title = {{{QUOTE}}}}}")
    submit(folder, findings=HARM)
    folder.write("ledger-lint.toml", f'[ledgers."{LEDGER}"]\nbibliography = ["refs.bib"]')
    folder.write(LOG, folder.read(LOG).replace("It tells readers", QUOTE))
    shown = page(folder, "--level", level)
    for hidden in ("Beforehand", "Afterwards", "eleven", "grazed plots", "Scanned", "abab", str(folder.path)):
        assert normal_form(hidden) not in normal_form(shown)
    assert ("Marsh orchids flowered … the fenced ones" in shown) == (level == "masked")
    assert "Private" not in shown and "could come to harm" in shown


def test_a_full_page_is_marked_private_and_marks_the_focus(folder):
    folder.ledger(LEDGER, [record(quote_focus="eleven days earlier")])
    shown = page(folder, "--level", "full")
    assert "<title>Private: " in shown and "flowered <mark>eleven days earlier</mark> on" in shown


@pytest.mark.parametrize(
    ("faulty", "rule"),
    [
        (record(note=QUOTE), "copied-source-text"),
        (record(quote_hash=f"sha256-n2:{'0' * 64}"), "hash-mismatch"),
    ],
)
def test_a_leak_or_a_wrong_hash_writes_nothing(folder, faulty, rule):
    folder.ledger(LEDGER, [faulty])
    result = folder.run("summary", LEDGER, "out.html", "--level", "masked")
    assert result.status == 1 and rule in result.err and not (folder.path / "out.html").exists()


@pytest.mark.slow
def test_only_force_overwrites_only_a_summary_and_it_keeps_the_level(folder):
    folder.ledger(LEDGER, [record()])
    folder.write("mine.html", "<p>Mine")
    assert folder.run("summary", LEDGER, "mine.html", "--force").status == 1
    assert folder.run("summary", LEDGER, LEDGER, "--force").status == 1
    assert "prints it to PDF" in folder.run("summary", LEDGER, "out.pdf").err
    assert folder.read("mine.html") == "<p>Mine"
    page(folder, "--level", "locator")
    assert folder.run("summary", LEDGER, "out.html").status == 1
    assert "eleven" not in page(folder)


def test_only_web_addresses_become_links(folder):
    folder.ledger(LEDGER, [record(doi="10.1234/a<b>#c", url="javascript:alert(1)")])
    outward = {
        link
        for link in re.findall('href="(.*?)"', page(folder, "--level", "full"))
        if not link.startswith("#")
    }
    assert outward == {"https://doi.org/10.1234/a%3Cb%3E%23c"}


@pytest.mark.slow
def test_a_headerless_or_empty_ledger_has_a_summary(folder):
    folder.ledger(LEDGER, [record()], head=False)
    assert f">{LEDGER}</h1>" in page(folder)
    folder.ledger(LEDGER, [])
    assert "There are no records yet" in page(folder)


def test_own_analysis_is_no_source_and_shows_no_folder(folder):
    report = {"path": "/home/someone/fit.txt", "sha256": "0" * 64, "locator": "line 3"}
    own = record(evidence_type="analysis_output", analysis={"report": report}, doi=None, locator=None)
    folder.ledger(LEDGER, [own], header(schema_version="0.5.0"))
    shown = page(folder)
    assert "0 sources" in words(shown) and "line 3 fit.txt" in words(shown, "claim-1")
    assert "someone" not in shown


@pytest.mark.parametrize("odd", [7, ["a"], {"a": None}, " "], ids=str)
def test_fields_of_the_wrong_type_do_not_crash_it(folder, odd):
    fields = [field for field in record() if not field.startswith("quote")]
    folder.ledger(LEDGER, [record(number, **{field: odd}) for number, field in enumerate(fields, 1)])
    assert page(folder, "--level", "full").count("<article") == len(fields)


@pytest.mark.slow
def test_the_tool_writes_a_new_file_inside_the_root(folder):
    folder.ledger(LEDGER, [record()])
    with connect(root=folder.path) as agent:
        done = agent.call("summarize_ledger", path=LEDGER, out="out.html", level="masked")
        assert done == {"path": str(folder.path / "out.html"), "level": "masked", "claims": 1, "records": 1}
        assert "already exists" in agent.refusal("summarize_ledger", path=LEDGER, out="out.html")
        assert "outside" in agent.refusal("summarize_ledger", path=LEDGER, out="../out.html")
    assert "flowered … the" in folder.read("out.html")


def test_what_the_lint_finds_in_a_record_is_shown_on_it(folder):
    ready(folder, [record(), record(2, claim="It came 25 days earlier.", anchor={"exact": "not there"})])
    shown = words(page(folder, "--level", "masked"))
    assert "Claim's number not in quote Claim 2 Claim not found in manuscript Claim 2" in shown


def test_a_source_counts_once_at_its_worst_tier(folder):
    ready(folder, [record(), record(2, doi="10.1234/b")], denied=["10.1234/b"])
    assert "Do the sources exist? 1 Cited work not found Do" in words(page(folder))
