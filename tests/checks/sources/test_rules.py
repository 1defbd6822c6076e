"""The rules that need no cited work, the write path's check, and the status for the summary."""

import json
from hashlib import sha256

import pytest

from ledger_lint.checks.sources.quote_lookup import source_status
from ledger_lint.errors import Refused
from ledger_lint.project.options import Options
from ledger_lint.sources.quotes.numbers import unquoted_figures
from ledger_lint.store import write
from ledger_lint.store.records.source_check import checked_against_sources
from tests.server.client import connect
from tests.sources.support import ARTICLE
from tests.support import AGENT, draft, header, record


@pytest.mark.parametrize(
    ("claim", "quote"),
    [
        ("In 2019 and 1998-99 it rose, as in the 1990s", "it rose"),
        ("It took 11 days in 25 plots", "eleven days in twenty-five plots"),
        ("There were 205 cases", "two hundred and five cases"),
        ("It explains 81% of it, or 80%", "81.2%"),
        ("About 60,000 years ago", "61,500 years"),
        ("Over 60% agreed", "67 %"),
        ("It was 3.5 and 1,200", "3,5 und 1.200"),
        ("Of 12000 people", "12 000 people"),
        ("p = .05, and 0.31", "p = 0·05 and .31"),
        ("42% did", "a share of 0.42"),
        ("50% did, then 75%, then 33%", "half did, then three quarters, then 1 in 3"),
        ("1.2 million people", "1,234,000 people"),
        ("A 2-fold rise in 3 groups", "it doubled in drei Gruppen"),
        ("COVID-19, H1N1, 5-HT and type 2 diabetes in 3D (Table 4, Study 1) [12]", "none"),
        (r"It holds \cite[p.~7]{a2} [@b3, p. 4] in the 21st century with Python 3", "it holds"),
        ("The 95% CI was 1.2 to 3.4", "(1.2–3.4)"),
        ("Doses of 10–20 mg", "10-20mg"),
        ("Muscle secretes fibroblast growth factor 21 and caspase 3, as on chromosome 17", "FGF"),
        ("It binds long interspersed element 1 (LINE-1) in cells (12, 14).", "it binds"),
        ("It took seventy days in twenty-five plots", "70 days in 25 plots"),
        ("Two hundred and five cases, or forty percent", "205 cases (0.4)"),
        ("About sixty thousand years ago", "61,500 years"),
        ("Two studies show that one in three is, and two-thirds are not", "34% of 12 plots"),
        ("It is pmid:25851694, arXiv:1502.04015v1, PMID 123456 or ISBN 978-0-262-51763-8", "it is"),
        ("NumPy 1.0 came before BSpline (SciPy 0.19) and the 2.1 release", "it did"),
        ("It rose by 0.5%, to 50%", "up 0.5% to a share of 0.5"),
        ("As in the Thirty Years War, in the twenty-first century", "it holds"),
        ("They flowered eleven days earlier", "放牧样地的兰花提前十一天开花"),
        ("Of 321 plots, 15,400 plants", "三百二十一个样地共有1.54万株"),
        ("It took 13 days", "Die Orchideen blühten auf beweideten Flächen dreizehn Tage früher"),
        ("It took eleven days", "на одиннадцать дней раньше"),
        ("There were 321 plots", "كان هناك ٣٢١ قطعة"),
    ],
)
def test_figures_that_stay_quiet(claim, quote):
    assert unquoted_figures(claim, quote) == []


