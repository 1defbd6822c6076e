"""A reviewer who has nothing but the PDF."""

import json
from urllib.parse import unquote_plus

import pytest

from tests.output.summary.refereeing import NOTE, reviewed, run
from tests.output.summary.test_summary import words
from tests.sources.support import FINDING, article
from tests.support import draft


@pytest.mark.slow
def test_from_a_pdf_in_an_empty_folder_to_the_report(folder, registries):
    reviewed(folder)
    assert (folder.path / "sources/okafor2020.pdf").read_bytes() == article()
    sent = unquote_plus(" ".join(one.target for one in registries.requests)).lower()
    assert "celestial" in sent and not any(
        word in sent for word in ("sheep", "blossom", "otters", "starlight")
    )
    registries.requests.clear()
    run(folder, "summary", "report.html")
    page = folder.read("report.html")
    assert registries.requests == [] and not (folder.path / ".git").exists()
    assert "7 references: 1 found as cited, 4 wrong, retracted or not found, 2 not checked." in words(page)
    assert "7 citations: 1 backed, 3 disputed, 3 open." in words(page)
    citations = words(page, "unsettled")
    assert all(
        one in citations for one in ("Shearing doubles", "the reviewer looked", NOTE, "paper.pdf, page 1")
    )
    assert "Nobody compared 5 of 7 citations" in words(page, "unchecked")
    assert "Grazing makes orchids flower earlier." in words(page, "claims")
    assert not any(one in page for one in ("thatch", FINDING, "<i>otters", "<b>young"))
    run(folder, "summary", "report.html", "--force", "--level", "locator")
    assert "counts snipe" not in folder.read("report.html")


@pytest.mark.slow
@pytest.mark.parametrize("level", ["locator", "masked", "full"])
def test_no_page_names_the_reviewer(folder, registries, level):
    reviewed(folder)
    quote = "Herons nested in fewer trees after the drainage of the fen."
    record = draft(key="vogt2018", doi=None, anchor={"exact": "Shearing doubles"}, quote=quote)
    run(folder, "add", "--by", "Referee 2", stdin=json.dumps(record))
    run(folder, "source", "confirm", "--by-hand", "R-0002", "--by", "Referee 2")
    run(folder, "summary", "report.html", "--level", level)
    page = folder.read("report.html")
    assert "Referee" not in page
    assert all(one in page for one in ("Recorded by: the reviewer", "the reviewer looked", "by the reviewer"))


@pytest.mark.slow
def test_a_second_summary_names_the_option_that_replaces_the_first(folder, registries):
    run(folder, "summary", "paper.pdf")
    assert "--force" in run(folder, "summary", "paper.pdf", status=1).err


@pytest.mark.slow
def test_the_pages_that_embed_adds_are_no_part_of_the_paper(folder, registries):
    reviewed(folder)
    run(folder, "embed", "paper.pdf", "copy.pdf")
    for name in ("paper", "copy"):
        folder.write(f"../{name}/paper.pdf", (folder.path / f"{name}.pdf").read_bytes())
    paper, copy = (
        run(folder, "citations", f"../{name}/paper.pdf", "--format", "json").json
        for name in ("paper", "copy")
    )
    read = [[(one["sentence"], one["reference"]) for one in listed["citations"]] for listed in (paper, copy)]
    assert read[0] == read[1] and len(read[0]) == 7


@pytest.mark.slow
def test_it_needs_no_ledger(folder, registries):
    run(folder, "verify", "paper.pdf", status=1)
    registries.requests.clear()
    assert run(folder, "summary", "paper.pdf").err == ""
    assert registries.requests == []
    assert sorted(one.name for one in folder.path.iterdir()) == ["paper-report.html", "paper.pdf"]
    page = folder.read("paper-report.html")
    faults, unchecked = words(page, "references"), words(page, "unchecked")
    worst_first = [
        "Cited work not found [4] Dahl",
        "Source retracted [3] Vogt",
        "Reference does not match [2] Berg",
        "Cited as 2011, but Crossref has 2015",
        "No index knows this paper [5] Rud",
    ]
    assert sorted(worst_first, key=faults.index) == worst_first
    assert not any(name in faults for name in ("Okafor", "Strand", "Falk"))
    assert all(one in unchecked for one in ("7 of 7 citations", "[6] Strand", "[7] N. Falk"))
    assert "Sheep bring" not in page


@pytest.mark.slow
def test_starting_a_ledger_loses_nothing_that_verify_found(folder, registries):
    run(folder, "verify", "paper.pdf", status=1)
    before = run(folder, "summary", "paper.pdf", "before.html").out
    registries.requests.clear()
    run(folder, "init", "paper.pdf")
    after = run(folder, "summary", "paper.pdf", "after.html")
    assert registries.requests == [] and after.err == ""
    assert before.partition("7 references")[2].strip() in after.out
    assert "retracted-source" in folder.rules()


@pytest.mark.slow
def test_before_verify_it_accuses_nothing_and_asks_nobody(folder, registries):
    result = run(folder, "summary", "paper.pdf", "out.html")
    assert "7 references: 7 not checked." in result.out and "Run `ledger-lint verify`" in result.err
    assert ('id="references"' in folder.read("out.html"), registries.requests) == (False, [])


@pytest.mark.slow
def test_a_work_that_was_found_by_its_title_is_fetched_without_a_ledger(folder, registries):
    run(folder, "verify", "paper.pdf", status=1)
    run(folder, "source", "fetch", "--ledger", "paper.pdf")
    assert (folder.path / "sources/okafor2020.pdf").read_bytes() == article()


@pytest.mark.slow
def test_a_reference_that_the_reviewer_has_waived_is_not_reported(folder, registries):
    run(folder, "init", "paper.pdf")
    run(folder, "verify", status=1)
    (ledger,) = (one.name for one in folder.path.glob("*.ledger.jsonl") if "public" not in one.name)
    folder.write("ledger-lint.toml", f'[ledgers."{ledger}"]\nignore = {{ rud2022 = "reference-not-found" }}')
    assert "1 checked by hand, 3 wrong" in run(folder, "summary", "paper.pdf").out
    assert "Lunar" not in folder.read("paper-report.html")


def test_an_unreadable_pdf_gives_no_report(folder):
    folder.write("paper.pdf", b"%PDF-1.4 and no more")
    assert "cannot read paper.pdf" in run(folder, "summary", "paper.pdf", status=2).err