@pytest.mark.parametrize(
    ("claim", "quote", "missing"),
    [
        ("It fell by 45% in 2020", "it fell by 54%", ["45"]),
        ("There were 312 plots", "共有三百二十一个样地", ["312"]),
        ("It fell by 45%", "开花数量下降了54%", ["45"]),
        ("It took 12 days", "eleven days", ["12"]),
        ("It was 10.72", "107.2", ["10.72"]),
        ("Of 300 people, 20 left", "of 200 people, 20 left", ["300"]),
        ("It explains 82% of it", "81.2%", ["82"]),
        ("Mortality was 3.5", "35 died", ["3.5"]),
        ("In 2 million people", "3 million people", ["2"]),
        ("It took seventy days", "for seven days", ["seventy"]),
        ("Twenty-one left, after three days", "12 left after seven days", ["Twenty-one", "three"]),
        ("Mortality was 50%", "mortality was 0.5%", ["50"]),
        ("Mortality was thirty percent", "mortality was 0.3 to 0.4 per cent", ["thirty"]),
        ("NaCl 0.15 M was used (NaCl 0.9%)", "saline was used", ["0.15", "0.9"]),
        ("It rose by a factor 21, to protein 30%", "it rose", ["21", "30"]),
    ],
)
def test_figures_that_no_quote_holds(claim, quote, missing):
    assert unquoted_figures(claim, quote) == missing


@pytest.mark.parametrize(
    ("claim", "quote", "missing"),
    [
        ("The slope was -0.42", "the slope was 0.42", ["-0.42"]),
        ("The slope was 0.42", "the slope was −0.42", ["0.42"]),
        ("It was clear (p < 0.05)", "it was unclear (p > 0.05)", ["< 0.05"]),
        ("It took more than 30 days", "it took less than 30 days", ["more than 30 days"]),
        ("They took 50 mg", "they took 50 µg", ["50 mg"]),
        ("It took 14 weeks", "it took 14 days", ["14 weeks"]),
        ("It rose by 12%", "it rose by 12 percentage points", ["12%"]),
        ("It fell by 0.42", "the slope was −0.42", []),
        ("They took 50 milligrams in 14 d", "they took 50 mg in 14 days", []),
        ("They drank 50 mL", "they drank 50 ml or 50 g", []),
        ("It took 30 days", "it took more than 30 days", []),
        ("It held over 30 years", "it held for up to 30 years", []),
        ("From 13 to 25 plots", "in 13 -25 plots", []),
        ("At least 30 plots", "≥30 plots", []),
    ],
)
def test_the_same_digits_with_another_sign_comparison_or_unit(claim, quote, missing):
    assert unquoted_figures(claim, quote) == missing


def test_a_figure_that_is_background_is_checked_too(folder):
    folder.ledger("a.ledger.jsonl", [record(1, claim="There were 40 plots.", relation="background")])
    assert folder.rules() == ["number-not-in-quote"]


def test_a_claim_is_held_against_all_of_its_quotes(folder):
    claim = {"claim": "Flowering came 11 days earlier in 40 plots.", "claim_id": "C-0001"}
    folder.ledger("a.ledger.jsonl", [record(1, **claim), record(2, **claim)])
    [finding] = folder.lint()["findings"]
    assert (finding["rule"], finding["severity"], finding["field"]) == (
        "number-not-in-quote",
        "warning",
        "claim",
    )
    assert "`40`" in finding["message"]
    for records in (
        [record(1, **claim), record(2, **claim, quote="We laid out 40 plots")],
        [record(1, **claim, relation="partially_supports")],
        [record(1, **claim, withdrawn="Wrong.")],
    ):
        folder.ledger("a.ledger.jsonl", records)
        assert folder.rules() == []


def test_the_anchored_words_are_held_against_the_quotes_too(folder):
    anchored = {"anchor": {"exact": "Exactly 92 plots flowered early"}}
    folder.ledger("a.ledger.jsonl", [record(1, **anchored)])
    assert [(one["rule"], one["field"]) for one in folder.lint()["findings"]] == [
        ("number-not-in-quote", "anchor.exact")
    ]
    folder.ledger(
        "a.ledger.jsonl", [record(1, **anchored), record(2, **anchored, quote="We laid out 92 plots")]
    )
    assert folder.rules() == []


@pytest.mark.parametrize(
    ("second", "is_reported"),
    [
        ({"claim_id": "C-0001", "relation": "contrasts"}, True),
        ({"claim_id": "C-0001", "withdrawn": "Wrong."}, True),
        ({"anchor": {"exact": "another sentence"}}, True),
        ({"claim_id": "C-0001", "anchor": {"exact": "flowering"}, "relation": "partially_supports"}, False),
        ({}, False),
    ],
)
def test_a_claim_with_only_contrary_evidence(folder, second, is_reported):
    folder.ledger("a.ledger.jsonl", [record(1, relation="contrasts"), record(2, **second)])
    assert folder.rules() == ["only-contrary-evidence"] * is_reported


REPORT = "Model fit\nslope = -0.42 (SE 0.10)\n"


def lint_artifact(folder, quote, content=REPORT, recorded=None, name="out/report.txt", **artifact):
    digest = sha256((recorded or content).encode()).hexdigest()
    report = {
        key: value
        for key, value in {"path": name, "sha256": digest, "locator": "fit", **artifact}.items()
        if value
    }
    folder.write(name, content)
    evidence = {"evidence_type": "analysis_output", "analysis": {"report": report}, "locator": None}
    folder.ledger("a.ledger.jsonl", [record(quote=quote, **evidence)], header(schema_version="0.5.0"))
    found = folder.lint()
    skipped = [one["reason"] for one in found["not_checked"] if one["rule"] == "artifact-changed"]
    return [(one["rule"], one["field"]) for one in found["findings"]] + skipped


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("report.txt", REPORT.replace("\n", "\r\n")),
        ("report.html", "<p>Model <b>fit</b></p>\n<pre>slope = -0.42</pre>"),
        ("report.ipynb", '{"cells": [{"outputs": [{"text": ["Model fit\\n", "slope = -0.42"]}]}]}'),
    ],
)
def test_an_unchanged_artifact_passes(folder, name, content):
    assert lint_artifact(folder, "Model fit\nslope = -0.42", content, name=name) == []


@pytest.mark.parametrize("quote", ["slope = 0.42", "Slope = -0.42", "slope = -0.4", "0.42 (SE"])
def test_an_excerpt_must_be_exact(folder, quote):
    assert lint_artifact(folder, quote) == [("artifact-changed", "quote")]


def test_a_changed_artifact_is_reported_and_never_fixed(folder):
    assert lint_artifact(folder, "slope", recorded="Older") == [
        ("artifact-changed", "analysis.report.sha256")
    ]
    before = folder.read("a.ledger.jsonl")
    assert folder.run("--fix", "--fix-hashes").status == 1
    assert folder.read("a.ledger.jsonl") == before
    lint_artifact(folder, "slope", REPORT.replace("\n", "\r\n"), recorded=REPORT)
    assert "other line ends" in folder.run().out


def test_artifacts_out_of_reach_are_not_checked(folder):
    assert lint_artifact(folder, "slope", path="gone.txt") == ["the artifact is missing"]
    assert "outside the project" in lint_artifact(folder, "slope", name="../report.txt")[0]
    assert "URL" in lint_artifact(folder, "slope", path=None, url="https://example.org/report")[0]


@pytest.mark.slow
def test_new_records_gain_their_page_or_are_refused(folder):
    folder.write("sources/orchids2020.pdf", ARTICLE)
    project, ledger = write.read(folder.ledger("a.ledger.jsonl", []), Options())
    true = "Cattle came to the fields"
    records = [
        record(1, quote=true, locator=None),
        record(2, quote=true, locator={"section": "Methods"}),
        record(3, quote=true, locator={"page": 5}),
        record(4, key="unseen", locator=None),
    ]
    locators = [one.get("locator") for one in checked_against_sources(project, ledger, records)]
    assert locators == [{"page": 212}, {"page": 212, "section": "Methods"}, {"page": 5}, None]
    false = [record(1, quote="Cattle never came to the fields"), record(2, quote="recovery was 10.72 %")]
    with pytest.raises(Refused, match=r"(?s)R-0001.*quote-not-found.*R-0002.*quote-altered"):
        checked_against_sources(project, ledger, false)
    folder.write("ledger-lint.toml", '[rules]\nquote-not-found = "warning"\nquote-altered = "off"')
    assert checked_against_sources(*write.read(ledger.file, Options()), false) == false


@pytest.mark.slow
def test_a_refusal_does_not_ask_for_pages_that_would_be_filled_in(folder):
    folder.write("sources/orchids2020.pdf", ARTICLE)
    folder.ledger("a.ledger.jsonl", [])
    quotes = ["Cattle came to the fields", "Cattle never came to the fields", "Zzz qqq xxx"]
    drafts = [draft(quote=quote, locator=None) for quote in quotes]
    refusal = folder.run("add", "a.ledger.jsonl", "--by", "A", stdin=json.dumps(drafts))
    assert (refusal.status, refusal.err.count("[quote-not-found]")) == (1, 2)
    assert "locator" not in refusal.err
    unseen = [*drafts, draft(key="unseen", doi="10.1234/b", locator=None)]
    assert "locator" in folder.run("add", "a.ledger.jsonl", "--by", "A", stdin=json.dumps(unseen)).err


@pytest.mark.slow
def test_a_server_on_stdio_reads_pdfs_without_disturbing_its_protocol(folder):
    folder.write("sources/orchids2020.pdf", ARTICLE)
    folder.write("sources/broken.pdf", b"%PDF-1.4 nothing more")
    folder.ledger("a.ledger.jsonl", [record(key="broken", doi="10.1234/b")])
    with connect(folder.path, stdio=True) as agent:
        call = {"path": "a.ledger.jsonl", "provenance": AGENT}
        added = agent.call("add_record", record=draft(quote="Sheep were kept out", locator=None), **call)
        assert added["locator"] == {"page": 212}
        assert "quote-not-found" in agent.refusal("add_record", record=draft(quote="Sheep were out"), **call)
        assert "damaged" in json.dumps(agent.call("lint", path="a.ledger.jsonl")["not_checked"])


@pytest.mark.slow
def test_the_status_of_each_record(folder):
    folder.write("sources/orchids2020.pdf", ARTICLE)
    quotes = ["Cattle came to the fields", "Cattle never came to the fields", "recovery was 10.72 %"]
    records = [
        *(record(at, quote=quote) for at, quote in enumerate(quotes, 1)),
        record(4, key="b", doi="10.1234/b"),
    ]
    assert list(source_status(*write.read(folder.ledger("a.ledger.jsonl", records), Options())).values()) == [
        (True, "found in source", "on page 212"),
        (False, "not in source", "closest passage on page 212"),
        (False, "altered", "on page 211; it differs in a decimal point"),
        (False, "not checked", "no source file"),
    ]


def test_own_analysis_of_version_0_4_has_no_source_to_look_for(folder):
    folder.ledger("a.jsonl", [record(evidence_kind="analysis_output"), record(2)])
    unchecked = {one["rule"]: one["records"] for one in folder.lint()["not_checked"]}
    assert unchecked["quote-not-found"] == unchecked["fabricated-citation"] == ["R-0002"]


@pytest.mark.parametrize(
    ("claim", "quote", "missing"),
    [
        ("It cost $30 billion.", "the bill came to $30 million", ["30 billion"]),
        ("It cost $30 billion.", "the bill came to 30 billion dollars", []),
        ("It cost $30 billion.", "the bill, in billions, was 30", []),
        ("Mortality was 12%.", "mortality was 45% in that year [12].", ["12"]),
        ("They enrolled 2000 patients.", "we enrolled 200 patients", ["2000"]),
        ("In 2000 patients did better.", "we enrolled 200 patients", []),
        ("They gave 500 mg.", "the dose was 0.5 g", []),
        ("They gave 500 mg.", "the dose was 0.6 g", ["500"]),
        ("It split 124,000 years ago.", "the split at 124.2 kya", []),
        ("It rose (p < 0.05).", "it rose (p = .003)", []),
    ],
)
def test_scales_units_and_citations_in_figures(claim, quote, missing):
    assert unquoted_figures(claim, quote) == missing
